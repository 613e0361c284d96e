#include "core/speech/cooldowns.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/hash.h"

namespace wits {

bool Cooldowns::IsOwn(CooldownScope scope, Row speaker) const {
  return scope == CooldownScope::kSpeaker ||
         (scope == CooldownScope::kGroup &&
          roster_.group_of(speaker) == kNoIndex);
}

uint64_t Cooldowns::KeyOf(uint64_t subject, CooldownScope scope,
                          Row speaker) const {
  return Mix(subject, static_cast<uint64_t>(scope),
             scope == CooldownScope::kGroup
                 ? HashIgnoringCase(roster_.group_name(speaker))
                 : 0);
}

void Cooldowns::Start(uint64_t subject, CooldownScope scope, Row speaker,
                      Seconds time) {
  if (!(time > 0)) return;
  const uint64_t key = KeyOf(subject, scope, speaker);
  if (IsOwn(scope, speaker))
    return speakers_.Forbid(speaker, key, clock_.now + time);
  shared_[key] = clock_.now + time;
  if (shared_.size() < sweep_at_) return;
  absl::erase_if(shared_,
                 [&](const auto& each) { return clock_.Reached(each.second); });
  sweep_at_ = 2 * shared_.size() + 64;
}

Cooldowns::Running Cooldowns::Longest(uint64_t subject,
                                      std::span<const CooldownSpec> specs,
                                      Row speaker) const {
  Running longest;
  for (const CooldownSpec& spec : specs) {
    const uint64_t key = KeyOf(subject, spec.scope, speaker);
    Seconds until = kLongAgo;
    if (IsOwn(spec.scope, speaker)) {
      until = speakers_.ForbiddenUntil(speaker, key);
    } else if (const auto found = shared_.find(key); found != shared_.end()) {
      until = found->second;
    }
    if (until > longest.until) longest = {until, spec.scope};
  }
  return longest;
}

void Cooldowns::Save(ArchiveWriter& out) const {
  std::vector<std::pair<uint64_t, Seconds>> running;
  for (const auto& each : shared_) {
    if (!clock_.Reached(each.second)) running.emplace_back(each);
  }
  std::ranges::sort(running);
  out.PutCount(running.size());
  for (const auto& [key, until] : running) {
    out.Put<uint64_t>(key);
    out.Put<double>(until);
  }
}

void Cooldowns::Load(CheckpointReader& in) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const auto key = in.Get<uint64_t>();
    shared_[key] = in.GetTime();
  }
}

size_t Cooldowns::bytes() const {
  constexpr size_t kEntryBytes = 32;
  return shared_.size() * kEntryBytes;
}

}  // namespace wits
