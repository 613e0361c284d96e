// A small headless game that plays one match of the heist pack.
#include <charconv>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "chronicle.h"
#include "game.h"
#include "picture.h"

#include "wits/client.h"

namespace heist {
namespace {

constexpr const char* kUsage =
    "usage: heist [--server HOST:PORT | --pack FOLDER] [--seed N]\n"
    "             [--difficulty normal|hard] [--language fr] [--svg FILE]\n"
    "             [--record FILE]\n";
constexpr double kFramesInSecond = 10;

struct Arguments {
  std::string server = "127.0.0.1:50051";
  std::string pack;  // To play in this process, with no server.
  std::uint32_t seed = 1;
  bool hard = false;
  std::string language;
  std::string svg;
  std::string record;
};

std::optional<Arguments> Parse(const std::vector<std::string>& words) {
  if (words.size() % 2 != 0) return std::nullopt;
  Arguments arguments;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string& value = words[i + 1];
    if (words[i] == "--server") {
      arguments.server = value;
    } else if (words[i] == "--pack") {
      arguments.pack = value;
    } else if (words[i] == "--language") {
      arguments.language = value;
    } else if (words[i] == "--svg") {
      arguments.svg = value;
    } else if (words[i] == "--record") {
      arguments.record = value;
    } else if (words[i] == "--difficulty") {
      if (value != "normal" && value != "hard") return std::nullopt;
      arguments.hard = value == "hard";
    } else if (words[i] == "--seed") {
      const char* end = value.data() + value.size();
      const auto read = std::from_chars(value.data(), end, arguments.seed);
      if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
    } else {
      return std::nullopt;
    }
  }
  return arguments;
}

wits::Client Start(const Arguments& arguments) {
  const wits::MatchOptions match{.seed = arguments.seed,
                                 .pack_name = "heist",
                                 .language = arguments.language,
                                 .record = arguments.record};
  if (arguments.pack.empty()) {
    return wits::Client::Connect({.address = arguments.server}, match);
  }
  return wits::Client::Embed(
      {.pack = wits::EmbeddedPack::FromDisk(arguments.pack)}, match);
}

// Returns what went wrong, if anything.
std::string PlayMatch(const Arguments& arguments, Chronicle& chronicle) {
  wits::Client client = Start(arguments);
  Game game(client, chronicle, {.hard = arguments.hard});
  wits::Decisions decisions;
  for (int frame = 0; !game.over(); ++frame) {
    const double time = frame / kFramesInSecond;
    game.Step(time);
    // With no frames to draw, waiting makes the match fast and repeatable. A
    // real game would Poll.
    if (client.Submit(time) != wits::SubmitResult::kQueued ||
        !client.Wait(decisions, std::chrono::seconds(10))) {
      return client.error().empty() ? "no answer came" : client.error();
    }
    if (!decisions.notices.empty()) {
      return "the pack and the game disagree: " +
             decisions.notices.front().message;
    }
    game.Obey(decisions);
  }
  return "";
}

int Main(const std::vector<std::string>& words) {
  const std::optional<Arguments> arguments = Parse(words);
  if (!arguments) {
    const bool asked = words.front() == "--help";
    (asked ? std::cout : std::cerr) << kUsage;
    return asked ? 0 : 2;
  }
  Chronicle chronicle(&std::cout);
  std::string error = PlayMatch(*arguments, chronicle);
  if (error.empty() && !arguments->svg.empty()) {
    std::ofstream file(arguments->svg);
    DrawSvg(chronicle, file);
    if (!file.flush()) error = "cannot write " + arguments->svg;
  }
  if (error.empty()) return 0;
  std::cerr << "error: " << error << "\n";
  return 1;
}

}  // namespace
}  // namespace heist

int main(int argc, char** argv) { return heist::Main({argv + 1, argv + argc}); }
