#include "core/options/order_book.h"

#include "core/base/text.h"

namespace wits {

void OrderBook::TakeReports(std::span<const Report> reports, Notices& notices) {
  for (const Row row : reported_) entries_[row].reported = Outcome::kNone;
  reported_.clear();
  for (const Report& report : reports) {
    if (report.order == 0 && report.line != 0) continue;
    const Row row = roster_.Find(report.id);
    Entry& entry = entries_[row];
    const auto notice = [&](const auto&... why) {
      notices.Add(NoticeKind::kReport, report.id,
                  Cat(why..., "; it was ignored"));
    };
    if (report.order == 0) {
      notice("a report needs the number of an order or a line");
    } else if (row == kNobody) {
      notice("the report of order ", report.order, " is for an unknown entity");
    } else if (report.order > entry.number) {
      notice("the report is for an unknown order, ", report.order);
    } else if (report.status == Outcome::kNone) {
      notice("the report of order ", report.order,
             " needs the status 'done' or 'failed'");
    } else if (report.order == entry.number && entry.has_job &&
               entry.reported == Outcome::kNone) {
      entry.reported = report.status;
      reported_.push_back(row);
    }
  }
}

Order& OrderBook::Draft(Row row, uint32_t number) {
  uint32_t& draft = entries_[row].draft;
  if (draft == kNoIndex) {
    draft = static_cast<uint32_t>(drafts_.size());
    drafts_.emplace_back();
    drafted_.push_back(row);
  }
  return drafts_[draft] = Order{.id = roster_.id(row), .order = number};
}

void OrderBook::Stop(Row row) {
  const Entry& entry = entries_[row];
  if (entry.has_job || entry.draft != kNoIndex) Give(row);
}

void OrderBook::Publish(std::vector<Order>& orders) {
  roster_.SortById(drafted_);
  for (const Row row : drafted_) {
    Entry& entry = entries_[row];
    Order& order = drafts_[std::exchange(entry.draft, kNoIndex)];
    if (order.order == 0) order.order = ++last_number_;
    entry.number = order.order;
    entry.has_job = !order.job.empty();
    orders.push_back(std::move(order));
  }
  // A match's first tick gives an order to everyone, and few later ones do.
  constexpr size_t kSpareDrafts = 1024;
  const bool oversized =
      drafts_.capacity() > 16 * drafts_.size() + kSpareDrafts;
  drafted_.clear();
  drafts_.clear();
  if (oversized) drafts_.shrink_to_fit();
}

void OrderBook::Save(Row row, ArchiveWriter& out) const {
  out.Put<uint32_t>(entries_[row].number);
  out.Put<bool>(entries_[row].has_job);
}

void OrderBook::Load(Row row, ArchiveReader& in) {
  entries_[row].number = in.Get<uint32_t>();
  entries_[row].has_job = in.Get<bool>();
}

}  // namespace wits
