// A small headless game that plays one day of the town pack.
#include <charconv>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "chronicle.h"
#include "game.h"
#include "picture.h"

#include "wits/client.h"

namespace town {
namespace {

constexpr const char* kUsage =
    "usage: town (--pack FOLDER | --server HOST:PORT) [--seed N] [--svg FILE] "
    "[--log FILE]\n"
    "            [--record FILE]\n";
constexpr double kTicksInSecond = 4;
constexpr double kTicksInDay = 24 * kSecondsInHour * kTicksInSecond;

struct Arguments {
  std::string pack;  // To play in this process, with no server.
  std::string server;
  std::uint32_t seed = 1;
  std::string svg;
  std::string log;
  std::string record;
};

std::optional<Arguments> Parse(const std::vector<std::string>& words) {
  if (words.size() % 2 != 0) return std::nullopt;
  Arguments arguments;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::string& value = words[i + 1];
    if (words[i] == "--pack") {
      arguments.pack = value;
    } else if (words[i] == "--server") {
      arguments.server = value;
    } else if (words[i] == "--svg") {
      arguments.svg = value;
    } else if (words[i] == "--log") {
      arguments.log = value;
    } else if (words[i] == "--record") {
      arguments.record = value;
    } else if (words[i] == "--seed") {
      const char* end = value.data() + value.size();
      const auto read = std::from_chars(value.data(), end, arguments.seed);
      if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
    } else {
      return std::nullopt;
    }
  }
  if (arguments.pack.empty() == arguments.server.empty()) return std::nullopt;
  return arguments;
}

wits::Client Start(const Arguments& arguments) {
  const wits::MatchOptions match{
      .seed = arguments.seed, .pack_name = "town", .record = arguments.record};
  if (arguments.pack.empty()) {
    return wits::Client::Connect({.address = arguments.server}, match);
  }
  return wits::Client::Embed(
      {.pack = wits::EmbeddedPack::FromDisk(arguments.pack), .threads = 0},
      match);
}

// With no path there is nothing to do, which is a success.
bool Save(const std::string& path, const std::ostringstream& contents) {
  return path.empty() || (std::ofstream(path) << contents.view() << std::flush);
}

// Returns what went wrong, if anything.
std::string PlayDay(const Arguments& arguments) {
  wits::Client client = Start(arguments);
  Game game(client, /*towns=*/1);
  std::ostringstream log;
  Chronicle chronicle(game, log);
  wits::Decisions decisions;
  for (int tick = 0; tick <= kTicksInDay; ++tick) {
    const double time = tick / kTicksInSecond;
    game.Step(time);
    // With no frames to draw, waiting makes the day fast and repeatable. A real
    // game would Poll.
    if (client.Submit(time) != wits::SubmitResult::kQueued ||
        !client.Wait(decisions, std::chrono::seconds(10))) {
      return client.error().empty() ? "no answer came" : client.error();
    }
    if (!decisions.notices.empty()) {
      return "the pack and the game disagree: " +
             decisions.notices.front().message;
    }
    game.Obey(decisions);
    chronicle.Record(decisions);
  }

  chronicle.PrintHours(std::cout);
  std::ostringstream svg;
  DrawDay(chronicle.minutes(), svg);
  if (!Save(arguments.svg, svg)) return "cannot write " + arguments.svg;
  if (!Save(arguments.log, log)) return "cannot write " + arguments.log;
  return "";
}

int Main(const std::vector<std::string>& words) {
  const std::optional<Arguments> arguments = Parse(words);
  if (!arguments) {
    const bool asked = !words.empty() && words.front() == "--help";
    (asked ? std::cout : std::cerr) << kUsage;
    return asked ? 0 : 2;
  }
  const std::string error = PlayDay(*arguments);
  if (error.empty()) return 0;
  std::cerr << "error: " << error << "\n";
  return 1;
}

}  // namespace
}  // namespace town

int main(int argc, char** argv) { return town::Main({argv + 1, argv + argc}); }
