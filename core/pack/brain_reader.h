#ifndef WITS_CORE_PACK_BRAIN_READER_H_
#define WITS_CORE_PACK_BRAIN_READER_H_

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/brain/spec.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Reads brains and states. It reports their mistakes, and leaves a default in
// their place.
class BrainReader {
 public:
  // `reader` must outlive this object.
  BrainReader(YamlReader& reader, std::span<const FactSpec> facts,
              std::span<const ConstantSpec> constants);

  BrainSpec ReadBrain(const YamlNode& node);
  StateSpec ReadState(const YamlNode& node);

 private:
  void ReadWork(const Fields& fields, StateSpec& state);
  std::optional<Word> ReadEntry(const YamlNode& node);
  std::vector<ExitSpec> ReadExits(const Fields& owner, std::string_view key);
  ExitSpec ReadExit(const YamlNode& node);
  std::optional<ExitSpec> ReadOutcome(const Fields& state,
                                      std::string_view key);
  EffectsSpec ReadEffects(const Fields& owner);
  ExprSpec ReadAssigned(const YamlNode& node);

  YamlReader& reader_;
  NameTable names_;         // Of entity facts and constants.
  NameTable symbol_facts_;  // As `set` names them.
};

}  // namespace wits

#endif  // WITS_CORE_PACK_BRAIN_READER_H_
