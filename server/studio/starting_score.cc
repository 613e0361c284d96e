#include "server/studio/starting_score.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "server/curves/presets.h"

namespace wits::studio {
namespace {

bool Offers(const NpcProgram& npcs, ArchetypeId archetype, OptionId behavior) {
  for (const auto& [name, state] : npcs.brains.by_archetype[archetype].states) {
    if (npcs.brains.states[state].repertoire.Offers(behavior)) return true;
  }
  return false;
}

// None for an input that is worked out.
std::vector<float> StartingValues(const Pack& pack, OptionId behavior,
                                  std::string_view input) {
  const Schema& schema = pack.schema();
  const bool of_world = StartsWithIgnoringCase(input, "world.");
  const bool of_target = StartsWithIgnoringCase(input, "target.");
  if (of_world || of_target) input.remove_prefix(input.find('.') + 1);
  const FactId id =
      schema.Find(of_world ? Scope::kWorld : Scope::kEntity, input);
  if (id == kNoIndex || schema.fact(id).writer == Writer::kDerived ||
      schema.fact(id).writer == Writer::kSearch) {
    return {};
  }
  std::vector<float> values;
  for (ArchetypeId each = 0; each < schema.archetypes().size(); ++each) {
    if (of_target || Offers(pack.npcs(), each, behavior)) {
      values.push_back(schema.Default(each, id));
    }
  }
  return values;
}

}  // namespace

std::optional<std::string> StartsAtZero(const Pack& pack, OptionId behavior,
                                        std::string_view input,
                                        const Transfer& transfer) {
  const std::vector<float> values = StartingValues(pack, behavior, input);
  const auto is_cut_off = [&](float value) {
    return (value < transfer.low || value > transfer.high) &&
           ScoreAt(transfer, value) == 0;
  };
  if (values.empty() || !std::ranges::all_of(values, is_cut_off)) {
    return std::nullopt;
  }
  const auto [least, most] = std::ranges::minmax(values);
  return Cat("behavior ", Quoted(pack.npcs().options[behavior].name),
             " cannot win until ", Quoted(input), " changes: it starts at ",
             FormatNumber(least),
             least < most ? Cat(" to ", FormatNumber(most)) : "",
             ", which is outside this range and scores zero");
}

}  // namespace wits::studio
