#ifndef WITS_CORE_PACK_EFFECTS_READER_H_
#define WITS_CORE_PACK_EFFECTS_READER_H_

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "core/effects/spec.h"
#include "core/options/spec.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Reads `set`, `say`, `signal` and `spawn`. It reports their mistakes, and
// leaves a default in their place.
class EffectsReader {
 public:
  // `reader` must outlive this object.
  EffectsReader(YamlReader& reader, std::span<const FactSpec> facts,
                std::span<const ConstantSpec> constants);

  // For a map that may have effects beside its `own` keys.
  static std::vector<std::string_view> KeysAnd(
      std::initializer_list<std::string_view> own);

  EffectsSpec Read(const Fields& owner);
  // Those under `start`, `done` and `failed`.
  ReactionsSpec ReadReactions(const Fields& owner);

  YamlReader& reader() { return reader_; }

 private:
  std::vector<AssignmentSpec> ReadAssignments(const Fields& owner,
                                              std::string_view key);
  ExprSpec ReadAssigned(const YamlNode& node, bool of_signal);
  SignalSpec ReadSignal(const YamlNode& node);
  SpawnSpec ReadSpawn(const YamlNode& node);

  YamlReader& reader_;
  NameTable names_;         // Of entity facts and constants.
  NameTable symbol_facts_;  // As `set` names them.
};

}  // namespace wits

#endif  // WITS_CORE_PACK_EFFECTS_READER_H_
