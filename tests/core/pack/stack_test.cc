#include <pthread.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/text.h"
#include "core/pack/pack.h"

namespace wits {
namespace {

using ::testing::HasSubstr;

// The job threads of game engines have no more. Code that is not optimised, or
// is sanitized, has far larger frames.
#ifdef __OPTIMIZE__
constexpr size_t kStackBytes = size_t{128} << 10;
#else
constexpr size_t kStackBytes = size_t{1} << 20;
#endif

// The messages of a pack that is loaded, and freed, on a thread with such a
// stack.
std::string LoadOnSmallStack(std::string_view yaml,
                             std::string_view script = "") {
  struct Job {
    FileMap files;
    std::string report;
  } job{{{"pack.yaml", Cat("format: 1\nscripts: a.txt\n", yaml)},
         {"a.txt", std::string(script)}}};
  const auto run = [](void* argument) -> void* {
    Job& given = *static_cast<Job*>(argument);
    const LoadedPack loaded = LoadPack(given.files);
    for (const Diagnostic& each : loaded.diagnostics.all())
      given.report += each.message + "\n";
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, run, &job);
  pthread_attr_destroy(&attributes);
  if (error != 0) return "no thread";
  pthread_join(thread, nullptr);
  return job.report;
}

std::string Times(int count, std::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

// Each reads the next, which is defined after it.
std::string ChainOfFacts(std::string_view prefix, std::string_view last) {
  std::string facts;
  for (int i = 0; i < 1000; ++i)
    facts += Cat("  f", i, ": {is: ", prefix, "f", i + 1, " + 1}\n");
  return Cat(facts, "  f1000: {is: ", last, "}\n");
}

std::string Derived(std::string_view expression) {
  return LoadOnSmallStack(
      Cat("facts:\n  boss: entity\n  a: {is: \"", expression, "\"}"));
}

TEST(SmallStackTest, HoldsAChainOfDerivedFacts) {
  EXPECT_EQ(LoadOnSmallStack("facts:\n" + ChainOfFacts("", "x")), "");
  EXPECT_EQ(LoadOnSmallStack("facts:\n" + ChainOfFacts("self.", "x")), "");
  EXPECT_EQ(LoadOnSmallStack("world:\n" + ChainOfFacts("world.", "time")), "");
}

TEST(SmallStackTest, HoldsALongCycleOfDerivedFacts) {
  EXPECT_THAT(LoadOnSmallStack("facts:\n" + ChainOfFacts("", "f0")),
              HasSubstr("derived facts form a cycle: f0 -> f1 -> f2"));
}

TEST(SmallStackTest, HoldsTheLongestSum) {
  EXPECT_EQ(Derived("x" + Times(495, " + y")), "");
  EXPECT_EQ(Derived("since(alive" + Times(495, " or paused") + ")"), "");
}

TEST(SmallStackTest, HoldsTheLongestChainOfMembers) {
  EXPECT_EQ(Derived(Times(495, "boss.") + "x"), "");
}

TEST(SmallStackTest, HoldsADeepExpression) {
  EXPECT_EQ(Derived(Times(63, "abs(") + "x" + Times(63, ")")), "");
  EXPECT_EQ(Derived(Times(24, "if(alive or paused and 1 == 1 + 2 * ") + "x" +
                    Times(24, ", 1, 2)")),
            "");
}

TEST(SmallStackTest, HoldsTheDeepestYaml) {
  EXPECT_THAT(LoadOnSmallStack("name: " + Times(900, "{a: ")),
              HasSubstr("may nest"));
}

TEST(SmallStackTest, HoldsLongChainsOfOtherDefinitions) {
  std::string archetypes = "archetypes:\n  a1000: {brain: b}\n";
  std::string states = "brains:\n b:\n  states:\n   s1000: {job: rest}\n";
  std::string script = "criterion C0 a 1\nresponse G1000 print a\n";
  for (int i = 0; i < 1000; ++i) {
    archetypes += Cat("  a", i, ": {extends: a", i + 1, "}\n");
    states += Cat("   s", i, ": {decide: {go: s", i + 1, "}}\n");
    script += Cat("response G", i, " {\nresponse G", i + 1, "\n}\n");
    if (i < 63) script += Cat("criterion C", i + 1, " { C", i, " }\n");
  }
  EXPECT_EQ(
      LoadOnSmallStack(archetypes + "brains: {b: {states: {s: {job: a}}}}"),
      "");
  EXPECT_EQ(LoadOnSmallStack(states + "archetypes: {a: {brain: b}}"), "");
  EXPECT_EQ(LoadOnSmallStack("", script), "");
}

}  // namespace
}  // namespace wits
