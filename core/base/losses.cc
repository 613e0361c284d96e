#include "core/base/losses.h"

#include <vector>

#include "absl/strings/str_join.h"

#include "core/base/text.h"

namespace wits {
namespace {

// Such as "state 'flee' (3), 'hide' (1)".
std::string DescribeKind(const std::string& kind,
                         const std::map<std::string, size_t>& counts) {
  constexpr size_t kMostNames = 8;
  std::vector<std::string> parts;
  for (const auto& [name, count] : counts) {
    if (parts.size() == kMostNames) {
      parts.push_back(Cat("and ", counts.size() - kMostNames, " more"));
      break;
    }
    parts.push_back(
        Cat(name.empty() ? "" : Quoted(name) + " ", "(", count, ")"));
  }
  return Cat(kind, " ", absl::StrJoin(parts, ", "));
}

}  // namespace

void Losses::Add(std::string_view kind, std::string_view name, size_t count) {
  if (count > 0) counts_[std::string(kind)][ToLower(name)] += count;
}

void Losses::Report(Notices& notices) const {
  if (counts_.empty()) return;
  std::vector<std::string> kinds;
  kinds.reserve(counts_.size());
  for (const auto& [kind, counts] : counts_) {
    kinds.push_back(DescribeKind(kind, counts));
  }
  notices.Add(NoticeKind::kCarryOver, 0,
              Cat("these could not be carried over into this pack: ",
                  absl::StrJoin(kinds, "; ")));
}

}  // namespace wits
