#include "core/rules/program.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"

#include "core/base/hash.h"
#include "core/base/text.h"

namespace wits {

class ResponseCompiler {
 public:
  ResponseCompiler(ResponseSpec spec, Schema& schema, Diagnostics& diagnostics)
      : spec_(std::move(spec)), schema_(schema), diagnostics_(diagnostics) {}

  ResponseProgram Compile() && {
    out_.criteria_ = Criteria::Compile(spec_, schema_, diagnostics_);
    if (!spec_.criteria.empty()) AddKeys();
    NameCriteria();
    out_.index_ =
        RuleIndex::Build(spec_.rules, RulesThatCompete(), out_.criteria_);
    AddGroups();
    BreakCycles();
    for (const RuleSpec& rule : spec_.rules) {
      if (!rule.from_script) CheckMemories(rule);
    }
    out_.rules_.reserve(spec_.rules.size());
    for (RuleSpec& rule : spec_.rules) AddRule(rule);
    ListFactsByKey();
    for (ConceptSpec& each : spec_.concepts) AddConcept(each);
    out_.placeholders_ = std::move(spec_.placeholders);
    if (spec_.translations) out_.translations_ = std::move(spec_.translations);
    out_.criterion_specs_ = std::move(spec_.criteria);
    out_.deliveries_ = std::move(spec_.deliveries);
    out_.speech_ = std::move(spec_.speech);
    return std::move(out_);
  }

 private:
  using Entry = ResponseProgram::Entry;
  using GroupsByName =
      absl::flat_hash_map<std::string_view, uint32_t, HashOfName, SameName>;

  void AddKeys() {
    const auto key = [&](const char* name) {
      return schema_.AddScriptKey(name);
    };
    out_.keys_ = {key("who"),  key("name"),  key("classname"), key("subject"),
                  key("from"), key("enemy"), key("randomnum")};
  }

  void NameCriteria() {
    for (uint32_t i = 0; i < spec_.criteria.size(); ++i) {
      const Word& name = spec_.criteria[i].name;
      if (!name) continue;
      out_.criterion_names_.Intern(name.text);
      out_.named_criteria_.resize(out_.criterion_names_.size(), i);
    }
  }

  std::vector<uint32_t> RulesThatCompete() {
    std::vector<uint32_t> included;
    for (uint32_t i = 0; i < spec_.rules.size(); ++i) {
      const RuleSpec& rule = spec_.rules[i];
      if (std::ranges::none_of(rule.criteria, [&](uint32_t criterion) {
            return out_.criteria_.reach(criterion).reads_concept;
          })) {
        if (!spec_.speech.conceptless_rules) continue;
        diagnostics_.Warning(
            rule.name.pos,
            Cat("rule ", Quoted(rule.name.text),
                " has no concept, so it can win any; to turn such rules off, "
                "set speech.conceptless_rules to false"),
            {"conceptless", rule.name.text});
      }
      included.push_back(i);
    }
    return included;
  }

  // Tells apart things that have the same name by their order.
  uint64_t Identify(uint64_t name) { return Mix(name, occurrences_[name]++); }

  void AddGroups() {
    GroupsByName by_name;
    by_name.reserve(spec_.groups.size());
    size_t bytes = 0;
    size_t entries = 0;
    for (uint32_t i = 0; i < spec_.groups.size(); ++i) {
      by_name.try_emplace(spec_.groups[i].name.text, i);
      entries += spec_.groups[i].entries.size();
      for (const EntrySpec& entry : spec_.groups[i].entries) {
        bytes += entry.text.text.size() + entry.key.text.size();
      }
    }
    out_.texts_.reserve(bytes);
    out_.entries_.reserve(entries);
    occurrences_.reserve(spec_.groups.size() + spec_.rules.size());
    for (GroupSpec& group : spec_.groups) {
      out_.groups_.push_back({static_cast<uint32_t>(out_.entries_.size()),
                              static_cast<uint32_t>(group.entries.size()),
                              group.permitrepeats, group.sequential,
                              group.norepeat, group.from_script});
      const uint64_t name = Identify(HashIgnoringCase(group.name.text));
      // Only its own entries can be alike, and a small map is quick.
      repeats_.clear();
      for (EntrySpec& entry : group.entries) AddEntry(entry, name, by_name);
    }
    out_.group_names_.reserve(spec_.groups.size());
    for (GroupSpec& group : spec_.groups) {
      out_.group_names_.push_back(std::move(group.name.text));
    }
  }

