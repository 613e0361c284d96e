#include "core/scripts/group_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"

#include "core/base/exact_math.h"
#include "core/rules/comparison.h"
#include "core/rules/context_syntax.h"

namespace wits {
namespace {

constexpr Duration kDefaultDelay = {2.8, 3.2};
constexpr size_t kMostFollowUpWords = 1000;

// Engines go by the first letters alone, so scripts have misspellings.
std::optional<EntryType> GuessType(std::string_view word) {
  using enum EntryType;
  constexpr auto kStarts =
      std::to_array<std::pair<std::string_view, EntryType>>({{"sp", kSpeak},
                                                             {"se", kSentence},
                                                             {"sc", kScene},
                                                             {"p", kPrint},
                                                             {"e", kEntityIo},
                                                             {"r", kResponse}});
  for (const auto& [start, type] : kStarts) {
    if (StartsWithIgnoringCase(word, start)) return type;
  }
  return std::nullopt;
}

// "a" or "a,b".
Duration ParseInterval(std::string_view text) {
  const auto seconds = [](std::string_view part) {
    return std::clamp<Seconds>(LeadingNumber(part), 0, kMostSeconds);
  };
  const size_t comma = text.find(',');
  const Seconds first = seconds(text);
  const Seconds last =
      comma == text.npos ? first : seconds(text.substr(comma + 1));
  return {std::min(first, last), std::max(first, last)};
}

}  // namespace

std::optional<SourcePos> GroupReader::ReadHead() {
  while (true) {
    const Token token = tokens_.Next();
    if (token.text.empty() || token.StartsStatement() ||
        token.StartsSetting()) {
      tokens_.Unread();
      return std::nullopt;
    }
    if (token.Is("{")) return token.pos;
    if (!ReadOption(token, defaults_)) ReadEntry(token);
  }
}

void GroupReader::ReadItem(const Token& token) {
  if (!ReadFlag(token)) ReadEntry(token);
}

bool GroupReader::ReadFlag(const Token& token) {
  bool* const flag = token.Is("permitrepeats") ? &group_.permitrepeats
                     : token.Is("sequential")  ? &group_.sequential
                     : token.Is("norepeat")    ? &group_.norepeat
                                               : nullptr;
  if (flag != nullptr) *flag = true;
  return flag != nullptr;
}

void GroupReader::ReadEntry(const Token& word) {
  EntrySpec& first = group_.entries.emplace_back(defaults_);
  std::vector<EntrySpec> sequels;
  const auto last = [&]() -> EntrySpec& {
    return sequels.empty() ? first : sequels.back();
  };
  std::vector<Duration> delays;
  for (Token type = word; ReadOneEntry(type, last());) {
    const Token delay = tokens_.LineGoesOn() ? tokens_.Next() : Token();
    if (!tokens_.LineGoesOn() ||
        delay.text.find_first_of("0123456789") == delay.text.npos) {
      diagnostics_.Warning(
          word.pos, "'thensimple' takes a delay and an entry; it is skipped");
      while (tokens_.LineGoesOn()) tokens_.Next();
      break;
    }
    delays.push_back(ParseInterval(delay.text));
    sequels.emplace_back();
    type = tokens_.Next();
  }
  if (keeps_notes_) first.note = tokens_.Comment();
  for (EntrySpec& sequel : sequels) MoveChoiceOptions(sequel, first);
  for (; !delays.empty(); delays.pop_back()) {
    EntrySpec sequel = std::move(sequels.back());
    sequels.pop_back();
    AddSequel(last(), delays.back(), std::move(sequel));
  }
}

// Wherever these stand in a chain, they are about choosing the whole.
void GroupReader::MoveChoiceOptions(EntrySpec& from, EntrySpec& to) {
  if (from.weight != 1) to.weight = std::exchange(from.weight, 1);
  to.displayfirst |= std::exchange(from.displayfirst, false);
  to.displaylast |= std::exchange(from.displaylast, false);
  if (from.delivery == 0) return;
  Delivery& old = spec_.deliveries[from.delivery];
  Delivery delivery = spec_.deliveries[to.delivery];
  delivery.odds = std::min(delivery.odds, std::exchange(old.odds, 100));
  delivery.speakonce |= std::exchange(old.speakonce, false);
  if (old.respeakdelay.most > 0)
    delivery.respeakdelay = std::exchange(old.respeakdelay, {});
  Store(std::move(delivery), to);
}

// It becomes a reply in place, which the speaker gives to itself.
void GroupReader::AddSequel(EntrySpec& entry, Duration delay,
                            EntrySpec sequel) {
  // No rule without a concept is to take its turn.
  constexpr float kBonus = 1000;
  constexpr size_t kItems = 3;  // A criterion, a response and a rule.
  const Word name = {
      Cat(group_.name.text, ".then", ++sequels_[group_.name.text]),
      sequel.text.pos};
  tokens_.Count(name.pos, kItems);
  const Word topic = {ConceptOfReply(name.text), name.pos};
  spec_.rules.push_back(
      {.name = name,
       .criteria = {static_cast<uint32_t>(spec_.criteria.size())},
       .groups = {static_cast<uint32_t>(spec_.groups.size())},
       .bonus = kBonus});
  spec_.criteria.push_back(RequireConcept(topic));
  spec_.groups.push_back({.name = name,
                          .entries = {std::move(sequel)},
                          .key_stem = group_.key_stem});
  Delivery delivery = spec_.deliveries[entry.delivery];
  delivery.then = std::make_shared<const FollowUpSpec>(
      FollowUpSpec{.topic = topic.text,
                   .delay = delay,
                   .in_place = true,
                   .topic_pos = topic.pos});
  Store(std::move(delivery), entry);
}

bool GroupReader::ReadOneEntry(const Token& word, EntrySpec& entry) {
  tokens_.Count(word.pos);
  std::optional<EntryType> type = EntryTypeNamed(word.text);
  if (!type) {
    type = GuessType(word.text);
    diagnostics_.Warning(
        word.pos,
        Cat("unknown response type ", Quoted(word.text), "; ",
            type ? Cat("it is read as '", NameOf(*type), "'")
                 : "it becomes an entry that says nothing"),
        {type ? "guessed-type" : "unknown-type", std::string(word.text)});
  }
  if (!type) {
    entry = {.text = {.pos = word.pos}};
    return false;
  }
  entry.type = *type;
  const Token text = tokens_.NextText();
  entry.text = {std::string(text.text), text.pos};
  while (tokens_.LineGoesOn()) {
    const Token token = tokens_.Next();
    if (token.Is("{")) {
      tokens_.Unread();
      break;
    }
    if (token.Is("thensimple")) return true;
    if (ReadOption(token, entry)) continue;
    diagnostics_.Warning(
        token.pos,
        Cat("unknown option ", Quoted(token.text), "; it is skipped"),
        {"unknown-option", std::string(token.text)});
  }
  return false;
}

bool GroupReader::ReadOption(const Token& token, EntrySpec& entry) {
  if (token.Is("weight")) {
    entry.weight = ToHalfPrecision(tokens_.NextNumber());
  } else if (token.Is("displayfirst")) {
    entry.displayfirst = true;
  } else if (token.Is("displaylast")) {
    entry.displaylast = true;
  } else {
    Delivery delivery = spec_.deliveries[entry.delivery];
    if (!ReadTiming(token, delivery) && !ReadEffect(token, delivery)) {
      return false;
    }
    Store(std::move(delivery), entry);
  }
  return true;
}

// An entry shares the delivery before it until it has options of its own.
void GroupReader::Store(Delivery delivery, EntrySpec& entry) {
  const uint32_t shared = &entry == &defaults_ ? 0 : defaults_.delivery;
  if (entry.delivery == shared || entry.delivery == 0) {
    entry.delivery = static_cast<uint32_t>(spec_.deliveries.size());
    spec_.deliveries.emplace_back();
  }
  spec_.deliveries[entry.delivery] = std::move(delivery);
}

bool GroupReader::ReadTiming(const Token& token, Delivery& delivery) {
  if (token.Is("delay")) {
    delivery.delay = ParseInterval(tokens_.Next().text);
  } else if (token.Is("defaultdelay")) {
    delivery.delay = kDefaultDelay;
  } else if (token.Is("nodelay")) {
    delivery.delay = {};
    // Scripts add a "0" for the engines to swallow.
    if (tokens_.LineGoesOn() && !ParseNumber(tokens_.Next().text)) {
      tokens_.Unread();
    }
  } else if (token.Is("predelay")) {
    delivery.predelay = ParseInterval(tokens_.Next().text);
  } else if (token.Is("respeakdelay")) {
    delivery.respeakdelay = ParseInterval(tokens_.Next().text);
  } else if (token.Is("weapondelay")) {
    delivery.weapondelay = ParseInterval(tokens_.Next().text);
  } else {
    return false;
  }
  return true;
}

bool GroupReader::ReadEffect(const Token& token, Delivery& delivery) {
  if (token.Is("odds")) {
    delivery.odds =
        static_cast<int>(std::clamp(tokens_.NextNumber(), 0.0F, 100.0F));
  } else if (token.Is("speakonce")) {
    delivery.speakonce = true;
  } else if (token.Is("noscene")) {
    delivery.noscene = true;
  } else if (token.Is("stop_on_nonidle")) {
    delivery.stop_on_nonidle = true;
  } else if (token.Is("soundlevel")) {
    delivery.soundlevel = tokens_.Next().Name();
  } else if (token.Is("fire")) {
    delivery.fire = {std::string(tokens_.Next().Name()),
                     std::string(tokens_.Next().Name()),
                     Narrow(tokens_.NextNumber())};
  } else if (token.Is("then")) {
    delivery.then = ReadFollowUp(token.pos);
  } else {
    return false;
  }
  return true;
}

std::shared_ptr<const FollowUpSpec> GroupReader::ReadFollowUp(SourcePos pos) {
  absl::InlinedVector<Token, 16> words;
  while (tokens_.LineGoesOn()) {
    words.push_back(tokens_.Next());
    tokens_.Count(pos, std::ranges::count(words.back().text, ':'));
    if (words.size() > kMostFollowUpWords) {
      tokens_.Fail(pos, Cat("'then' may have ", kMostFollowUpWords, " words"));
    }
  }
  if (tokens_.failed()) return nullptr;
  if (words.size() < 3) {
    diagnostics_.Warning(pos,
                         "'then' takes a target, a concept, contexts and a "
                         "delay; it is skipped");
    return nullptr;
  }
  FollowUpSpec then{.target = TargetNamed(words[0].text),
                    .name = std::string(words[0].Name()),
                    .topic = std::string(words[1].Name()),
                    .topic_pos = words[1].pos};
  const Seconds delay = LeadingNumber(words.back().text);
  then.from_start = delay < 0;
  then.delay.least = then.delay.most = std::min(std::abs(delay), kMostSeconds);
  if (!ParseNumber(words.back().text)) {
    diagnostics_.Warning(
        words.back().pos,
        Cat("'then' must end with its delay, not ", Quoted(words.back().text)),
        {"no-delay", std::string(words.back().text)});
  }

  std::string glued;
  for (size_t i = 2; i + 1 < words.size(); ++i) glued += words[i].text;
  for (const ContextItem& item : SplitContexts(glued, pos, diagnostics_)) {
    then.facts.push_back({item.key.starts_with('$')
                              ? Cat("world", item.key.substr(1))
                              : std::string(item.key),
                          ToScriptValue(item.value)});
  }
  return std::make_shared<const FollowUpSpec>(std::move(then));
}

}  // namespace wits
