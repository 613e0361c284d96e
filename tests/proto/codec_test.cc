#include "proto/codec.h"

#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/message_differencer.h"
#include "gtest/gtest.h"

#include "core/facts/values.h"
#include "proto/json.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

using ::google::protobuf::Message;
using ::google::protobuf::util::MessageDifferencer;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Together they set every field of every message.
constexpr const char* kTickFields = R"({
  "time": 1.5, "world": {"alarm": true},
  "entities": [{"id": 7, "archetype": "thug", "group": "",
                "facts": {"a": 0.1, "b": "x", "c": null, "d": ["1"], "e": {},
                          "f": [1, -2, 0.5]}}],
  "events": [{"id": 7, "name": "hit", "facts": {"n": 1}, "interrupt": true}],
  "reports": [{"id": 7, "order": 2, "line": 3, "status": "failed"}],
  "spawns": [{"id": 8, "arena": "pit", "archetype": "boss", "group": "g"}],
  "removed": ["18446744073709551615"],
  "contexts": [{"id": 7, "name": "seen", "value": "++1", "duration": 4}],
  "names": ["health"], "ids": [7],
  "columns": [{"key": 1, "rows": [2], "numbers": [3], "flags": [true, false],
               "symbols": [4], "entities": [5], "values": [6]}])";

constexpr const char* kFullDecisions =
    R"({"time":1.5,"revision":"9f","orders":[{"id":"7","order":1,"state":"s",)"
    R"("option":"o","job":"j","modifier":"m","target":"2","score":0.8,)"
    R"("params":{"a":1,"b":true,"c":"x","d":0.25,"e":[1,2,3],"f":["3","1","2"],)"
    R"("g":[0.1,-7,1234.56]},"at":[0.1,-2,300]}],"lines":[{"id":"7","line":3,)"
    R"("concept":"c","rule":"r","type":"t","text":"é","predelay":0.1,"delay":2.9,)"
    R"("weapondelay":4,"soundlevel":"l","noscene":true,"stop_on_nonidle":true,)"
    R"("fire":{"target":"door","input":"Open","delay":5},"key":"k",)"
    R"("audio":"a","seconds":1.2,"cuts":2,"args":{"n":"3"}}],"spawns":[{"id":"8",)"
    R"("zone":"z","point":"p","arena":"a","archetype":"t","group":"g"}],)"
    R"("notices":[{"id":"9","message":"n"}]})";

std::string FullTick() {
  return std::string(kTickFields) + R"(, "heard": )" + kFullDecisions + "}";
}

template <typename M>
M FromJson(const std::string& json) {
  M message;
  EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(json, &message).ok());
  return message;
}

void FindUnsetFields(const Message& message, std::vector<std::string>& unset) {
  const auto& type = *message.GetDescriptor();
  if (type.file()->package() != "wits.v1") return;
  const auto& access = *message.GetReflection();
  for (int i = 0; i < type.field_count(); ++i) {
    const auto* field = type.field(i);
    if (field->is_repeated() ? access.FieldSize(message, field) == 0
                             : !access.HasField(message, field)) {
      unset.emplace_back(field->full_name());
    } else if (field->message_type() != nullptr) {
      FindUnsetFields(field->is_repeated()
                          ? access.GetRepeatedMessage(message, field, 0)
                          : access.GetMessage(message, field),
                      unset);
    }
  }
}

// Passes each message in turn through one reused value and one reused message.
template <typename M, typename T>
void ExpectRoundTrips(const std::vector<std::string>& messages) {
  T value;
  M again;
  for (const std::string& json : messages) {
    const M message = FromJson<M>(json);
    Decode(message, value);
    Encode(value, again);
    EXPECT_TRUE(MessageDifferencer::Equals(message, again))
        << json << " became " << again.ShortDebugString();
  }
}

TEST(CodecTest, SamplesCoverEveryField) {
  std::vector<std::string> unset;
  FindUnsetFields(FromJson<v1::Tick>(FullTick()), unset);
  FindUnsetFields(FromJson<v1::Decisions>(kFullDecisions), unset);
  EXPECT_THAT(unset, IsEmpty());
}