  // There must be room for it, so that nothing moves.
  std::string_view Keep(std::string_view text) {
    out_.texts_.insert(out_.texts_.end(), text.begin(), text.end());
    return {out_.texts_.data() + out_.texts_.size() - text.size(), text.size()};
  }

  void AddEntry(EntrySpec& spec, uint64_t group_identity,
                const GroupsByName& groups) {
    Entry& entry = out_.entries_.emplace_back(Entry{
        .text = Keep(spec.text.text),
        .key = Keep(spec.key.text),
        .weight = spec.weight,
        .delivery = spec.delivery,
        .type = spec.type,
        .odds = static_cast<uint8_t>(spec_.deliveries[spec.delivery].odds),
        .turn = static_cast<int8_t>(spec.displayfirst ? -1 : spec.displaylast),
        .from_script = out_.groups_.back().from_script,
    });
    if (!spec.blanks.empty()) {
      out_.groups_.back().has_blanks = true;
      entry.blanks = static_cast<uint32_t>(out_.blanks_.size());
      out_.blanks_.push_back(std::move(spec.blanks));
    }
    out_.groups_.back().has_odds |= entry.odds < 100;
    const uint64_t text = Mix(group_identity, Hash(entry.text));
    entry.identity = Mix(text, repeats_[text]++);
    if (entry.type != EntryType::kResponse) return;
    if (const auto found = groups.find(entry.text); found != groups.end()) {
      entry.group = found->second;
    } else {
      Silence(entry, spec.text.pos, "is unknown");
    }
  }

  void Silence(Entry& entry, SourcePos pos, std::string_view reason) {
    diagnostics_.Warning(pos,
                         Cat("response ", Quoted(entry.text), " ", reason,
                             ", so this entry says nothing"),
                         {"silent-entry", std::string(entry.text)});
    entry.type = EntryType::kSilent;
    entry.group = kNoIndex;
  }

  // A depth-first walk with a stack of its own, as chains may be long.
  void BreakCycles() {
    enum State : uint8_t { kNew, kOpen, kDone };
    std::vector<State> states(out_.groups_.size(), kNew);
    std::vector<std::pair<uint32_t, uint32_t>> path;  // Group, next entry.
    const auto enter = [&](uint32_t group) {
      if (states[group] != kNew) return;
      states[group] = kOpen;
      path.emplace_back(group, 0);
    };
    for (uint32_t start = 0; start < states.size(); ++start) {
      for (enter(start); !path.empty();) {
        const auto [group, at] = path.back();
        if (path.back().second++ == out_.groups_[group].entry_count) {
          states[group] = kDone;
          path.pop_back();
          continue;
        }
        Entry& entry = out_.entries_[out_.groups_[group].first_entry + at];
        if (entry.group == kNoIndex) continue;
        if (states[entry.group] == kOpen) {
          Silence(entry, spec_.groups[group].entries[at].text.pos,
                  "leads back to itself");
        } else {
          enter(entry.group);
        }
      }
    }
  }

