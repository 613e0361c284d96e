// Explanations as a terminal shows them.

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

#include "core/explain/explanation.h"

namespace wits {
namespace {

constexpr size_t kCandidatesShown = 4;

class Page {
 public:
  template <typename... Parts>
  void Add(int depth, const Parts&... parts) {
    text_ += Cat(std::string(2 * static_cast<size_t>(depth), ' '),
                 OneLine(Cat(parts...)), "\n");
  }
  std::string Finish() && { return std::move(text_); }

 private:
  std::string text_;
};

std::string NameOf(const FactValue& fact, EntityId self) {
  if (fact.id == 0) return Cat("world.", fact.name);
  return fact.id == self ? fact.name : Cat(fact.name, " of ", fact.id);
}

std::string Percent(float share) {
  return Cat(FormatNumber(static_cast<float>(std::round(share * 1e4) / 100)),
             "%");
}

const char* Mark(bool holds) { return holds ? "yes  " : "no   "; }

std::string InBrackets(const std::vector<FactValue>& reads, EntityId self) {
  std::string text;
  for (const FactValue& fact : reads) {
    text += Cat(text.empty() ? "   (" : ", ", NameOf(fact, self), " = ",
                ToText(fact.value));
  }
  return text.empty() ? text : text + ")";
}

void AddGate(const GateTrace& gate, EntityId self, int depth, Page& page) {
  page.Add(depth, Mark(gate.holds), gate.kind, " ", gate.text,
           InBrackets(gate.reads, self), gate.verdict.empty() ? "" : "   ",
           gate.verdict);
}

void AddShortage(const ShortageTrace& shortage, int depth, Page& page) {
  for (const auto& [id, reason] : shortage.declined)
    page.Add(depth, "role ", shortage.role, ": ", id, " ", reason);
  if (shortage.left_out > 0)
    page.Add(depth, "and ", shortage.left_out, " more declined");
}

void AddCandidate(const CandidateTrace& candidate, bool scored, EntityId self,
                  int depth, Page& page) {
  for (const GateTrace& gate : candidate.gates)
    AddGate(gate, self, depth, page);
  for (const auto& [kind, text, value, reads] : candidate.amounts)
    page.Add(depth, kind, " ", text, " = ", value, InBrackets(reads, self));
  for (const auto& [text, input, output, range] : candidate.considerations) {
    page.Add(depth, text, " = ", input ? Cat(*input) : "unknown",
             range ? Cat(" in [", (*range)[0], ", ", (*range)[1], "]") : "",
             " -> ", output);
  }
  if (scored) page.Add(depth, "score ", candidate.score);
  if (!candidate.holders.empty())
    page.Add(depth, "held by ", absl::StrJoin(candidate.holders, ", "));
  if (candidate.shortage) AddShortage(*candidate.shortage, depth, page);
}

void AddStep(const StepTrace& step, EntityId self, Page& page) {
  page.Add(0, "Step ", step.number, " of ", step.count, ": ", step.job,
           AimText(step.target, step.at),
           step.seconds_left ? Cat(", for at most another ",
                                   FormatSeconds(*step.seconds_left), " s")
                             : "");
  for (const GateTrace& gate : step.gates) AddGate(gate, self, 1, page);
}

void AddJoint(const JointTrace& joint, Page& page) {
  page.Add(0, "Joint action: ", joint.option, ", led by ", joint.leader);
  for (const JointTrace::Partner& partner : joint.partners) {
    page.Add(1, "role ", partner.role, ": ", partner.id, " does ",
             partner.option, AimText(partner.target, partner.at));
  }
}

void AddOption(const OptionTrace& option, EntityId self, Page& page) {
  page.Add(
      1, option.name, " (", kOptionKindNames[static_cast<size_t>(option.kind)],
      option.priority != 0 ? Cat(", priority ", option.priority) : "",
      option.share ? Cat(", ", Percent(*option.share), " of the draw") : "",
      "): ", option.verdict);
  const size_t shown = std::min(option.candidates.size(), kCandidatesShown);
  for (const CandidateTrace& candidate :
       std::span(option.candidates).first(shown)) {
    const std::string aim = AimText(candidate.target, candidate.at);
    if (!aim.empty()) {
      page.Add(2, "target", aim, shown > 1 ? Cat(": ", candidate.verdict) : "");
    }
    AddCandidate(candidate,
                 option.kind == OptionKind::kBehavior && !option.committed,
                 self, aim.empty() ? 2 : 3, page);
  }
  if (shown < option.candidates.size()) {
    page.Add(2, "and ", option.candidates.size() - shown, " more targets");
  }
  if (option.left_out > 0 && option.chosen)
    page.Add(2, "max_targets leaves out ", option.left_out, " more");
}

void AddQuery(const QueryTrace& query, EntityId self, Page& page) {
  page.Add(0, "Concept ", query.topic, ": ", query.verdict);
  for (const RuleTrace& rule : query.rules) {
    page.Add(1, rule.name, " (score ", rule.score, "): ", rule.verdict);
    for (const CriterionTrace& each : rule.criteria) {
      const bool seen = !std::holds_alternative<std::monostate>(each.seen);
      page.Add(2, Mark(each.matches), each.name, each.name.empty() ? "" : ": ",
               each.test, each.required ? ", required" : "",
               seen ? Cat("   (is ", ToText(each.seen), ")")
                    : InBrackets(each.reads, self),
               each.matches ? Cat("   +", each.points) : "");
    }
  }
}

}  // namespace

std::string OneLine(std::string text) {
  for (char& c : text) {
    if ((c >= 0 && c < ' ') || c == '\x7f') c = ' ';
  }
  return text;
}

std::string ToText(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value))
    return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) {
    return FormatNumber(static_cast<float>(*number));
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    // That is how an entity comes.
    const bool is_id = !text->empty() && text->find_first_not_of(
                                             "0123456789") == std::string::npos;
    return !is_id ? Quoted(*text) : *text == "0" ? "nobody" : *text;
  }
  if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    return Cat("[", absl::StrJoin(*ids, ", "), "]");
  }
  if (const auto* at = std::get_if<Position>(&value)) {
    return Cat("[", FormatNumber((*at)[0]), ", ", FormatNumber((*at)[1]), ", ",
               FormatNumber((*at)[2]), "]");
  }
  return "nothing";
}

