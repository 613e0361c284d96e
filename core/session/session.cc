#include "core/session/session.h"

#include <utility>
#include <vector>

#include "core/base/exact_math.h"
#include "core/base/losses.h"
#include "core/base/text.h"
#include "core/brain/director.h"
#include "core/entry/spawner.h"
#include "core/explain/choice_tracer.h"
#include "core/explain/query_tracer.h"
#include "core/explain/summary.h"
#include "core/expr/deriver.h"
#include "core/facts/fact_archive.h"
#include "core/facts/tick_applier.h"
#include "core/pack/pack.h"
#include "core/session/checkpoint.h"
#include "core/session/rule_expressions.h"
#include "core/session/timekeeper.h"
#include "core/speech/dialogue.h"

namespace wits {

// The features' memories, which refer to one another and so cannot move. It is
// also how expressions reach dialogue, as neither knows the other.
class Session::Features final : CriterionTester {
 public:
  Features(std::shared_ptr<const Pack> pack, uint64_t seed,
           const Limits& limits)
      : pack_(std::move(pack)), limits_(limits), timekeeper_(seed) {}

  absl::Status AddNames(std::span<const std::string> names) {
    return applier_.AddNames(names);
  }

  void SetLanguage(std::string_view language) {
    dialogue_.SetLanguage(language);
  }

  absl::Status Step(const Tick& tick, Decisions& decisions) {
    const FixedFloatMode mode;
    Begin(tick.time, decisions);
    if (auto status = Apply(tick); !status.ok()) return status;
    deriver_.Derive();
    const Decisions* const heard = tick.heard ? &*tick.heard : nullptr;
    Spawn(heard, decisions.spawns);
    const std::span<const Say> says = director_.Decide(
        tick.reports, heard, notices_, decisions.orders, stats_);
    if (auto status = sets_.work().status(); !status.ok()) return status;
    if (heard == nullptr) {
      dialogue_.Speak(tick.events, says, decisions.lines, stats_);
    } else {
      dialogue_.Repeat(tick.events, says, heard->lines, decisions.lines,
                       stats_);
      decisions.orders = heard->orders;
      decisions.lines = heard->lines;
      decisions.spawns = heard->spawns;
    }
    notices_.Drain(decisions.notices, stats_.notices);
    facts_.SweepSymbols();
    facts_.mutable_roster().ForgetOldGroups(clock_.tick);
    if (auto status = sets_.work().status(); !status.ok()) return status;
    if (auto status = spawner_.CheckRoom(); !status.ok()) return status;
    return CheckSize();
  }

  absl::Status Step(const Tick& tick, Decisions& decisions,
                    const Inquiry& inquiry, Explanation& explanation) {
    explanation = {.id = inquiry.id};
    ExprTracer expressions(pack_->expressions(), batch_.scene());
    ChoiceTracer choices(pack_->npcs(), expressions, inquiry, explanation);
    QueryTracer queries(pack_->responses(), pack_->rule_conditions(),
                        expressions, inquiry, explanation);
    director_.set_watcher(&choices);
    dialogue_.set_watcher(&queries);
    absl::Status status = Step(tick, decisions);
    director_.set_watcher(nullptr);
    dialogue_.set_watcher(nullptr);
    if (!status.ok()) return status;
    const FixedFloatMode mode;
    choices.AfterTick();
    Summarise(facts_, decisions, explanation);
    return status;
  }

  std::vector<EntitySummary> View() const {
    const Roster& roster = facts_.roster();
    std::vector<EntitySummary> entities;
    for (const Row row : roster.RowsById()) {
      entities.push_back(
          {roster.id(row), std::string(roster.archetype_name(row)),
           std::string(roster.group_name(row)), PositionOf(facts_, row),
           facts_.IsAlive(row), std::string(director_.StateName(row)),
           std::string(director_.OptionName(row)),
           roster.id(director_.TargetOf(row)), director_.PlaceOf(row),
           roster.id(director_.LeaderOf(row))});
    }
    return entities;
  }

  Value FactOf(EntityId id, std::string_view name) const {
    const Row row = id == 0 ? kWorldRow : facts_.roster().Find(id);
    const FactId fact = pack_->schema().Find(ScopeOf(row), name);
    if (row == kNobody || fact == kNoIndex) return {};
    const FactType type = pack_->schema().fact(fact).type;
    return type == FactType::kEntities || type == FactType::kPosition
               ? facts_.GetValue(row, fact)
               : batch_.ToValue(facts_.Get(row, fact), type);
  }

  const TickStats& stats() const { return stats_; }

  void Save(ArchiveWriter& out) const {
    const FixedFloatMode mode;
    constexpr size_t kUsualEntityBytes = 256;
    out.Reserve(kUsualEntityBytes * facts_.roster().entity_count());
    timekeeper_.Save(out);
    const std::vector<Row> entities = facts_.roster().RowsById();
    SaveFacts(facts_, entities, out);
    applier_.Save(out);
    events_.Save(out);
    deriver_.Save(entities, out);
    spawner_.Save(out);
    director_.Save(entities, out);
    dialogue_.Save(entities, out);
  }

