#include "core/session/matcher.h"

#include <bit>
#include <string_view>

namespace wits {
namespace {

// As `world.NAME` and `event.NAME` have.
bool HasOwner(std::string_view name) {
  constexpr size_t kDot = std::string_view("world").size();
  return name.size() > kDot && name[kDot] == '.';
}

bool IsDeclared(const Schema& schema, const Probe& probe) {
  return schema.Find(Scope::kEntity, probe.key) != kNoIndex ||
         schema.Find(Scope::kWorld, probe.key) != kNoIndex ||
         schema.Find(Scope::kWorld, probe.world_key) != kNoIndex;
}

}  // namespace

Matcher::Matcher(const Pack& pack) : pack_(pack), search_(pack.responses()) {}

inline Matcher::Slot& Matcher::SlotOf(std::string_view name) {
  const auto hash = static_cast<uint32_t>(HashOfName()(name));
  for (size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.fact == nullptr) {
      slot.hash = hash;
      return slot;
    }
    if (slot.hash == hash && EqualsIgnoringCase(slot.fact->name, name))
      return slot;
  }
}

MatchResult Matcher::Match(std::span<const NamedValue> facts) {
  for (const NamedValue& fact : facts) __builtin_prefetch(fact.name.data());
  slots_.assign(std::bit_ceil(3 * facts.size() + 1), {});
  needs_session_ = false;
  for (const NamedValue& fact : facts) {
    SlotOf(fact.name).fact = &fact;
    needs_session_ |=
        HasOwner(fact.name) && !pack_.schema().keys().Contains(fact.name);
  }
  MatchResult result{search_.Run(*this)};
  if (needs_session_) return MatchSupposing(pack_, facts);
  for (const uint32_t rule : search_.winners()) {
    result.rules.push_back(pack_.responses().rules()[rule].name);
  }
  return result;
}

Code Matcher::Answer(ProbeId /*id*/, const Probe& probe) {
  needs_session_ |= probe.kind == Probe::Kind::kCondition ||
                    IsDeclared(pack_.schema(), probe);
  const NamedValue* const fact =
      probe.key == kNoIndex ? nullptr
                            : SlotOf(pack_.schema().keys()[probe.key]).fact;
  return pack_.responses().criteria().Encode(
      probe, fact == nullptr ? ScriptValue() : ScriptValue::Of(fact->value));
}

}  // namespace wits