  // In YAML, remembering what nothing can read is taken for a misspelling.
  void CheckMemories(const RuleSpec& rule) {
    const Scope scope = rule.audience.world ? Scope::kWorld : Scope::kEntity;
    for (const ContextSpec& context : rule.contexts) {
      const Word& key = context.key;
      if (MemoryFactOf(key.text, rule.audience, schema_) != kNoIndex) continue;
      const FactId fact = schema_.Find(scope, key.text);
      if (schema_.IsScriptKey(schema_.keys().Find(key.text))) continue;
      diagnostics_.Error(
          key.pos,
          Cat("nothing can read ", Quoted(key.text), "; declare it under '",
              scope == Scope::kWorld ? "world" : "facts",
              "' with 'memory: true'",
              fact != kNoIndex
                  ? ""
                  : diagnostics_.Suggest(key.text, schema_.FactNames(scope))));
    }
  }

  void AddRule(RuleSpec& spec) {
    ResponseProgram::Rule& rule = out_.rules_.emplace_back();
    rule = {.name = std::move(spec.name.text),
            .groups = std::move(spec.groups),
            .audience = spec.audience,
            .matchonce = spec.matchonce,
            .forceweight = spec.forceweight,
            .odds = spec.odds,
            .may_stand_aside = spec.may_stand_aside(),
            .bonus = spec.bonus,
            .criteria = std::move(spec.criteria)};
    if (rule.may_stand_aside) {
      out_.restraints_[out_.rules_.size() - 1] = {
          std::move(spec.cooldowns), spec.earshot, spec.has_only_blanks};
    }
    rule.name_index = out_.rule_names_.Intern(rule.name);
    rule.identity = Identify(~HashIgnoringCase(rule.name));
    rule.contexts.reserve(spec.contexts.size());
    for (ContextSpec& context : spec.contexts) {
      const FactId fact =
          MemoryFactOf(context.key.text, spec.audience, schema_);
      rule.contexts.push_back(
          {schema_.AddScriptKey(context.key.text), context.op,
           std::move(context.value), context.duration, context.source,
           fact == kNoIndex || schema_.fact(fact).type == FactType::kSymbol});
    }
  }

  void AddConcept(ConceptSpec& spec) {
    out_.concepts_.resize(out_.concept_names().size());
    auto& kept = out_.concepts_[out_.concept_names().Find(spec.name.text)];
    if (kept != nullptr && !spec.priority) spec.priority = kept->priority;
    kept = std::make_unique<ConceptSpec>(std::move(spec));
  }

  void ListFactsByKey() {
    out_.facts_by_key_.resize(schema_.keys().size());
    for (KeyId key = 0; key < schema_.keys().size(); ++key) {
      out_.facts_by_key_[key] = {schema_.Find(Scope::kEntity, key),
                                 schema_.Find(Scope::kWorld, key)};
    }
  }

  ResponseSpec spec_;
  Schema& schema_;
  Diagnostics& diagnostics_;
  ResponseProgram out_;
  absl::flat_hash_map<uint64_t, uint64_t> occurrences_;
  absl::flat_hash_map<uint64_t, uint64_t> repeats_;  // Within one group.
};

ResponseProgram ResponseProgram::Compile(ResponseSpec spec, Schema& schema,
                                         Diagnostics& diagnostics) {
  return ResponseCompiler(std::move(spec), schema, diagnostics).Compile();
}

FactId MemoryFactOf(std::string_view key, const Audience& audience,
                    const Schema& schema) {
  const FactId fact =
      schema.Find(audience.world ? Scope::kWorld : Scope::kEntity, key);
  const bool is_memory =
      fact != kNoIndex && schema.fact(fact).writer == Writer::kMemory;
  return is_memory ? fact : kNoIndex;
}

std::vector<FactId> ResponseProgram::FactsRead(uint32_t criterion) const {
  std::vector<FactId> facts;
  for (const Probe& probe : criteria_.FactProbes(NamedCriterion(criterion))) {
    facts.push_back(facts_by_key_[probe.key].entity);
    facts.push_back(facts_by_key_[probe.key].world);
    if (probe.world_key != kNoIndex) {
      facts.push_back(facts_by_key_[probe.world_key].world);
    }
  }
  std::erase(facts, kNoIndex);
  std::ranges::sort(facts);
  facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
  return facts;
}

}  // namespace wits
