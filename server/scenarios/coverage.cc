#include "server/scenarios/coverage.h"

#include <utility>

#include "server/scenarios/vocabulary.h"

namespace wits {

Coverage::Checklist::Checklist(std::string_view kind_name, NameTable all)
    : kind(kind_name), names(std::move(all)), reached(names.size()) {}

void Coverage::Checklist::Mark(uint32_t index) {
  if (index < reached.size()) reached[index] = true;
}

Coverage::Coverage(const Pack& pack)
    : states_("states", Vocabulary(pack).states),
      options_("options", pack.npcs().options.names()),
      rules_("rules", pack.responses().rule_names()) {}

void Coverage::Add(const Decisions& decisions, const TickStats& stats) {
  // Entering a state always gives an order.
  for (const Order& order : decisions.orders)
    states_.Mark(states_.names.Find(order.state));
  for (const uint32_t option : stats.option_starts) options_.Mark(option);
  for (const uint32_t rule : stats.rule_hits) rules_.Mark(rule);
}

std::vector<Coverage::Gap> Coverage::Gaps() const {
  std::vector<Gap> gaps;
  for (const Checklist* list : {&states_, &options_, &rules_}) {
    Gap gap{list->kind, list->names.size()};
    for (uint32_t i = 0; i < list->names.size(); ++i) {
      if (!list->reached[i]) gap.unreached.push_back(list->names[i]);
    }
    if (!gap.unreached.empty()) gaps.push_back(std::move(gap));
  }
  return gaps;
}

}  // namespace wits
