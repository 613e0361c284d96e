#include "core/options/order_book.h"

#include <utility>

#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/base/text.h"

namespace wits {
namespace {

// The bits of a saved entry's flags. Format 1 has only the first.
constexpr uint8_t kHasJob = 1;
constexpr uint8_t kIsAstray = 2;

// Of what the game is to do, whatever the order's number and score.
uint64_t DigestOf(const Order& order, std::string_view state) {
  ArchiveWriter out;
  for (const std::string_view text :
       {state, std::string_view(order.option), std::string_view(order.job),
        std::string_view(order.modifier)}) {
    out.PutText(text);
  }
  out.Put<uint64_t>(order.target);
  if (order.at) out.PutPosition(*order.at);
  for (const auto& [name, value] : order.params) {
    out.PutText(name);
    out.PutValue(value);
  }
  return Hash(std::move(out).Finish());
}

}  // namespace

void OrderBook::BeginTick(std::vector<Order>& orders) {
  spare_.Reclaim(orders);
  text_bytes_ = 0;
}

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
    } else if (ComesAfter(report.order, entry.number)) {
      notice("the report is for an unknown order, ", report.order);
    } else if (report.status == Outcome::kNone) {
      notice("the report of order ", report.order,
             " needs the status 'done' or 'failed'");
    } else if (report.order == entry.number && entry.has_job &&
               entry.reported == Outcome::kNone && !IsAstray(row)) {
      entry.reported = report.status;
      reported_.push_back(row);
    }
  }
}

Order& OrderBook::Draft(Row row, uint32_t number) {
  uint32_t& draft = entries_[row].draft;
  if (draft == kNoIndex) {
    draft = static_cast<uint32_t>(drafts_.size());
    spare_.Append(drafts_);
    drafted_.push_back(row);
  }
  Order& order = drafts_[draft];
  order.id = roster_.id(row);
  order.order = number;
  order.option.clear();
  order.job.clear();
  order.modifier.clear();
  order.target = 0;
  order.at.reset();
  order.score = 0;
  order.params.clear();
  return order;
}

void OrderBook::Publish(absl::FunctionRef<std::string_view(Row)> state_of,
                        std::vector<Order>& orders) {
  roster_.SortById(drafted_);
  for (const Row row : drafted_) {
    Entry& entry = entries_[row];
    Order& order = drafts_[std::exchange(entry.draft, kNoIndex)];
    if (order.order == 0) order.order = last_number_ = NextSerial(last_number_);
    if (const std::string_view state = state_of(row); Affords(state.size())) {
      order.state = state;
    }
    entry.number = order.order;
    entry.has_job = !order.job.empty();
    orders.push_back(std::move(order));
  }
  const bool oversized = IsOversized(drafts_.capacity(), drafts_.size());
  drafted_.clear();
  drafts_.clear();
  if (oversized) drafts_.shrink_to_fit();
  if (any_astray()) gaps_.clear();
}

void OrderBook::Reconcile(absl::FunctionRef<std::string_view(Row)> state_of,
                          std::span<const Order> heard) {
  for (const Row row : drafted_) {
    const Order& order = drafts_[std::exchange(entries_[row].draft, kNoIndex)];
    gaps_[row].meant = DigestOf(order, state_of(row));
  }
  drafted_.clear();
  drafts_.clear();
  for (const Order& order : heard) {
    if (ComesAfter(order.order, last_number_)) last_number_ = order.order;
    const Row row = roster_.Find(order.id);
    if (row == kNobody) continue;
    entries_[row].number = order.order;
    entries_[row].has_job = !order.job.empty();
    gaps_[row].held = DigestOf(order, order.state);
  }
  absl::erase_if(gaps_, [](const auto& gap) {
    return gap.second.held == gap.second.meant;
  });
}

void OrderBook::Save(Row row, ArchiveWriter& out) const {
  out.Put<uint32_t>(entries_[row].number);
  out.Put<uint8_t>((entries_[row].has_job ? kHasJob : 0) |
                   (IsAstray(row) ? kIsAstray : 0));
  if (!IsAstray(row)) return;
  out.Put<uint64_t>(gaps_.at(row).held);
  out.Put<uint64_t>(gaps_.at(row).meant);
}

void OrderBook::Load(Row row, CheckpointReader& in) {
  entries_[row].number = in.Get<uint32_t>();
  const auto flags = in.Get<uint8_t>();
  entries_[row].has_job = (flags & kHasJob) != 0;
  if ((flags & kIsAstray) != 0)
    gaps_[row] = {in.Get<uint64_t>(), in.Get<uint64_t>()};
}

}  // namespace wits