std::string AimText(EntityId target, const std::optional<Position>& at) {
  if (at) return Cat(" at ", ToText(Value(*at)));
  return target == 0 ? "" : Cat(" ", target);
}

std::string FormatSeconds(double seconds) {
  return absl::StrFormat("%.15g", std::round(seconds * 1000) / 1000);
}

std::string ToText(const Explanation& explanation) {
  Page page;
  page.Add(0, explanation.summary);
  std::string path;
  for (const auto& [name, because] : explanation.path) {
    path += Cat(path.empty() ? "" : " -> ", name,
                because.empty() ? "" : Cat(" (", because, ")"));
  }
  if (!path.empty()) page.Add(0, "State: ", path);
  for (const GateTrace& exit : explanation.exits)
    AddGate(exit, explanation.id, 1, page);
  if (explanation.step) AddStep(*explanation.step, explanation.id, page);
  if (explanation.joint) AddJoint(*explanation.joint, page);
  if (!explanation.options.empty()) page.Add(0, "Options:");
  for (const OptionTrace& option : explanation.options)
    AddOption(option, explanation.id, page);
  for (const QueryTrace& query : explanation.queries)
    AddQuery(query, explanation.id, page);
  for (const Line& line : explanation.lines) page.Add(0, "Says: ", line.text);
  return std::move(page).Finish();
}

std::string ToText(const WhyNot& why_not) {
  Page page;
  page.Add(0, why_not.won ? "" : "Why not ", why_not.name,
           why_not.won ? " did win" : "? ", why_not.reason, ".");
  const std::string share = why_not.share ? Percent(*why_not.share) : "";
  if (const std::optional<FactValue>& change = why_not.change) {
    const bool sure = why_not.share.value_or(1) == 1;
    page.Add(0, sure ? "It wins if " : "It is eligible if ", NameOf(*change, 0),
             " is ", ToText(change->value), " instead of ", ToText(why_not.was),
             share.empty() ? "" : Cat(", and then has ", share, " of the draw"),
             ".");
  } else if (why_not.share) {
    page.Add(0, "It has ", share, " of the draw.");
  } else if (!why_not.won) {
    page.Add(0, "No change of one fact was found that lets it win.");
  }
  return std::move(page).Finish();
}

std::string ToText(const Account& account) {
  return ToText(account.explanation) +
         (account.why_not ? ToText(*account.why_not) : "");
}

}  // namespace wits
