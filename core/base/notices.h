#ifndef WITS_CORE_BASE_NOTICES_H_
#define WITS_CORE_BASE_NOTICES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wits/messages.h"

namespace wits {

enum class NoticeKind : uint8_t {
  kTime,
  kEntity,
  kArchetype,
  kUnknownFact,
  kWrongType,
  kNotFinite,
  kOutOfRange,
  kReadOnly,
  kEvent,
  kReport,
  kSpawn,
  kFollowUp,
  kCarryOver,
};

// By NoticeKind; these are metric labels.
inline constexpr auto kNoticeKindNames = std::to_array<std::string_view>(
    {"time", "entity", "archetype", "unknown_fact", "wrong_type", "not_finite",
     "out_of_range", "read_only", "event", "report", "spawn", "follow_up",
     "carry_over"});

using NoticeCounts = std::array<uint32_t, kNoticeKindNames.size()>;

// The notices of one tick. Which are kept, and in what order, does not depend
// on the order in which they were raised.
class Notices {
 public:
  explicit Notices(size_t most) : most_(most) {}

  void Add(NoticeKind kind, EntityId id, std::string message);

  // Moves out the notices, sorted, and how many of each kind were raised. Past
  // the limit, the last notice says how many were left out.
  void Drain(std::vector<Notice>& notices, NoticeCounts& counts);

 private:
  void KeepFirst();

  size_t most_;
  size_t raised_ = 0;
  std::vector<Notice> kept_;
  NoticeCounts counts_{};
};

}  // namespace wits

#endif  // WITS_CORE_BASE_NOTICES_H_