  absl::Status Load(CheckpointReader& in) {
    const FixedFloatMode mode;
    timekeeper_.Load(in);
    if (auto status = LoadFacts(in, limits_, facts_); !status.ok())
      return status;
    applier_.Load(in);
    events_.Load(in);
    deriver_.Load(in);
    spawner_.Load(in);
    director_.Load(in);
    dialogue_.Load(in);
    if (!in.ok() || !in.at_end()) {
      return absl::InvalidArgumentError(
          "the checkpoint is damaged: its contents do not parse");
    }
    in.losses().Report(notices_);
    return CheckSize();
  }

 private:
  void Begin(Seconds time, Decisions& decisions) {
    timekeeper_.Advance(time, notices_);
    decisions.time = clock_.now;
    decisions.revision = pack_->revision();
    decisions.spawns.clear();
    stats_.rule_hits.clear();
    stats_.queries.clear();
    stats_.option_starts.clear();
  }

  absl::Status Apply(const Tick& tick) {
    facts_.BeginTick();
    if (auto status = applier_.Apply(tick); !status.ok()) return status;
    if (auto status = spawner_.Apply(tick); !status.ok()) return status;
    events_.Post(tick.events, notices_);
    dialogue_.Apply(tick);
    facts_.Refresh();
    facts_.mutable_relations().Sweep(clock_);
    sets_.Invalidate();
    sets_.work().BeginTick(facts_.bytes() + other_bytes_);
    Admit(facts_.roster().added(), facts_.recast());
    director_.BeginTick();
    return absl::OkStatus();
  }

  void Spawn(const Decisions* heard, std::vector<wits::Spawn>& spawns) {
    if (heard == nullptr) {
      spawner_.Answer(spawns);
    } else {
      spawner_.Repeat(heard->spawns, spawns);
    }
    if (spawns.empty()) return;
    const std::span<const Row> added =
        facts_.roster().added().last(spawns.size());
    facts_.Refresh();
    Admit(added, added);
  }

  void Admit(std::span<const Row> added, std::span<const Row> recast) {
    deriver_.Admit(added);
    director_.Admit(added, recast);
  }

  absl::Status CheckSize() {
    other_bytes_ = applier_.bytes() + sets_.bytes() + events_.bytes() +
                   places_.bytes() + deriver_.bytes() + spawner_.bytes() +
                   director_.bytes() + dialogue_.bytes();
    return CheckLimits(facts_, limits_, other_bytes_);
  }

  bool Matches(uint32_t criterion, Row speaker) override {
    return dialogue_.Matches(criterion, speaker);
  }

  const std::shared_ptr<const Pack> pack_;
  const Limits limits_;
  Timekeeper timekeeper_;
  const Clock& clock_ = timekeeper_.clock();
  TickStats stats_;
  size_t other_bytes_ = 0;  // Of all but the facts, when last counted.
  Notices notices_{limits_.notices};
  FactTable facts_{pack_->schema()};
  TickApplier applier_{facts_, notices_, limits_};
  SetFinder sets_{facts_, limits_};
  EventBoard events_{facts_};
  Places places_;
  Batch batch_{pack_->expressions(),
               {clock_, facts_, sets_, events_, places_, *this}};
  Deriver deriver_{pack_->expressions(), batch_};
  Spawner spawner_{pack_->npcs().arenas, pack_->expressions(), batch_, notices_,
                   limits_};
  Director director_{
      pack_->npcs(), pack_->expressions(), spawner_, deriver_, batch_, limits_};
  RuleExpressions rule_expressions_{*pack_, batch_, &director_};
  Dialogue dialogue_{pack_->responses(), clock_,       facts_, notices_,
                     rule_expressions_,  limits_.bytes};
};

Session::Session(std::shared_ptr<const Pack> pack, uint64_t seed,
                 const Limits& limits)
    : features_(std::make_unique<Features>(std::move(pack), seed, limits)) {}

Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

absl::StatusOr<Session> Session::Load(std::shared_ptr<const Pack> pack,
                                      std::string_view checkpoint,
                                      const Limits& limits) {
  const absl::StatusOr<OpenedCheckpoint> opened = OpenCheckpoint(checkpoint);
  if (!opened.ok()) return opened.status();
  Losses losses;
  CheckpointReader in(opened->body, opened->format, losses);
  Session session(std::move(pack), 0, limits);
  if (auto status = session.features_->Load(in); !status.ok()) return status;
  return session;
}

std::string Session::Save() const {
  ArchiveWriter out;
  features_->Save(out);
  return SealCheckpoint(std::move(out).Finish());
}

void Session::SetLanguage(std::string_view language) {
  features_->SetLanguage(language);
}

absl::Status Session::AddNames(std::span<const std::string> names) {
  return features_->AddNames(names);
}

absl::Status Session::Step(const Tick& tick, Decisions& decisions) {
  return features_->Step(tick, decisions);
}

absl::Status Session::Step(const Tick& tick, Decisions& decisions,
                           const Inquiry& inquiry, Explanation& explanation) {
  return features_->Step(tick, decisions, inquiry, explanation);
}

std::vector<EntitySummary> Session::View() const { return features_->View(); }

Value Session::FactOf(EntityId id, std::string_view name) const {
  return features_->FactOf(id, name);
}

const TickStats& Session::stats() const { return features_->stats(); }

}  // namespace wits
