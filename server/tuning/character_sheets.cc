#include "server/tuning/character_sheets.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"

#include "core/base/text.h"
#include "core/pack/file_kinds.h"

namespace wits {

std::string FormatWeight(double weight) {
  std::string text = absl::StrFormat("%.9f", weight);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

CharacterSheets::CharacterSheets(std::shared_ptr<const Pack> pack)
    : pack_(std::move(pack)), paths_(pack_->schema().archetypes().size()) {
  for (const auto& [path, text] : pack_->files()) {
    if (!IsYamlName(path)) continue;
    YamlEditor file(text);
    const YamlNode* const archetypes = file.Find({"archetypes"});
    if (archetypes == nullptr) continue;
    for (const YamlNode& each : archetypes->children) {
      const ArchetypeId id = pack_->schema().archetypes().Find(each.key.text);
      if (id != kNoIndex) paths_[id] = path;
    }
    files_.emplace(path, std::move(file));
  }
}

const std::string& CharacterSheets::ArchetypeName(ArchetypeId archetype) const {
  return pack_->schema().archetypes()[archetype];
}

const std::string& CharacterSheets::TacticName(OptionId tactic) const {
  return pack_->npcs().options.names()[tactic];
}

std::string CharacterSheets::NameOf(SheetEntry entry) const {
  return Cat(ArchetypeName(entry.archetype), ".", TacticName(entry.tactic));
}

const YamlNode* CharacterSheets::Own(ArchetypeId archetype,
                                     const char* key) const {
  const auto file = files_.find(paths_[archetype]);
  if (file == files_.end()) return nullptr;
  return file->second.Find({"archetypes", ArchetypeName(archetype), key});
}

ArchetypeId CharacterSheets::BaseOf(ArchetypeId archetype) const {
  const YamlNode* const base = Own(archetype, "extends");
  return base == nullptr ? kNoIndex
                         : pack_->schema().archetypes().Find(base->text);
}

CharacterSheets::Written CharacterSheets::WrittenFor(SheetEntry entry) const {
  for (ArchetypeId id = entry.archetype; id != kNoIndex; id = BaseOf(id)) {
    const YamlNode* const sheet = Own(id, "tactics");
    if (sheet == nullptr) continue;
    for (const YamlNode& line : sheet->children) {
      if (EqualsIgnoringCase(line.key ? line.key.text : line.text,
                             TacticName(entry.tactic)))
        return {&line, id};
    }
    if (sheet->is_list()) break;  // It replaces what is inherited.
  }
  return {};
}

bool CharacterSheets::IsOffered(SheetEntry entry) const {
  const BrainProgram& brains = pack_->npcs().brains;
  return std::ranges::any_of(
      brains.by_archetype[entry.archetype].states, [&](const auto& state) {
        return brains.states[state.second].repertoire.Offers(entry.tactic);
      });
}

absl::StatusOr<SheetEntry> CharacterSheets::Find(std::string_view name) const {
  const auto refuse = [](const auto&... words) {
    return absl::InvalidArgumentError(Cat(words...));
  };
  // Either name may hold a dot.
  const NameTable& archetypes = pack_->schema().archetypes();
  size_t dot = name.rfind('.');
  while (dot > name.find('.') && !archetypes.Contains(name.substr(0, dot)))
    dot = name.rfind('.', dot - 1);
  const std::string_view who = name.substr(0, dot);
  const std::string_view what = name.substr(dot + 1);
  const OptionTable& options = pack_->npcs().options;
  const SheetEntry entry{archetypes.Find(who), options.names().Find(what)};
  if (entry.archetype == kNoIndex) {
    return refuse("the pack has no archetype ", Quoted(who),
                  DidYouMean(who, archetypes.names()));
  }
  if (entry.tactic == kNoIndex) {
    return refuse("the pack has no tactic ", Quoted(what),
                  DidYouMean(what, options.names().names()));
  }
  const Option& tactic = options[entry.tactic];
  if (tactic.kind != Option::Kind::kTactic) {
    return refuse(Quoted(what),
                  " is a behavior, which wins by its score; only tactics are "
                  "drawn by weight");
  }
  if (IsOffered(entry)) return entry;
  if (WrittenFor(entry).node == nullptr) {
    return refuse(Quoted(what), " is not among the tactics of ", Quoted(who),
                  "; add it there first");
  }
  const float rank = pack_->npcs().brains.by_archetype[entry.archetype].rank;
  if (tactic.rank > rank) {
    return refuse(Quoted(what), " needs rank ", tactic.rank, ", and ",
                  Quoted(who), " has rank ", rank);
  }
  if (WeightOf(entry).value_or(1) == 0) return entry;
  return refuse("no state of ", Quoted(who), " offers ", Quoted(what));
}

absl::StatusOr<double> CharacterSheets::WeightOf(SheetEntry entry) const {
  const YamlNode* const node = WrittenFor(entry).node;
  if (node == nullptr || !node->key) return 1;
  if (const std::optional<double> weight = ParseNumber(node->text))
    return *weight;
  return absl::FailedPreconditionError(Cat("its weight is the expression ",
                                           Quoted(node->text),
                                           ", and only a number is tuned"));
}

std::vector<std::string> CharacterSheets::HeirsOf(SheetEntry entry) const {
  std::vector<std::string> heirs;
  const ArchetypeId source = WrittenFor(entry).by;
  for (const ArchetypeId id : pack_->schema().WithHeirs({entry.archetype})) {
    if (id != entry.archetype && source != kNoIndex &&
        WrittenFor({id, entry.tactic}).by == source)
      heirs.push_back(ArchetypeName(id));
  }
  return heirs;
}

// A map adds to the inherited sheet, which the list had replaced. So it must
// take away what the list left out.
bool CharacterSheets::GiveListWeights(ArchetypeId archetype,
                                      YamlEditor& file) const {
  const std::string& name = ArchetypeName(archetype);
  if (!file.ListToMap({"archetypes", name, "tactics"}, "1")) return false;
  const ArchetypeId base = BaseOf(archetype);
  if (base == kNoIndex) return true;
  for (OptionId id = 0; id < pack_->npcs().options.names().size(); ++id) {
    if (WrittenFor({base, id}).node != nullptr &&
        WrittenFor({archetype, id}).node == nullptr &&
        !file.Set({"archetypes", name, "tactics", TacticName(id)},
                  IsOffered({archetype, id}) ? "1" : "0"))
      return false;
  }
  return true;
}

bool CharacterSheets::SetWeight(const SheetWeight& weight,
                                YamlEditor& file) const {
  const auto [archetype, tactic] = weight.entry;
  const std::string number = FormatWeight(weight.weight);
  const YamlEditor::Path sheet = {"archetypes", ArchetypeName(archetype),
                                  "tactics"};
  YamlEditor::Path line = sheet;
  line.push_back(TacticName(tactic));
  if (!file.Detach(line)) return false;
  if (file.Find(sheet) == nullptr)
    return file.Set(sheet, Cat("{", line.back(), ": ", number, "}"));
  if (file.Find(sheet)->is_list() && !GiveListWeights(archetype, file))
    return false;
  const YamlEditor before = file;
  return file.Set(line, number) &&
         before.SameOutside(before.Find(line) != nullptr ? line : sheet, file);
}

absl::Status CharacterSheets::Edit(std::span<const SheetWeight> weights,
                                   FileMap& files) const {
  for (const SheetWeight& weight : weights) {
    const std::string& path = FileOf(weight.entry.archetype);
    const YamlEditor::Path archetype = {"archetypes",
                                        ArchetypeName(weight.entry.archetype)};
    const YamlEditor before(files[path]);
    YamlEditor file = before;
    if (before.Find(archetype) == nullptr || !SetWeight(weight, file) ||
        !before.SameOutside(archetype, file)) {
      return absl::FailedPreconditionError(
          Cat("cannot change ", NameOf(weight.entry), " alone in ", path,
              "; write that sheet as a plain map, with no YAML anchor that "
              "others use"));
    }
    files[path] = file.text();
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Pack>> CharacterSheets::With(
    std::span<const SheetWeight> weights) const {
  FileMap files = pack_->files();
  if (auto status = Edit(weights, files); !status.ok()) return status;
  const LoadedPack loaded = LoadPack(files, pack_->origin());
  for (const Diagnostic& each : loaded.diagnostics.all()) {
    if (each.level != Level::kError) continue;
    return absl::FailedPreconditionError(
        Cat("with other weights the pack does not load: ", each.ToString()));
  }
  return loaded.pack;
}

}  // namespace wits
