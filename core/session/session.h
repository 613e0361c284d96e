#ifndef WITS_CORE_SESSION_SESSION_H_
#define WITS_CORE_SESSION_SESSION_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/tick_stats.h"
#include "core/facts/limits.h"
#include "core/facts/tick.h"
#include "wits/messages.h"

namespace wits {

class Pack;
struct Explanation;
struct Inquiry;

struct EntitySummary {
  EntityId id = 0;
  std::string archetype;
  std::string group;
  Position position{};
  bool alive = false;
  std::string state;
  std::string option;
  // What its order is aimed at, and whose joint action it takes part in.
  EntityId target = 0;
  std::optional<Position> at;
  EntityId leader = 0;
};

// One match. The same pack, seed and ticks always give the same decisions.
// For one thread at a time.
class Session {
 public:
  Session(std::shared_ptr<const Pack> pack, uint64_t seed,
          const Limits& limits = {});
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  // Goes on from what Save returned, with its seed. Everything is found by
  // name, so `pack` may have been edited since. Refuses damaged bytes with the
  // reason.
  static absl::StatusOr<Session> Load(std::shared_ptr<const Pack> pack,
                                      std::string_view checkpoint,
                                      const Limits& limits = {});
  std::string Save() const;

  // Extends the names that packed ticks refer to. They belong to a stream, and
  // are not saved.
  absl::Status AddNames(std::span<const std::string> names);

  // Picks the language of lines, such as "pt-BR". One that the pack lacks gives
  // the original. It changes no decision, and is not saved.
  void SetLanguage(std::string_view language);

  // Replaces `decisions` with the answer to `tick`. Faults in the tick are
  // notices. An error means a malformed packed tick or a passed limit; the
  // session must then be dropped.
  absl::Status Step(const Tick& tick, Decisions& decisions);

  // The same, and says why one entity did what it did. Asking changes nothing.
  absl::Status Step(const Tick& tick, Decisions& decisions,
                    const Inquiry& inquiry, Explanation& explanation);

  // Everyone in the session, by id.
  std::vector<EntitySummary> View() const;

  // A declared fact as the last step left it, of the world if `id` is zero.
  // Null if it is unknown, or there is no such entity or fact.
  Value FactOf(EntityId id, std::string_view name) const;

  const TickStats& stats() const;  // Of the last step.

 private:
  class Features;
  std::unique_ptr<Features> features_;
};

}  // namespace wits

#endif  // WITS_CORE_SESSION_SESSION_H_
