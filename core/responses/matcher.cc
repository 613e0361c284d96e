#include "core/responses/matcher.h"

namespace wits {

Matcher::Matcher(const ResponseProgram& program, const Schema& schema)
    : program_(program),
      schema_(schema),
      search_(program),
      values_(schema.keys().size()) {}

MatchResult Matcher::Match(std::span<const NamedValue> facts) {
  for (const auto& [name, value] : facts) {
    const KeyId key = schema_.keys().Find(name);
    if (key == kNoIndex) continue;
    values_[key] = &value;
    given_.push_back(key);
  }
  MatchResult result{search_.Run(*this)};
  for (const uint32_t rule : search_.winners()) {
    result.rules.push_back(program_.rules()[rule].name);
  }
  for (const KeyId key : given_) values_[key] = nullptr;
  given_.clear();
  return result;
}

Code Matcher::Answer(ProbeId /*id*/, const Probe& probe) {
  const Value* value = probe.key == kNoIndex ? nullptr : values_[probe.key];
  return program_.criteria().Encode(
      probe, value == nullptr ? ScriptValue() : ScriptValue::Of(*value));
}

}  // namespace wits
