#include "core/scripts/same_definitions.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace wits {
namespace {

auto PartsOf(const Duration& each) { return std::tuple(each.least, each.most); }

auto PartsOf(const Comparison& each) {
  const bool heeds_case = each.kind == Comparison::Kind::kRegex;
  return std::tuple(each.kind, each.negated, each.low.value, each.low.inclusive,
                    each.high.value, each.high.inclusive, each.number,
                    each.bits, heeds_case ? each.text : ToLower(each.text));
}

auto PartsOf(const FollowUpSpec& each) {
  return std::tuple(each.target, ToLower(each.name), ToLower(each.topic),
                    each.facts, PartsOf(each.delay), each.from_start,
                    each.range);
}

auto PartsOf(const Delivery& each) {
  return std::tuple(
      PartsOf(each.predelay), PartsOf(each.delay), PartsOf(each.weapondelay),
      PartsOf(each.respeakdelay), each.odds, each.speakonce, each.noscene,
      each.stop_on_nonidle, each.soundlevel, each.fire,
      each.then ? std::optional(PartsOf(*each.then)) : std::nullopt);
}

}  // namespace

bool SayTheSame(const CriterionSpec& a, const CriterionSpec& b) {
  const auto parts = [](const CriterionSpec& each) {
    return std::tuple(ToLower(each.key), PartsOf(each.comparison),
                      each.condition, each.weight, each.required);
  };
  return parts(a) == parts(b) && a.members == b.members;
}

bool SayTheSame(const GroupSpec& a, const GroupSpec& b,
                const ResponseSpec& spec) {
  const auto flags = [](const GroupSpec& each) {
    return std::tuple(each.permitrepeats, each.sequential, each.norepeat);
  };
  const auto entry = [&](const EntrySpec& each) {
    return std::tuple(each.type, std::string_view(each.text.text), each.weight,
                      each.displayfirst, each.displaylast,
                      PartsOf(spec.deliveries[each.delivery]));
  };
  return flags(a) == flags(b) &&
         std::ranges::equal(a.entries, b.entries, {}, entry, entry);
}

bool SayTheSame(const RuleSpec& a, const RuleSpec& b,
                const ResponseSpec& spec) {
  const auto flags = [](const RuleSpec& each) {
    const Audience& to = each.audience;
    return std::tuple(to.speaker, to.world, to.squad, to.enemy, each.bonus,
                      each.forceweight, each.matchonce, each.odds);
  };
  const auto context = [](const ContextSpec& each) {
    return std::tuple(ToLower(each.key.text), each.op, each.value, each.source,
                      each.duration);
  };
  return EqualsIgnoringCase(a.name.text, b.name.text) && flags(a) == flags(b) &&
         a.groups == b.groups &&
         std::ranges::equal(a.contexts, b.contexts, {}, context, context) &&
         std::ranges::equal(
             a.criteria, b.criteria, [&](uint32_t x, uint32_t y) {
               return x == y || SayTheSame(spec.criteria[x], spec.criteria[y]);
             });
}

}  // namespace wits
