#ifndef WITS_CORE_SPEECH_COOLDOWNS_H_
#define WITS_CORE_SPEECH_COOLDOWNS_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/container/flat_hash_map.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/facts/roster.h"
#include "core/rules/spec.h"
#include "core/speech/speakers.h"

namespace wits {

// The concepts and rules that a speaker, a group or the world must leave alone
// for a while. A speaker without a group is a group of its own.
class Cooldowns {
 public:
  struct Running {
    Seconds until = kLongAgo;
    CooldownScope scope = CooldownScope::kSpeaker;
  };

  // The arguments must outlive this object.
  Cooldowns(const Clock& clock, const Roster& roster, Speakers& speakers)
      : clock_(clock), roster_(roster), speakers_(speakers) {}

  // `subject` is a hash of the name of a concept or a rule.
  void Start(uint64_t subject, CooldownScope scope, Row speaker, Seconds time);
  // The one of `specs` that ends last for this speaker. It may be over.
  Running Longest(uint64_t subject, std::span<const CooldownSpec> specs,
                  Row speaker) const;

  // Those of one speaker are saved with it.
  void Save(ArchiveWriter& out) const;
  void Load(CheckpointReader& in);
  size_t bytes() const;

 private:
  bool IsOwn(CooldownScope scope, Row speaker) const;
  uint64_t KeyOf(uint64_t subject, CooldownScope scope, Row speaker) const;

  const Clock& clock_;
  const Roster& roster_;
  Speakers& speakers_;
  absl::flat_hash_map<uint64_t, Seconds> shared_;
  size_t sweep_at_ = 0;  // The size at which those that are over are dropped.
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_COOLDOWNS_H_
