#ifndef WITS_CORE_SPEECH_DIALOGUE_H_
#define WITS_CORE_SPEECH_DIALOGUE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"

#include "core/base/archive.h"
#include "core/base/clock.h"
#include "core/base/notices.h"
#include "core/base/recycler.h"
#include "core/base/tick_stats.h"
#include "core/facts/fact_table.h"
#include "core/facts/say.h"
#include "core/facts/tick.h"
#include "core/rules/program.h"
#include "core/rules/rule_search.h"
#include "core/speech/context_store.h"
#include "core/speech/conversations.h"
#include "core/speech/cooldowns.h"
#include "core/speech/follow_up_queue.h"
#include "core/speech/group_writes.h"
#include "core/speech/line_filler.h"
#include "core/speech/line_picker.h"
#include "core/speech/listeners.h"
#include "core/speech/query_facts.h"
#include "core/speech/reasons.h"
#include "core/speech/rule_gate.h"
#include "core/speech/speakers.h"
#include "core/speech/waiting_list.h"
#include "wits/messages.h"

namespace wits {

// Is shown what one entity is asked.
class QueryWatcher {
 public:
  virtual ~QueryWatcher() = default;
  virtual EntityId watched() const = 0;
  // No rule was tried for the question in `view`.
  virtual void OnBlocked(QueryFacts& view, const Obstacle& obstacle) = 0;
  // `winner` was drawn from `tied`, and is kNoIndex if no rule matches.
  virtual void OnSearched(QueryFacts& view, std::span<const uint8_t> retired,
                          RuleGate& gate, std::span<const uint32_t> tied,
                          uint32_t winner) = 0;
  // What came of the winner of its last search, unless another listener's won.
  // `cuts` is the line that its own has cut, or zero.
  virtual void OnPlayed(QueryReason reason, uint32_t cuts) = 0;
};

// Who says what in one session, and all that is remembered of it.
class Dialogue {
 public:
  // Once a tick's follow-ups have asked this many listeners, the rest wait.
  static constexpr size_t kListenersPerTick = 8192;

  // The arguments must outlive the dialogue. Once a tick's lines have more
  // than `most_bytes` of text nobody else speaks, and `bytes` shows it.
  Dialogue(const ResponseProgram& program, const Clock& clock, FactTable& facts,
           Notices& notices, RuleConditions& conditions,
           size_t most_bytes = SIZE_MAX);
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;

  // Changes the text and audio of lines, and no decision. It is not saved.
  void SetLanguage(std::string_view language) { filler_.SetLanguage(language); }

  // Call once the tick's facts are in, before any are derived. Forgets removed
  // entities and expired contexts, and takes the game's contexts and its
  // reports of lines. A speaker's death fails its line.
  void Apply(const Tick& tick);

  // Answers `events`, then `says`, which are sorted by id, then the follow-ups
  // that are due. A concept that has waited goes before those that do not
  // outrank it. Replaces `lines`, and appends to `stats` one entry for each
  // query and each rule hit.
  void Speak(std::span<const Event> events, std::span<const Say> says,
             std::vector<Line>& lines, TickStats& stats);
  // In place of that, for a tick whose lines the game has `heard` from another
  // replica: goes on as if just those had been chosen, under their numbers.
  void Repeat(std::span<const Event> events, std::span<const Say> says,
              std::span<const Line> heard, std::vector<Line>& lines,
              TickStats& stats);

  struct Ranking {
    float score = 0;                  // Zero if no rule matches.
    std::span<const uint32_t> rules;  // Valid until the next query.
  };
  // The rules that tie for an event of a known entity. Plays none of them.
  Ranking Rank(const Event& event);

  // `criterion` is an index into the program's criterion_names().
  bool Matches(uint32_t criterion, Row speaker);

  // For the calls to Speak that follow. May be null.
  void set_watcher(QueryWatcher* watcher) { watcher_ = watcher; }

  // `entities` are the rows of all of them, by id.
  void Save(std::span<const Row> entities, ArchiveWriter& out) const;
  // Into a new dialogue, after the facts have been loaded. What no longer has
  // its name in the program is kept for a later pack, and counted as a loss.
  void Load(CheckpointReader& in);

  // An estimate of the memory in use.
  size_t bytes() const;

 private:
  // The rule that a speaker would play for the question in view.
  struct Bid {
    Row speaker;
    Random random;
    float score = 0;
    uint32_t rule = kNoIndex;
    int randomnum = 0;
  };

  void Take(const Report& report);
  void BeginSpeaking(std::vector<Line>& lines, TickStats& stats);

