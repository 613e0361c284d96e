#ifndef WITS_CORE_RULES_PROGRAM_H_
#define WITS_CORE_RULES_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/facts/schema.h"
#include "core/rules/criteria.h"
#include "core/rules/rule_index.h"
#include "core/rules/spec.h"

namespace wits {

// The compiled dialogue of one pack. Immutable, so sessions share it.
class ResponseProgram {
 public:
  // An `identity` is a hash of names, which a saved session refers to.
  struct Entry {
    std::string_view text;  // The program owns these two.
    std::string_view key;
    uint64_t identity = 0;
    float weight = 1;
    uint32_t delivery = 0;
    uint32_t group = kNoIndex;  // The one that a kResponse entry draws from.
    uint32_t blanks = 0;        // For the program's blanks().
    EntryType type = EntryType::kSilent;
    uint8_t odds = 100;
    int8_t turn = 0;          // -1 for displayfirst, 1 for displaylast.
    bool from_script = true;  // Then its braces mean nothing.
  };

  struct Group {
    uint32_t first_entry = 0;
    uint32_t entry_count = 0;
    bool permitrepeats = false;
    bool sequential = false;
    bool norepeat = false;
    bool from_script = true;  // Then its odds work as in the games.
    bool has_odds = false;
    bool has_blanks = false;
  };

  struct ContextWrite {
    bool operator==(const ContextWrite&) const = default;

    KeyId key = kNoIndex;
    ContextSpec::Op op = ContextSpec::Op::kSet;
    Value value;
    Seconds duration = 0;
    uint32_t source = kNoIndex;  // As in ContextSpec.
    bool takes_words = true;     // False for a fact that is no symbol.
  };

  struct Rule {
    std::string name;
    std::vector<uint32_t> groups;
    std::vector<ContextWrite> contexts;
    uint32_t name_index = 0;
    Audience audience;
    bool matchonce = false;
    uint8_t forceweight = 0;
    uint8_t odds = 100;
    bool may_stand_aside = false;
    float bonus = 0;
    std::vector<uint32_t> criteria;
    uint64_t identity = 0;
  };

  // Why a rule that matches may leave the query to the next best.
  struct Restraints {
    std::vector<CooldownSpec> cooldowns;
    Earshot earshot;
    bool has_only_blanks = false;
  };

  // The facts that mean something to dialogue itself.
  struct Keys {
    KeyId who = kNoIndex;
    KeyId name = kNoIndex;
    KeyId classname = kNoIndex;
    KeyId subject = kNoIndex;
    KeyId from = kNoIndex;
    KeyId enemy = kNoIndex;
    KeyId randomnum = kNoIndex;
  };

  ResponseProgram() = default;
  ResponseProgram(ResponseProgram&&) = default;
  ResponseProgram& operator=(ResponseProgram&&) = default;

  // Call once the facts are declared; derived ones need no type yet. Mistakes
  // go to `diagnostics`, and the program may only be run if none is an error.
  static ResponseProgram Compile(ResponseSpec spec, Schema& schema,
                                 Diagnostics& diagnostics);

  // What TickStats refers to. Rules that share a name share its index.
  const NameTable& rule_names() const { return rule_names_; }
  const NameTable& concept_names() const { return criteria_.concepts(); }

  // What `criterion(Name)` may name, and the declared facts that each reads.
  const NameTable& criterion_names() const { return criterion_names_; }
  std::vector<FactId> FactsRead(uint32_t criterion) const;
  // From an index into criterion_names() to one into criteria().
  uint32_t NamedCriterion(uint32_t name) const { return named_criteria_[name]; }

  size_t rule_count() const { return rules_.size(); }
  size_t group_count() const { return groups_.size(); }

  const SpeechSpec& speech() const { return speech_; }
  const Keys& keys() const { return keys_; }
  const Criteria& criteria() const { return criteria_; }
  // As written, for explanations.
  const CriterionSpec& criterion_spec(uint32_t criterion) const {
    return criterion_specs_[criterion];
  }
  const RuleIndex& index() const { return index_; }
  std::span<const Rule> rules() const { return rules_; }
  std::span<const Group> groups() const { return groups_; }
  const std::string& group_name(uint32_t group) const {
    return group_names_[group];
  }
  std::span<const Entry> entries() const { return entries_; }
  const Delivery& delivery(const Entry& entry) const {
    return deliveries_[entry.delivery];
  }
  std::span<const Blank> blanks(const Entry& entry) const {
    return blanks_[entry.blanks];
  }
  std::span<const Placeholder> placeholders() const { return placeholders_; }
  const Translations& translations() const { return *translations_; }
  // Of a rule that may stand aside.
  const Restraints& restraints(uint32_t rule) const {
    return restraints_.at(rule);
  }
  // Null if the pack says nothing of that concept, or `topic` is kNoIndex.
  const ConceptSpec* concept_spec(uint32_t topic) const {
    return topic < concepts_.size() ? concepts_[topic].get() : nullptr;
  }

 private:
  friend class ResponseCompiler;

  struct Declared {
    FactId entity = kNoIndex;
    FactId world = kNoIndex;
  };

  SpeechSpec speech_;
  Keys keys_;
  Criteria criteria_;
  std::vector<CriterionSpec> criterion_specs_;
  RuleIndex index_;
  std::vector<Rule> rules_;
  std::vector<Group> groups_;
  std::vector<std::string> group_names_;
  std::vector<Entry> entries_;
  // Each entry's text and then its key, so that one fetch brings both.
  std::vector<char> texts_;
  std::vector<std::vector<Blank>> blanks_ = {{}};  // Most share the first.
  std::vector<Placeholder> placeholders_;
  std::shared_ptr<const Translations> translations_ =
      std::make_shared<Translations>();
  absl::flat_hash_map<uint32_t, Restraints> restraints_;
  std::vector<std::unique_ptr<ConceptSpec>> concepts_;
  std::vector<Delivery> deliveries_;
  NameTable rule_names_;
  NameTable criterion_names_;
  std::vector<uint32_t> named_criteria_;
  std::vector<Declared> facts_by_key_;
};

// The memory fact that a rule's context is written to, or kNoIndex.
FactId MemoryFactOf(std::string_view key, const Audience& audience,
                    const Schema& schema);

}  // namespace wits

#endif  // WITS_CORE_RULES_PROGRAM_H_
