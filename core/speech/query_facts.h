#ifndef WITS_CORE_SPEECH_QUERY_FACTS_H_
#define WITS_CORE_SPEECH_QUERY_FACTS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/facts/fact_table.h"
#include "core/rules/criteria.h"
#include "core/rules/program.h"
#include "core/rules/rule_search.h"
#include "core/speech/context_store.h"
#include "core/speech/follow_up_queue.h"
#include "wits/messages.h"

namespace wits {

// Whom an expression in a rule is about.
struct Occasion {
  Row speaker = kNobody;
  Row target = kNobody;
  const Event& event;  // What the speaker is asked to answer.
};

// Evaluates the expressions of rules written in YAML.
class RuleConditions {
 public:
  virtual ~RuleConditions() = default;
  // May call Dialogue::Matches.
  virtual bool Holds(uint32_t condition, const Occasion& occasion) = 0;
  // Whether a source turned out to be more than a word.
  virtual bool HasValue(uint32_t source) const = 0;
  // Of one that has. Null if it is unknown.
  virtual Value ValueOf(uint32_t source, const Occasion& occasion) = 0;
  // The same, as a line shows it. Empty if it is unknown.
  virtual std::string TextOf(uint32_t source, const Occasion& occasion) = 0;
  // Whom the entity's order is aimed at.
  virtual Row TargetOf(Row row) const = 0;
  // Whether any of them may read `fact` of someone other than the speaker.
  virtual bool ReadsOfOthers(FactId fact) = 0;
};

// What entities are called, and their own facts, as scripts see them.
class EntityFacts {
 public:
  // The arguments must outlive the view.
  EntityFacts(const ResponseProgram& program, const FactTable& facts,
              const ContextStore& contexts)
      : keys_(program.keys()), facts_(facts), contexts_(contexts) {}

  // A fact of one row, declared or not.
  ScriptValue Fact(Row row, KeyId key) const;
  // Its context, else its fact.
  ScriptValue Own(Row row, KeyId key) const;
  // Its `classname`, else its archetype.
  ScriptValue ClassOf(Row row) const;
  // Its `who`, else its `name`, else its class.
  ScriptValue NameOf(Row row) const;

  const FactTable& facts() const { return facts_; }
  const ContextStore& contexts() const { return contexts_; }

 private:
  const ResponseProgram::Keys& keys_;
  const FactTable& facts_;
  const ContextStore& contexts_;
};

// A concept that someone is asked to speak.
struct Question {
  std::string_view topic;  // Empty if only a criterion is being tested.
  std::span<const NamedValue> facts;
  const Event* event = nullptr;  // If the game asked.
  Row from = kNobody;            // If a follow-up did.
  Row target = kNobody;          // If an order's `say` did.
  Thread thread;                 // If a follow-up did.
  Seconds waited = 0;
};

// The facts of one query in a session: the question's, then contexts, then the
// speaker's, then the world's.
class QueryFacts final : public QuerySource {
 public:
  // The arguments must outlive the view.
  QueryFacts(const ResponseProgram& program, const EntityFacts& entities,
             RuleConditions& conditions)
      : program_(program), entities_(entities), conditions_(conditions) {}

  // What `question` refers to must last while the view is used.
  void Pose(const Question& question);
  void SetSpeaker(Row speaker, int randomnum) {
    speaker_ = speaker;
    randomnum_ = randomnum;
    ++serial_;
  }

  const Question& question() const { return question_; }
  Row speaker() const { return speaker_; }
  // Differs for each question and speaker.
  uint64_t serial() const { return serial_; }
  // The concept's index in the program, or kNoIndex.
  uint32_t topic() const { return topic_ == kNoConcept ? kNoIndex : topic_; }

  Code Answer(ProbeId id, const Probe& probe) override;

  ScriptValue Find(KeyId key, KeyId world_key = kNoIndex) const;
  // The entity that a fact holds, or whose id it is; else kNobody.
  Row EntityIn(KeyId key) const;
  // What a ContextSpec::source gives for this query.
  Value ValueOf(uint32_t source) {
    return conditions_.ValueOf(source, AsOccasion());
  }
  // The question, as expressions see it.
  Occasion AsOccasion() { return {speaker_, question_.target, AsEvent()}; }

 private:
  const Event& AsEvent();
  const Value* Given(KeyId key) const;
  bool HoldsEntity(KeyId key) const;

  const ResponseProgram& program_;
  const EntityFacts& entities_;
  RuleConditions& conditions_;
  Question question_;
  Code topic_ = kNoConcept;
  std::vector<std::pair<KeyId, const Value*>> given_;
  Row speaker_ = kNobody;
  int randomnum_ = 0;
  uint64_t serial_ = 0;
  Event stand_in_;  // For conditions, if the question is no event.
  bool stand_in_ready_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_QUERY_FACTS_H_
