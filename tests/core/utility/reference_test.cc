// Curves and scores, against values computed by Curvature's own code.

#include "tests/support/reference.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/utility/curve.h"
#include "tests/support/game.h"
#include "tests/support/instruction_sets.h"

namespace wits::test {
namespace {

using Json = nlohmann::json;

std::vector<Json> ReadRows(const std::filesystem::path& path) {
  std::istringstream lines(ReadFile(path));
  std::vector<Json> rows;
  for (std::string line; std::getline(lines, line);) {
    rows.push_back(Json::parse(line));
  }
  return rows;
}

Json CurveOf(const Json& row) {
  Json curve;
  for (const char* key : {"type", "slope", "exponent", "xshift", "yshift"}) {
    curve[key] = row.at(key);
  }
  return curve;
}

// JSON is YAML too. The facts i0 to i5 are there to be inputs.
std::string PackWith(const Json& behavior) {
  return Cat(
      "facts: {i0: number, i1: number, i2: number, i3: number, i4: number, "
      "i5: number}\narchetypes: {npc: {behaviors: [it]}}\nbehaviors:\n  it: ",
      behavior.dump());
}

// A score of zero gives no order, which reads as zero.
float ScoreOf(const Json& behavior, const Facts& inputs) {
  Game game(PackWith(behavior));
  game.Add(1, "npc", inputs).Step();
  return game.OrderOf(1).score;
}

float ValueOf(const Json& curve, double x) {
  const Json consideration = {{"input", "i0"}, {"curve", curve}};
  return ScoreOf({{"considerations", Json::array({consideration})}},
                 {{"i0", x}});
}

// Curvature gives 0 at and past the ends of the logit; Wits takes the limit.
std::optional<double> LogitLimit(const Json& curve, double x) {
  const double d = x - curve.at("xshift").get<double>();
  if (curve.at("type") != "logit" || (d > 0 && d < 1)) return std::nullopt;
  return (d >= 1) == (curve.at("slope").get<double>() > 0) ? 1 : 0;
}

std::string OurName(const std::string& preset) {
  return absl::StrReplaceAll(
      preset,
      {{"basic_", ""}, {"standard_", ""}, {"_curve", ""}, {"_wave", ""}});
}

TEST(ReferenceTest, CurvesAndPresetsAgreeWithCurvature) {
  const auto file = ReferencePath("utility/curves.jsonl");
  if (!file) GTEST_SKIP() << kNoReference;
  const std::vector<Json> rows = ReadRows(*file);
  ASSERT_EQ(rows.size(), 1197);
  for (const Json& row : rows) {
    const double x = row.at("x");
    const double y = LogitLimit(row, x).value_or(row.at("y").get<double>());
    EXPECT_NEAR(ValueOf(CurveOf(row), x), y, 1e-5) << row;
    if (row.contains("preset")) {
      EXPECT_NEAR(ValueOf(OurName(row.at("preset")), x), y, 1e-5) << row;
    }
  }
}

TEST(ReferenceTest, ScoresAgreeWithCurvature) {
  const auto file = ReferencePath("utility/scores.jsonl");
  if (!file) GTEST_SKIP() << kNoReference;
  int compared = 0;
  for (const Json& row : ReadRows(*file)) {
    Json behavior = {{"weight", row.at("weight")}};
    Facts inputs;
    bool has_fault = false;
    for (const Json& one : row.at("considerations")) {
      const double raw = one.at("raw");
      const double low = one.at("range").at(0);
      const double high = one.at("range").at(1);
      const double x = (std::clamp(raw, low, high) - low) / (high - low);
      has_fault |= LogitLimit(one, x) == 1.0;
      inputs.emplace_back(Cat("i", inputs.size()), raw);
      behavior["considerations"].push_back({{"input", inputs.back().name},
                                            {"range", one.at("range")},
                                            {"curve", CurveOf(one)}});
    }
    if (has_fault) continue;
    EXPECT_NEAR(ScoreOf(behavior, inputs), row.at("score"), 1e-5) << row;
    ++compared;
  }
  EXPECT_GE(compared, 290);
}

TEST(CurveTest, TheLogitTakesItsLimitsAtTheEnds) {
  EXPECT_EQ(ValueOf("logit", 0), 0);
  EXPECT_EQ(ValueOf("logit", 1), 1);
  EXPECT_EQ(ValueOf("inverse_logit", 0), 1);
  EXPECT_EQ(ValueOf("inverse_logit", 1), 0);
}

TEST(CurveTest, EveryInstructionSetGivesTheSameBits) {
  Random random(1);
  const auto between = [&](double low, double high) {
    return low + (high - low) * random.Uniform();
  };
  for (size_t round = 0; round < 120; ++round) {
    Json behavior;
    for (size_t i = 0; i <= round % 2; ++i) {
      const Json curve = {
          {"type", kCurveTypeNames[(round / 2 + i) % kCurveTypeNames.size()]},
          {"slope", between(-1.5, 1.5)},
          {"exponent", round % 5 == 0 ? 3 : between(-1, 6)},
          {"xshift", between(-0.3, 0.3)},
          {"yshift", between(0, 0.6)}};
      behavior["considerations"].push_back(
          {{"input", Cat("i", i)}, {"curve", curve}, {"wrap", round % 7 == 0}});
    }
    const std::shared_ptr<const Pack> pack = MakePack(PackWith(behavior));
    std::vector<Facts> inputs = {{{"i0", 0}}, {{"i0", 1}}, {{"i0", 1e-41}}};
    while (inputs.size() < 300) {
      inputs.push_back({{"i0", between(-0.1, 1.1)}, {"i1", between(0, 1)}});
    }
    std::optional<Decisions> first;
    OnEachInstructionSet([&] {
      Game game(pack);
      for (size_t i = 0; i < inputs.size(); ++i)
        game.Add(i + 1, "npc", inputs[i]);
      game.Step();
      if (!first) first = game.decisions();
      EXPECT_TRUE(game.decisions() == *first) << behavior;
    });
  }
}

}  // namespace
}  // namespace wits::test
