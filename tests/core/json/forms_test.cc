#include "core/json/forms.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"

namespace wits {
namespace {

using ::testing::HasSubstr;

enum class Mood : uint8_t { kCalm, kAngry };
constexpr auto kMoodNames = std::to_array<std::string_view>({"calm", "angry"});
WITS_JSON_ENUM(Mood, Mood, kMoodNames)

struct Post {
  float height = 2;
  int unlisted = 0;
};
WITS_JSON_FOR(Post, Tower, it.height)

struct Guard {
  EntityId id = 0;
  std::string topic;
  Mood mood = Mood::kCalm;
  UpTo<9> lives = 3;
  ListUpTo<2, Post> posts;
  std::optional<double> since;
  std::vector<NamedValue> facts;

  WITS_JSON(Guard, id, Keyed("concept", topic), mood, lives, posts, since,
            facts)
};

absl::StatusOr<Guard> Parse(std::string_view text) {
  const auto document = nlohmann::json::parse(text);
  absl::Status status;
  Guard guard;
  ReadJson(JsonReader(document, status), guard);
  if (!status.ok()) return status;
  return guard;
}

TEST(JsonFormsTest, WhatIsReadIsWrittenTheSame) {
  constexpr std::string_view kText =
      R"({"concept":"hi","facts":{"at":[0.1,2.0,3.0],"foes":["7"],"hp":null},)"
      R"("id":"18446744073709551615","lives":9,"mood":"angry",)"
      R"("posts":[{"height":0.1}],"since":1.5})";
  EXPECT_EQ(PrintJson(Parse(kText).value()), kText);
}

TEST(JsonFormsTest, KeyThatIsMissingOrNullKeepsItsDefault) {
  EXPECT_EQ(PrintJson(Parse(R"({"lives":null,"posts":[{}]})").value()),
            R"({"concept":"","facts":{},"id":"0","lives":3,"mood":"calm",)"
            R"("posts":[{"height":2.0}],"since":null})");
}

TEST(JsonFormsTest, MistakeIsToldWithItsKey) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {R"({"id":7})", "'id' must be a whole number in quotes"},
           {R"({"concept":1})", "'concept' must be text"},
           {R"({"mood":"sad"})", "'mood' must be a word such as 'calm'"},
           {R"({"lives":10})", "'lives' must be a whole number from 0 to 9"},
           {R"({"posts":[{},{},{}]})", "'posts' must be a list of at most 2"},
           {R"({"posts":[null]})", "each of 'posts' must be an object"},
           {R"({"posts":[{"height":1e99}]})", "'height' must be a number"},
           {R"({"facts":{"hp":{}}})", "'hp' must be a number, true, false"}}) {
    EXPECT_THAT(Parse(text).status().ToString(), HasSubstr(message));
  }
}

TEST(JsonFormsTest, BytesThatAreNoTextAreReplaced) {
  EXPECT_EQ(PrintJson(std::string("a\xFF")), "\"a\xEF\xBF\xBD\"");
}

TEST(JsonFormsTest, TypeScriptHasEveryListedFieldAndTheTypesThatTheyUse) {
  TypeScript types;
  EXPECT_EQ(TypeScriptOf<std::vector<std::optional<Guard>>>(types),
            "(Guard | null)[]");
  EXPECT_EQ(types.Declarations().value(), R"(
export type Facts = Record<string, Value>;

export interface Guard {
  id: Id;
  concept: string;
  mood: Mood;
  lives: number;
  posts: Tower[];
  since: number | null;
  facts: Facts;
}

export type Id = string;

export type Mood = "calm" | "angry";

export interface Tower {
  height: number;
}

export type Value = null | boolean | number | string | (number | Id)[];
)");
}

TEST(JsonFormsTest, RequestMayLeaveOutAnOptionalField) {
  TypeScript types;
  types.set_is_read(true);
  TypeScriptOf<Guard>(types);
  EXPECT_THAT(types.Declarations().value(), HasSubstr("since?: number | null"));
}

TEST(JsonFormsTest, TwoTypesOfOneNameAreRefused) {
  TypeScript types;
  TypeScriptOf<Post>(types);
  types.Alias("Tower", "string");
  EXPECT_THAT(types.Declarations().status().ToString(),
              HasSubstr("two types have one name"));
}

}  // namespace
}  // namespace wits
