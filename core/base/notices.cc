#include "core/base/notices.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/text.h"

namespace wits {

void Notices::Add(NoticeKind kind, EntityId id, std::string message) {
  ++counts_[static_cast<size_t>(kind)];
  ++raised_;
  kept_.push_back({id, std::move(message)});
  if (kept_.size() > 2 * most_) KeepFirst();
}

void Notices::KeepFirst() {
  std::ranges::sort(kept_, {}, [](const Notice& notice) {
    return std::tie(notice.id, notice.message);
  });
  if (kept_.size() > most_) kept_.resize(most_);
}

void Notices::Drain(std::vector<Notice>& notices, NoticeCounts& counts) {
  KeepFirst();
  if (raised_ > most_ && most_ > 0) {
    kept_.back() = {0, Cat(raised_ - most_ + 1, " more notices were left out")};
  }
  notices.swap(kept_);
  kept_.clear();
  counts = std::exchange(counts_, {});
  raised_ = 0;
}

}  // namespace wits
