#ifndef WITS_SERVER_TUNING_CHARACTER_SHEETS_H_
#define WITS_SERVER_TUNING_CHARACTER_SHEETS_H_

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

#include "core/pack/pack.h"
#include "server/editing/yaml_editor.h"

namespace wits {

// One tactic of one archetype. No change of weights changes these numbers.
struct SheetEntry {
  bool operator==(const SheetEntry&) const = default;

  ArchetypeId archetype = kNoIndex;
  OptionId tactic = kNoIndex;
};

struct SheetWeight {
  SheetEntry entry;
  double weight = 0;
};

// In decimals, as a pack has it.
std::string FormatWeight(double weight);

// Reads and rewrites the weights that a pack's archetypes give their tactics.
class CharacterSheets {
 public:
  explicit CharacterSheets(std::shared_ptr<const Pack> pack);

  const std::shared_ptr<const Pack>& pack() const { return pack_; }

  // By a name such as "soldier.flank". An error says why no weight could make
  // that archetype draw that tactic.
  absl::StatusOr<SheetEntry> Find(std::string_view name) const;
  std::string NameOf(SheetEntry entry) const;

  // Its own or inherited. An error if it is an expression.
  absl::StatusOr<double> WeightOf(SheetEntry entry) const;
  // The other archetypes that have the entry's weight, once it is its own.
  std::vector<std::string> HeirsOf(SheetEntry entry) const;
  // The path of the file that defines the archetype.
  const std::string& FileOf(ArchetypeId archetype) const {
    return paths_[archetype];
  }

  // Writes each weight as its archetype's own into `files`, which must have
  // those that FileOf names, with lines that end in LF.
  absl::Status Edit(std::span<const SheetWeight> weights, FileMap& files) const;
  // The pack with those weights.
  absl::StatusOr<std::shared_ptr<const Pack>> With(
      std::span<const SheetWeight> weights) const;

 private:
  const std::string& ArchetypeName(ArchetypeId archetype) const;
  const std::string& TacticName(OptionId tactic) const;
  // A key of the archetype as it is written, or null.
  const YamlNode* Own(ArchetypeId archetype, const char* key) const;
  ArchetypeId BaseOf(ArchetypeId archetype) const;

  struct Written {
    const YamlNode* node = nullptr;  // A weight, or a name in a list.
    ArchetypeId by = kNoIndex;
  };
  Written WrittenFor(SheetEntry entry) const;
  bool IsOffered(SheetEntry entry) const;

  bool SetWeight(const SheetWeight& weight, YamlEditor& file) const;
  bool GiveListWeights(ArchetypeId archetype, YamlEditor& file) const;

  std::shared_ptr<const Pack> pack_;
  std::map<std::string, YamlEditor> files_;  // Those with archetypes, by path.
  std::vector<std::string> paths_;           // By archetype.
};

}  // namespace wits

#endif  // WITS_SERVER_TUNING_CHARACTER_SHEETS_H_
