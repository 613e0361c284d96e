#ifndef WITS_TESTS_CORE_SPEECH_TALK_H_
#define WITS_TESTS_CORE_SPEECH_TALK_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "tests/support/game.h"

namespace wits::test {

inline constexpr std::string_view kSlowLines = "speech: {line_time: 4s}";
inline constexpr std::string_view kUnstatedLineTime = "speech: {}";

// A rule for the concept `topic` and its group, both called `name`. `entries`
// are the lines of the group, and `more` further lines of the rule.
inline std::string NamedRule(std::string_view name, std::string_view topic,
                             std::string_view entries,
                             std::string_view more = "") {
  return Cat("response ", name, " {\n", entries, "\n}\nrule ", name,
             " {\nconcept ", topic, " required\nresponse ", name, "\n", more,
             "\n}\n");
}

inline std::string Rule(std::string_view topic, std::string_view entries,
                        std::string_view more = "") {
  return NamedRule(topic, topic, entries, more);
}

// Lines take no time, unless `yaml` has its own `speech`.
inline std::shared_ptr<const Pack> TalkPack(const std::string& script,
                                            std::string_view yaml = "") {
  const bool has_speech = yaml.find("speech:") != yaml.npos;
  return MakePack(Cat("scripts: [a.txt]\narchetypes: {npc: {}, player: {}}\n",
                      has_speech ? "" : "speech: {line_time: 0}\n", yaml),
                  {{"a.txt", script}});
}

// A game that starts with entity 1, and is told in words.
class Talk : public Game {
 public:
  explicit Talk(const std::string& script, std::string_view yaml = "",
                uint64_t seed = 1)
      : Game(TalkPack(script, yaml), seed) {
    Add(1, "npc");
  }

  // Steps, and returns the lines as "ID TEXT", joined by ", ".
  std::string Hear(Seconds elapsed = 1) {
    std::string heard;
    for (const Line& line : Step(elapsed).lines) {
      heard += Cat(heard.empty() ? "" : ", ", line.id, " ", line.text);
    }
    return heard;
  }

  // Raises `topic`, steps, and returns what `id` says, or "-".
  std::string Ask(std::string topic, const Facts& facts = {}, EntityId id = 1,
                  Seconds elapsed = 1) {
    Raise(id, std::move(topic), facts);
    for (const Line& line : Step(elapsed).lines) {
      if (line.id == id) return line.text;
    }
    return "-";
  }

  // The answers to `times` questions, end to end.
  std::string Repeat(const std::string& topic, int times) {
    std::string answers;
    for (int i = 0; i < times; ++i) answers += Ask(topic);
    return answers;
  }

  void ReportLine(EntityId id, uint32_t line, Outcome status = Outcome::kDone) {
    tick().reports.push_back({.id = id, .line = line, .status = status});
  }
};

}  // namespace wits::test

#endif  // WITS_TESTS_CORE_SPEECH_TALK_H_
