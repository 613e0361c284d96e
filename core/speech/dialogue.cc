#include "core/speech/dialogue.h"

#include <optional>
#include <string>

#include "core/base/exact_math.h"
#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/base/text.h"
#include "core/facts/values.h"
#include "core/rules/prefetch.h"

namespace wits {
namespace {

constexpr uint64_t kCriterionPurpose = Mix(0xC817E);

int DrawRandomnum(Random& random) {
  return static_cast<int>(random.Below(101));
}

}  // namespace

Dialogue::Dialogue(const ResponseProgram& program, const Clock& clock,
                   FactTable& facts, Notices& notices,
                   RuleConditions& conditions, size_t most_bytes)
    : program_(program),
      clock_(clock),
      facts_(facts),
      notices_(notices),
      conditions_(conditions),
      most_bytes_(most_bytes),
      contexts_(clock, facts, notices),
      group_writes_(facts.roster(), contexts_),
      speakers_(clock, facts, program.speech()),
      follow_ups_(clock, facts.roster()),
      cooldowns_(clock, facts.roster(), speakers_),
      conversations_(facts, speakers_, follow_ups_),
      waiting_(facts.roster()),
      entities_(program, facts, contexts_),
      listeners_(program, entities_),
      view_(program, entities_, conditions),
      filler_(program, view_, conditions),
      picker_(program, filler_),
      gate_(program, clock, facts.roster(), view_, cooldowns_, conversations_,
            filler_),
      search_(program),
      inner_view_(program, entities_, conditions),
      inner_search_(program) {}

void Dialogue::Apply(const Tick& tick) {
  speakers_.Update();
  follow_ups_.Update();
  if (!waiting_.empty()) waiting_.Update();
  for (const Row row : facts_.roster().removed()) contexts_.Forget(row);
  contexts_.Expire();
  for (const Context& context : tick.contexts) contexts_.Write(context);
  for (const Report& report : tick.reports) {
    if (report.line != 0) Take(report);
  }
  for (const Row row : speakers_.SilenceTheDead()) {
    follow_ups_.Cancel(speakers_.line(row));
  }
}

void Dialogue::Take(const Report& report) {
  const Row row = facts_.roster().Find(report.id);
  const auto refuse = [&](std::string_view reason) {
    notices_.Add(
        NoticeKind::kReport, report.id,
        Cat("the report of line ", report.line, " was ignored: ", reason));
  };
  // An entity that is gone may well have had the line.
  if (ComesAfter(report.line, row == kNobody ? speakers_.lines_issued()
                                             : speakers_.line(row))) {
    return refuse("this entity was never given it");
  }
  if (report.status == Outcome::kNone) {
    return refuse("its status must be 'done' or 'failed'");
  }
  if (report.status == Outcome::kDone) {
    for (const Row other : speakers_.ExpectReports()) {
      follow_ups_.Retime(speakers_.line(other), speakers_.ends(other));
    }
  }
  if (report.line == speakers_.line(row) && speakers_.IsSpeaking(row)) {
    speakers_.EndLine(row);
    follow_ups_.Retime(report.line, clock_.now);
  }
  const FollowUp* follow_up = follow_ups_.Find(report.line);
  if (report.status == Outcome::kFailed && follow_up != nullptr &&
      follow_up->sender == row) {
    follow_ups_.Cancel(report.line);
  }
}

void Dialogue::BeginSpeaking(std::vector<Line>& lines, TickStats& stats) {
  spare_lines_.Reclaim(lines);
  text_bytes_ = 0;
  lines_ = &lines;
  stats_ = &stats;
  speakers_.Update();  // Entities may have spawned since Apply.
  conversations_.Update();
  if (!answered_.empty()) answered_.clear();
  listeners_.BeginTick();
  // Listing them first leaves those of this tick's lines for a later one.
  follow_ups_.ListDue(due_);
}

void Dialogue::Speak(std::span<const Event> events, std::span<const Say> says,
                     std::vector<Line>& lines, TickStats& stats) {
  BeginSpeaking(lines, stats);
  for (const Event& event : events) {
    const Row speaker = facts_.roster().Find(event.id);
    if (speaker == kNobody || event.name.empty()) continue;
    Raise(speaker, {event.name, event.facts, &event});
  }
  for (const Say& say : says) {
    Raise(say.speaker, {.topic = say.topic, .target = say.target});
  }
  waiting_.OfferAll(
      [&](Row row, WaitingConcept& each) { return Retry(row, each); });
  if (!due_.empty()) RunFollowUps();
  if (!waiting_.empty()) DropWhatCoolsDown();
  group_writes_.Finish();
}

Dialogue::Ranking Dialogue::Rank(const Event& event) {
  view_.Pose({event.name, event.facts, &event});
  const float score = BidOf(facts_.roster().Find(event.id), nullptr).score;
  return {score, search_.winners()};
}

Dialogue::Bid Dialogue::BidOf(Row speaker, RuleFilter* filter) {
  Bid bid{speaker, speakers_.NextDraws(speaker)};
  bid.randomnum = DrawRandomnum(bid.random);
  group_writes_.CatchUp(speaker);
  view_.SetSpeaker(speaker, bid.randomnum);
  searching_ = true;
  bid.score = search_.Run(view_, picker_.retired(), filter);
  const std::span<const uint32_t> tied = search_.winners();
  if (!tied.empty()) bid.rule = tied[bid.random.Below(tied.size())];
  if (IsWatched(speaker))
    watcher_->OnSearched(view_, picker_.retired(), gate_, tied, bid.rule);
  searching_ = false;
  return bid;
}

void Dialogue::Raise(Row speaker, const Question& question) {
  view_.Pose(question);
  if (!waiting_.empty()) {
    waiting_.Offer(speaker, Priority(), [&](Row row, WaitingConcept& each) {
      return Retry(row, each);
    });
    view_.Pose(question);
  }
  Ask(speaker);
}

void Dialogue::Ask(Row speaker) {
  Obstacle obstacle = ObstacleOf(speaker);
  if (!obstacle) return Record(speaker, Play(BidOf(speaker, &gate_)));
  if (!Holds(speaker, obstacle)) Record(speaker, obstacle);
  Show(speaker, obstacle);
}

void Dialogue::AskBestOf(std::span<const Row> speakers) {
  std::optional<Bid> best;
  size_t ties = 0;
  for (const Row speaker : speakers) {
    if (const Obstacle obstacle = ObstacleOf(speaker)) {
      Show(speaker, obstacle);
      continue;
    }
    Bid bid = BidOf(speaker, &gate_);
    if (best && bid.score < best->score) continue;
    ties = best && bid.score == best->score ? ties + 1 : 1;
    if (bid.random.Below(ties) == 0) best = bid;
  }
  if (best) return Record(best->speaker, Play(*best));
  Record(speakers[0], ObstacleOf(speakers[0]));
}

QueryOutcome Dialogue::Play(Bid bid) {
  if (bid.rule == kNoIndex) return QueryOutcome::kUnmatched;
  if (text_bytes_ > most_bytes_) {
    if (IsWatched(bid.speaker))
      watcher_->OnPlayed(QueryReason::kTooMuchText, 0);
    return QueryOutcome::kBlocked;
  }
  const ResponseProgram::Rule& rule = program_.rules()[bid.rule];
  __builtin_prefetch(rule.name.data());
  __builtin_prefetch(rule.contexts.data());
  stats_->rule_hits.push_back(rule.name_index);
  view_.SetSpeaker(bid.speaker, bid.randomnum);
  searching_ = true;
  const auto [entry, reason] = picker_.Draw(bid.rule, bid.random);
  if (entry != nullptr) Deliver(bid, *entry);
  searching_ = false;
  if (IsWatched(bid.speaker)) {
    watcher_->OnPlayed(reason, entry != nullptr ? lines_->back().cuts : 0);
  }
  return entry != nullptr ? QueryOutcome::kSpoken : QueryOutcome::kSilent;
}

void Dialogue::Deliver(Bid& bid, const ResponseProgram::Entry& entry) {
  __builtin_prefetch(entry.text.data());
  __builtin_prefetch(entry.key.data() + entry.key.size());
  Prefetch(program_.delivery(entry));
  const ResponseProgram::Rule& rule = program_.rules()[bid.rule];
  const Row speaker = bid.speaker;
  AddLine(bid, entry);

  const Question& question = view_.question();
  const Delivery& delivery = program_.delivery(entry);
  if (delivery.speakonce) {
    speakers_.Forbid(speaker, HashIgnoringCase(question.topic), kNever);
  } else if (delivery.respeakdelay.most > 0) {
    speakers_.Forbid(speaker, HashIgnoringCase(question.topic),
                     clock_.now + delivery.respeakdelay.Draw(bid.random));
  }
  if (question.from != kNobody) {
    answered_.emplace(speaker, HashIgnoringCase(question.topic));
  }
  const Thread thread = NoteTurn(bid, delivery);
  if (delivery.then) QueueFollowUp(bid, delivery, thread);
  if (rule.may_stand_aside || Concept() != nullptr) StartCooldowns(bid);
  if (!rule.contexts.empty()) WriteContexts(rule, speaker);
}

void Dialogue::Record(Row speaker, QueryOutcome outcome) {
  stats_->queries.push_back(
      {view_.topic(), outcome, /*busy=*/false, facts_.roster().id(speaker)});
}

void Dialogue::Record(Row speaker, const Obstacle& obstacle) {
  Record(speaker, QueryOutcome::kBlocked);
  stats_->queries.back().busy =
      obstacle.is_busy() || obstacle.reason == QueryReason::kWaitedInVain;
}

uint32_t Dialogue::CutLine(Row speaker) {
  if (!speakers_.IsSpeaking(speaker)) return 0;
  const uint32_t line = speakers_.line(speaker);
  follow_ups_.Cancel(line);
  conversations_.CutTurn(line);
  return line;
}

void Dialogue::AddLine(Bid& bid, const ResponseProgram::Entry& entry) {
  const Delivery& delivery = program_.delivery(entry);
  const Seconds delay = delivery.delay.Draw(bid.random);
  const Seconds predelay = delivery.predelay.Draw(bid.random);
  const uint32_t topic = view_.topic();
  Line& line = spare_lines_.Append(*lines_);
  line.id = facts_.roster().id(bid.speaker);
  line.cuts = CutLine(bid.speaker);
  line.line = speakers_.StartLine(
      bid.speaker,
      {entry.type, entry.text, delivery.seconds, predelay, delay, Priority()});
  line.topic = topic == kNoIndex ? view_.question().topic
                                 : program_.concept_names()[topic];
  line.rule = program_.rules()[bid.rule].name;
  line.type = NameOf(entry.type);
  line.key = entry.key;
  filler_.Fill(entry, line);
  line.seconds = Narrow(delivery.seconds.value_or(0));
  line.predelay = Narrow(predelay);
  line.delay = Narrow(delay);
  line.weapondelay = Narrow(delivery.weapondelay.Draw(bid.random));
  line.soundlevel = delivery.soundlevel;
  line.noscene = delivery.noscene;
  line.stop_on_nonidle = delivery.stop_on_nonidle;
  line.fire = delivery.fire;
  text_bytes_ += sizeof line + line.topic.size() + line.rule.size() +
                 line.text.size() + line.soundlevel.size() + line.key.size() +
                 line.audio.size();
  for (const auto& [name, value] : line.args)
    text_bytes_ += name.size() + StoredBytes(value);
  if (line.fire)
    text_bytes_ += line.fire->target.size() + line.fire->input.size();
}

bool Dialogue::Matches(uint32_t criterion, Row speaker) {
  if (speaker < kFirstEntityRow) return false;
  // Within a rule's condition, it sees what the speaker is being asked.
  const bool in_query = searching_ && speaker == view_.speaker();
  if (!in_query) {
    Random random =
        clock_.Draws(facts_.roster().id(speaker), kCriterionPurpose);
    inner_view_.Pose({});
    inner_view_.SetSpeaker(speaker, DrawRandomnum(random));
  }
  return inner_search_.Passes(program_.NamedCriterion(criterion),
                              in_query ? view_ : inner_view_);
}

void Dialogue::Save(std::span<const Row> entities, ArchiveWriter& out) const {
  contexts_.Save(entities, out);
  picker_.Save(out);
  speakers_.Save(entities, out);
  follow_ups_.Save(out);
  cooldowns_.Save(out);
  conversations_.Save(out);
  waiting_.Save(out);
}

void Dialogue::Load(CheckpointReader& in) {
  contexts_.Load(in);
  picker_.Load(in);
  speakers_.Load(in);
  follow_ups_.Load(in);
  if (in.format() == 1) return;
  cooldowns_.Load(in);
  conversations_.Load(in);
  waiting_.Load(in);
}

size_t Dialogue::bytes() const {
  return contexts_.bytes() + picker_.bytes() + speakers_.bytes() +
         follow_ups_.bytes() + cooldowns_.bytes() + conversations_.bytes() +
         waiting_.bytes() + text_bytes_;
}

}  // namespace wits