  // In dialogue_turns.cc: whether it is a speaker's turn for the question in
  // view.
  const ConceptSpec* Concept() const {
    return program_.concept_spec(view_.topic());
  }
  float Priority() const;
  bool Outranks(float priority) const;
  Obstacle ObstacleOf(Row speaker) const;
  Obstacle BusinessOf(Row speaker) const;
  void Show(Row speaker, const Obstacle& obstacle);
  // Whether the question now waits for its speaker.
  bool Holds(Row speaker, Obstacle& obstacle);
  void Pose(const WaitingConcept& waiting);
  Obstacle ObstacleOf(Row speaker, const WaitingConcept& waiting) const;
  // Whether it waits no longer.
  bool Retry(Row speaker, WaitingConcept& waiting);
  void DropWhatCoolsDown();
  void StartCooldowns(Bid& bid);
  // Returns what the follow-up of its latest line is asked in.
  Thread NoteTurn(const Bid& bid, const Delivery& delivery);

  // These ask the question that is in view.
  bool IsWatched(Row speaker) const {
    return watcher_ != nullptr &&
           watcher_->watched() == facts_.roster().id(speaker);
  }
  Bid BidOf(Row speaker, RuleFilter* filter);
  void Raise(Row speaker, const Question& question);
  void Ask(Row speaker);
  void AskBestOf(std::span<const Row> speakers);
  QueryOutcome Play(Bid bid);
  void Deliver(Bid& bid, const ResponseProgram::Entry& entry);
  void Record(Row speaker, QueryOutcome outcome);
  void Record(Row speaker, const Obstacle& obstacle);

  // False unless `line` answers a concept that has waited.
  bool RepeatWaiting(const Line& line);
  void RepeatLine(const Line& line);
  uint32_t RuleOf(const Line& line);

  // Returns the number of the line that it was speaking, or zero.
  uint32_t CutLine(Row speaker);
  void AddLine(Bid& bid, const ResponseProgram::Entry& entry);
  void QueueFollowUp(Bid& bid, const Delivery& delivery, const Thread& thread);
  // With its computed facts as they are for the query in view.
  std::shared_ptr<const FollowUpSpec> Computed(const FollowUpSpec& spec);

  void WriteContexts(const ResponseProgram::Rule& rule, Row speaker);
  // With the values that they have for the query in view, all read before any
  // is written.
  std::span<const ResponseProgram::ContextWrite> Resolve(
      std::span<const ResponseProgram::ContextWrite> writes);
  bool MeansItsWord(const ResponseProgram::ContextWrite& write) const;
  void WriteToGroup(GroupId group, const ResponseProgram::ContextWrite& write);
  // Whether a query may read this context of someone other than its speaker.
  bool IsReadOfOthers(KeyId key);

  void RunFollowUps();
  bool WaitsForItsLine(const FollowUp& follow_up);
  // Poses it, and lists those whom it asks. Valid until the next call.
  std::span<const Row> Address(const FollowUp& follow_up);
  bool WaitsForListener(const FollowUp& follow_up,
                        std::span<const Row> listeners);
  void Run(const FollowUp& follow_up, std::span<const Row> listeners);
  // The entity that a fact of the query in view holds or names.
  Addressee AddresseeIn(KeyId key) const;
  Row Find(const Addressee& addressee);

  const ResponseProgram& program_;
  const Clock& clock_;
  const FactTable& facts_;
  Notices& notices_;
  RuleConditions& conditions_;
  const size_t most_bytes_;

  ContextStore contexts_;
  GroupWrites group_writes_;
  Speakers speakers_;
  FollowUpQueue follow_ups_;
  Cooldowns cooldowns_;
  Conversations conversations_;
  WaitingList waiting_;

  EntityFacts entities_;
  Listeners listeners_;
  QueryFacts view_;
  LineFiller filler_;
  LinePicker picker_;
  RuleGate gate_;
  RuleSearch search_;
  // For Matches, which a rule's condition may call in the middle of a search.
  QueryFacts inner_view_;
  RuleSearch inner_search_;
  bool searching_ = false;
  std::vector<uint32_t> rules_by_name_;  // Empty until Repeat needs it.

  // Only used within Speak.
  QueryWatcher* watcher_ = nullptr;
  std::vector<Line>* lines_ = nullptr;
  TickStats* stats_ = nullptr;
  Recycler<Line> spare_lines_;
  size_t text_bytes_ = 0;
  std::vector<uint32_t> due_;
  Row addressed_ = kNobody;
  std::vector<ResponseProgram::ContextWrite> resolved_;
  // Who has answered a follow-up, and on which concept.
  absl::flat_hash_set<std::pair<Row, uint64_t>> answered_;
};

}  // namespace wits

#endif  // WITS_CORE_SPEECH_DIALOGUE_H_
