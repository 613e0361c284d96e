#include "core/explain/summary.h"

#include <algorithm>
#include <iterator>
#include <string>

#include "core/base/text.h"
#include "core/explain/expr_tracer.h"

namespace wits {
namespace {

std::string Deed(const Explanation& explanation) {
  if (const std::optional<Order>& order = explanation.order) {
    if (order->job.empty()) return "is ordered to stop";
    return Cat("is ordered to ", order->job, AimText(order->target, order->at),
               order->modifier.empty() ? "" : Cat(" and ", order->modifier),
               order->option.empty() || order->option == order->job
                   ? ""
                   : Cat(" by ", order->option));
  }
  const std::vector<OptionTrace>& options = explanation.options;
  if (!options.empty() && options[0].chosen)
    return Cat("carries on with ", options[0].name);
  if (!explanation.path.empty())
    return Cat("carries on in ", explanation.path.back().name);
  return options.empty() ? "takes no orders" : "has no eligible option";
}

std::string Circumstances(const Explanation& explanation) {
  constexpr size_t kMostNamed = 4;
  std::string text;
  if (const auto& step = explanation.step; step && step->count > 1)
    text = Cat(", in step ", step->number, " of ", step->count);
  const std::optional<JointTrace>& joint = explanation.joint;
  if (!joint) return text;
  if (joint->leader != explanation.id)
    return Cat(text, ", as a partner of ", joint->leader);
  if (joint->partners.size() > kMostNamed)
    return Cat(text, ", with ", joint->partners.size(), " partners");
  for (size_t i = 0; i < joint->partners.size(); ++i)
    text += Cat(i == 0 ? ", with " : " and ", joint->partners[i].id);
  return text;
}

}  // namespace

void Summarise(const FactTable& facts, const Decisions& decisions,
               Explanation& explanation) {
  const EntityId id = explanation.id;
  const Row row = facts.roster().Find(id);
  explanation.time = decisions.time;
  explanation.exists = row != kNobody;
  if (!explanation.exists) {
    explanation.summary = Cat("There is no entity ", id, ".");
    return;
  }
  explanation.archetype = facts.roster().archetype_name(row);
  const auto order = std::ranges::find(decisions.orders, id, &Order::id);
  if (order != decisions.orders.end()) explanation.order = *order;
  std::ranges::copy_if(decisions.lines, std::back_inserter(explanation.lines),
                       [&](const Line& line) { return line.id == id; });
  std::string deed = Deed(explanation) + Circumstances(explanation);
  if (!facts.IsAlive(row)) {
    deed = "is not alive";
    AddLever({{id, "alive", false}, {true}}, explanation.levers);
  } else if (facts.Get(row, kPaused) > 0) {
    deed = "is paused";
    AddLever({{id, "paused", true}, {false}}, explanation.levers);
  }
  explanation.summary =
      Cat("At ", FormatSeconds(decisions.time), " s, ",
          explanation.archetype.empty() ? "entity" : explanation.archetype, " ",
          id, " ", deed, ".");
}

}  // namespace wits
