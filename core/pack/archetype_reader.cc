#include "core/pack/archetype_reader.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/expr/declarations.h"

namespace wits {
namespace {

constexpr size_t kMostArchetypes = 4096;
constexpr size_t kMostValues = 1'000'000;
constexpr size_t kListedPerValue = 8;

Definitions PointersTo(std::span<const YamlNode> nodes) {
  Definitions pointers;
  for (const YamlNode& node : nodes) pointers.push_back(&node);
  return pointers;
}

size_t SizeOf(const YamlNode& map, std::string_view key) {
  for (const YamlNode& entry : map.children) {
    if (EqualsIgnoringCase(entry.key.text, key)) return entry.children.size();
  }
  return 0;
}

// A sheet may be a list of names as well as a map of weights.
const std::string& NameOf(const YamlNode& node) {
  return node.key ? node.key.text : node.text;
}

void Inherit(const YamlNode* inherited, const YamlNode*& own) {
  if (own == nullptr) own = inherited;
}

void Inherit(const Definitions& inherited, Definitions& own) {
  Definitions merged = inherited;
  NameMap<size_t> places;
  for (size_t i = 0; i < merged.size(); ++i) places[NameOf(*merged[i])] = i;
  for (const YamlNode* node : own) {
    const auto place = places.find(NameOf(*node));
    if (place == places.end()) {
      merged.push_back(node);
    } else {
      merged[place->second] = node;
    }
  }
  own = std::move(merged);
}

std::vector<SheetEntrySpec> ReadSheet(const Definitions& lines,
                                      YamlReader& reader) {
  std::vector<SheetEntrySpec> sheet;
  for (const YamlNode* line : lines) {
    SheetEntrySpec entry{.tactic = line->key ? line->key : reader.Text(*line)};
    if (line->key)
      entry.weight = reader.NumberOrExpression(*line).value_or(entry.weight);
    if (entry.tactic) sheet.push_back(std::move(entry));
  }
  return sheet;
}

// The fact that `node` gives a default. Reports it if there can be none.
FactId ResolveSettable(const YamlNode& node, const Schema& schema,
                       Diagnostics& diagnostics) {
  const auto& [name, pos] = node.key;
  const FactId fact = schema.Find(Scope::kEntity, name);
  if (fact == kNoIndex) {
    diagnostics.Error(
        pos,
        Cat("unknown fact ", Quoted(name),
            diagnostics.Suggest(name, schema.FactNames(Scope::kEntity))),
        UndefinedName(name));
  } else if (schema.fact(fact).writer == Writer::kDerived) {
    diagnostics.Error(pos,
                      Cat(Quoted(name), " is derived, so it cannot be set"));
    return kNoIndex;
  }
  return fact;
}

}  // namespace

ArchetypeReader::ArchetypeReader(const Sections& sections, YamlReader& reader)
    : reader_(reader), diagnostics_(reader.diagnostics()) {
  for (const YamlNode* brain : sections.brains) {
    brains_[brain->key.text] = {CountValues(*brain), SizeOf(*brain, "states"),
                                SizeOf(*brain, "exits")};
  }
  for (const YamlNode* node : sections.archetypes) {
    if (names_.size() == kMostArchetypes) {
      diagnostics_.Error(node->key.pos, Cat("a pack may have ", kMostArchetypes,
                                            " archetypes"));
      break;
    }
    names_.Intern(node->key.text);
    archetypes_.push_back(ReadOwn(*node));
  }
  ResolveExtends();
}

ArchetypeReader::Archetype ArchetypeReader::ReadOwn(const YamlNode& node) {
  const Fields fields(reader_, node, "an archetype",
                      {"extends", "set", "constants", "rank", "behaviors",
                       "tactics", "every", "brain", "states"});
  const YamlNode* sheet = fields.Find("tactics");
  const bool is_list = sheet != nullptr && sheet->is_list();
  Archetype archetype{.name = node.key,
                      .rank = fields.Find("rank"),
                      .every = fields.Find("every"),
                      .brain = fields.Find("brain"),
                      .behaviors = fields.Find("behaviors"),
                      .set = PointersTo(fields.Map("set")),
                      .constants = PointersTo(fields.Map("constants")),
                      .sheet = PointersTo(is_list ? fields.List("tactics")
                                                  : fields.Map("tactics")),
                      .states = PointersTo(fields.Map("states")),
                      .replaces_sheet = is_list};
  fields.Read("extends", archetype.extends);
  return archetype;
}

void ArchetypeReader::ResolveExtends() {
  enum class Seen : uint8_t { kNot, kOnPath, kDone };
  std::vector<Seen> seen(archetypes_.size());
  bases_.resize(archetypes_.size());
  for (uint32_t first = 0; first < archetypes_.size(); ++first) {
    std::vector<uint32_t> path;  // Each extends the next.
    uint32_t base = first;
    while (base != kNoIndex && seen[base] == Seen::kNot) {
      seen[base] = Seen::kOnPath;
      path.push_back(base);
      const Word& extends = archetypes_[base].extends;
      base = extends ? diagnostics_.Resolve(extends, names_, "archetype")
                     : kNoIndex;
    }
    if (base != kNoIndex && seen[base] == Seen::kOnPath) {
      ReportCycle({std::ranges::find(path, base), path.end()});
      base = kNoIndex;
    }
    for (; !path.empty(); base = path.back(), path.pop_back()) {
      Archetype& archetype = archetypes_[path.back()];
      bases_[path.back()] = base;
      if (base != kNoIndex) archetype.InheritFrom(archetypes_[base]);
      if (!Charge(archetype)) archetype = {.name = archetype.name};
      seen[path.back()] = Seen::kDone;
    }
  }
}

void ArchetypeReader::Archetype::InheritFrom(const Archetype& base) {
  Inherit(base.rank, rank);
  Inherit(base.every, every);
  Inherit(base.brain, brain);
  Inherit(base.behaviors, behaviors);
  Inherit(base.set, set);
  Inherit(base.constants, constants);
  if (!replaces_sheet) Inherit(base.sheet, sheet);
  Inherit(base.states, states);
}

void ArchetypeReader::ReportCycle(std::span<const uint32_t> cycle) {
  constexpr size_t kMostNamed = 20;
  std::string path;
  for (const uint32_t step : cycle.first(std::min(cycle.size(), kMostNamed)))
    path += Cat(names_[step], " -> ");
  diagnostics_.Error(
      archetypes_[cycle.back()].extends.pos,
      Cat("'extends' forms a cycle: ", path,
          cycle.size() > kMostNamed ? "... -> " : "", names_[cycle.front()]));
}

// Each archetype is compiled with a copy of its brain and of what it inherits,
// so a small file could otherwise ask for a great deal of work.
bool ArchetypeReader::Charge(const Archetype& archetype) {
  if (values_ > kMostValues) return false;
  for (const Definitions* part : {&archetype.set, &archetype.constants,
                                  &archetype.sheet, &archetype.states}) {
    for (const YamlNode* node : *part) values_ += CountValues(*node);
  }
  if (archetype.behaviors != nullptr)
    values_ += CountValues(*archetype.behaviors);
  if (archetype.brain != nullptr) {
    // Each state lists the brain's exits, and may list the whole sheet.
    const BrainSize& brain = brains_[archetype.brain->text];
    values_ += brain.values + (brain.states + archetype.states.size()) *
                                  (brain.exits + archetype.sheet.size()) /
                                  kListedPerValue;
  }
  if (values_ <= kMostValues) return true;
  diagnostics_.Error(
      archetype.name.pos,
      Cat("archetypes may hold ", kMostValues,
          " values in all, counting each one's brain, what it inherits, and "
          "its sheet and the brain's exits in every state"));
  return false;
}

void ArchetypeReader::OverrideConstants(std::span<ConstantSpec> constants) {
  NameTable known;
  for (const ConstantSpec& constant : constants)
    known.Intern(constant.name.text);
  for (const Archetype& archetype : archetypes_) {
    for (const YamlNode* node : archetype.constants) {
      const uint32_t index = diagnostics_.Resolve(node->key, known, "constant");
      const std::optional<Literal> value = reader_.ScalarOrPoint(*node);
      if (index != kNoIndex && value)
        constants[index].overrides.push_back({archetype.name, *value});
    }
  }
}

std::vector<ArchetypeSpec> ArchetypeReader::ReadSpecs(BrainReader& brains) {
  std::vector<ArchetypeSpec> specs;
  for (const Archetype& archetype : archetypes_) {
    ArchetypeSpec spec{.name = archetype.name,
                       .sheet = ReadSheet(archetype.sheet, reader_)};
    if (archetype.rank != nullptr)
      spec.rank = static_cast<float>(
          reader_.Number(*archetype.rank, kNotNegative).value_or(kHuge));
    if (archetype.every != nullptr)
      spec.every =
          reader_.TimeOrExpression(*archetype.every).value_or(NumberSpec());
    if (archetype.behaviors != nullptr)
      spec.behaviors = reader_.Texts(*archetype.behaviors);
    // An empty `brain` takes away the inherited one, and its overrides.
    const bool brainless =
        archetype.brain != nullptr && archetype.brain->is_empty();
    if (!brainless) {
      if (archetype.brain != nullptr)
        spec.brain = reader_.Text(*archetype.brain);
      for (const YamlNode* state : archetype.states)
        spec.states.push_back(brains.ReadState(*state));
    }
    specs.push_back(std::move(spec));
  }
  return specs;
}

void ArchetypeReader::SetDefaults(std::span<const FactSpec> facts,
                                  Schema& schema) {
  NameTable broken;
  for (const FactSpec& fact : facts) {
    if (fact.broken && fact.scope == Scope::kEntity)
      broken.Intern(fact.name.text);
  }
  for (ArchetypeId id = 0; id < archetypes_.size(); ++id) {
    for (const YamlNode* node : archetypes_[id].set) {
      if (broken.Contains(node->key.text)) continue;
      const FactId fact = ResolveSettable(*node, schema, diagnostics_);
      const std::optional<Literal> literal = reader_.ScalarOrConstant(*node);
      if (fact != kNoIndex && literal)
        SetDefault(id, fact, *literal, schema, diagnostics_);
    }
  }
}

}  // namespace wits
