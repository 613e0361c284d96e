#ifndef WITS_CORE_PACK_BRAIN_READER_H_
#define WITS_CORE_PACK_BRAIN_READER_H_

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/brain/spec.h"
#include "core/pack/effects_reader.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Reads brains and states. It reports their mistakes, and leaves a default in
// their place.
class BrainReader {
 public:
  // `effects` must outlive this object.
  explicit BrainReader(EffectsReader& effects)
      : effects_(effects), reader_(effects.reader()) {}

  BrainSpec ReadBrain(const YamlNode& node);
  StateSpec ReadState(const YamlNode& node);

 private:
  void ReadWork(const Fields& fields, StateSpec& state);
  std::optional<Word> ReadEntry(const YamlNode& node);
  std::vector<ExitSpec> ReadExits(const Fields& owner, std::string_view key);
  ExitSpec ReadExit(const YamlNode& node);
  std::optional<ExitSpec> ReadOutcome(const Fields& state,
                                      std::string_view key);

  EffectsReader& effects_;
  YamlReader& reader_;
};

}  // namespace wits

#endif  // WITS_CORE_PACK_BRAIN_READER_H_
