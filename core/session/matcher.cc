#include "core/session/matcher.h"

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

Matcher::Matcher(const Pack& pack)
    : pack_(pack),
      search_(pack.responses()),
      values_(pack.schema().keys().size()) {}

MatchResult Matcher::Match(std::span<const NamedValue> facts) {
  needs_session_ = false;
  const NameTable& keys = pack_.schema().keys();
  for (const NamedValue& fact : facts) __builtin_prefetch(fact.name.data());
  for (const auto& [name, value] : facts) {
    const KeyId key = keys.Find(name);
    if (key == kNoIndex) {
      needs_session_ |= HasOwner(name);
      continue;
    }
    values_[key] = &value;
    given_.push_back(key);
  }
  MatchResult result{search_.Run(*this)};
  for (const KeyId key : given_) values_[key] = nullptr;
  given_.clear();
  if (needs_session_) return MatchSupposing(pack_, facts);
  for (const uint32_t rule : search_.winners()) {
    result.rules.push_back(pack_.responses().rules()[rule].name);
  }
  return result;
}

Code Matcher::Answer(ProbeId /*id*/, const Probe& probe) {
  needs_session_ |= probe.kind == Probe::Kind::kCondition ||
                    IsDeclared(pack_.schema(), probe);
  const Value* value = probe.key == kNoIndex ? nullptr : values_[probe.key];
  return pack_.responses().criteria().Encode(
      probe, value == nullptr ? ScriptValue() : ScriptValue::Of(*value));
}

}  // namespace wits