TEST(CodecTest, TicksSurviveAndLeaveNothingBehind) {
  ExpectRoundTrips<v1::Tick, Tick>(
      {FullTick(),
       R"({"entities": [{}], "events": [{}], "reports": [{}], "spawns": [{}],
           "contexts": [{"value": null}], "columns": [{}]})",
       "{}", FullTick()});
}

TEST(CodecTest, DecisionsSurviveAndLeaveNothingBehind) {
  ExpectRoundTrips<v1::Decisions, Decisions>(
      {kFullDecisions,
       R"({"orders": [{}], "lines": [{}], "spawns": [{}], "notices": [{}]})",
       "{}", kFullDecisions});
}

TEST(CodecTest, HellosSurviveAndLeaveNothingBehind) {
  ExpectRoundTrips<v1::Hello, Hello>(
      {R"({"seed": 3, "names": ["a"], "checkpoint": "/wD+"})", "{}"});
}

TEST(CodecTest, FactsAreSortedAndOddOnesMalformed) {
  std::vector<NamedValue> facts;
  ASSERT_TRUE(ParseQuery(R"({"facts": {"d": [1, "18446744073709551615"],
      "c": [1.5], "b": [[1]], "a": {"x": 1}}})",
                         facts)
                  .ok());
  EXPECT_THAT(
      facts,
      ElementsAre(NamedValue{"a", Malformed{}}, NamedValue{"b", Malformed{}},
                  NamedValue{"c", Malformed{}},
                  NamedValue{"d", std::vector<EntityId>{1, UINT64_MAX}}));
}

Value FactFrom(const std::string& json) {
  std::vector<NamedValue> facts;
  EXPECT_TRUE(ParseQuery(R"({"facts": {"a": )" + json + "}}", facts).ok());
  return facts.at(0).value;
}

TEST(CodecTest, ThreeNumbersAreAPositionUnlessTheyCouldBeIds) {
  EXPECT_EQ(FactFrom("[0.1, 2, 3]"), Value(Position{0.1F, 2, 3}));
  EXPECT_EQ(FactFrom("[1, -2, 3]"), Value(Position{1, -2, 3}));
  EXPECT_EQ(FactFrom("[16777217, 2, 3]"),
            Value(std::vector<EntityId>{16'777'217, 2, 3}));
  EXPECT_EQ(FactFrom("[0.5, 2]"), Value(Malformed{}));
  EXPECT_EQ(FactFrom("[0.5, 2, 3, 4]"), Value(Malformed{}));
  EXPECT_EQ(FactFrom(R"([0.5, 2, "3"])"), Value(Malformed{}));
  EXPECT_FALSE(IsStorable(FactFrom("[1e39, 2, 3]")));
}

TEST(CodecTest, APositionParamComesBackAsThatPosition) {
  for (const Position& position :
       {Position{1, 2, 3}, Position{0.1F, -1e-40F, 3.4028235e38F},
        Position{7.038531e-26F, 16'777'216, 0}}) {
    const Decisions sent{
        .orders = {{.params = {{"p", position}}, .at = position}}};
    v1::Decisions message;
    Encode(sent, message);
    Decisions received;
    Decode(message, received);
    EXPECT_TRUE(received == sent) << message.ShortDebugString();
  }
}

TEST(CodecTest, AReportsStatusIgnoresCaseAndIsNeverGuessed) {
  Tick tick;
  ASSERT_TRUE(ParseTick(R"({"reports": [{"status": "DONE"}, {}]})", tick).ok());
  EXPECT_EQ(tick.reports[0].status, Outcome::kDone);
  EXPECT_EQ(tick.reports[1].status, Outcome::kNone);
}

TEST(CodecTest, PrintedDecisionsHaveOneForm) {
  Decisions decisions;
  Decode(FromJson<v1::Decisions>(kFullDecisions), decisions);
  EXPECT_EQ(ToJson(decisions), kFullDecisions);
}

TEST(CodecTest, NoBytesInALineBreakTheReply) {
  for (int byte = 0; byte < 256; ++byte) {
    v1::Decisions message;
    Encode({.lines = {{.text = {'a', static_cast<char>(byte)}}}}, message);
    ASSERT_TRUE(message.ParseFromString(message.SerializeAsString())) << byte;
    EXPECT_EQ(message.lines(0).text().size(), byte < 128 ? 2 : 3);
  }
}

}  // namespace
}  // namespace wits
