#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/pack/yaml_tree.h"

namespace wits {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string Show(const YamlNode& node) {
  if (node.is_scalar()) return Cat("<", node.text, ">");
  if (node.is_empty()) return "~";
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const YamlNode& child : node.children) {
    parts.push_back(Cat(child.key.text, child.key ? "=" : "", Show(child)));
  }
  return Cat(node.is_map() ? "{" : "[", absl::StrJoin(parts, " "),
             node.is_map() ? "}" : "]");
}

// The tree, or else the mistakes.
std::string Parse(std::string_view yaml) {
  Diagnostics diagnostics;
  const YamlNode tree = ParseYaml("f", yaml, diagnostics);
  std::string mistakes;
  for (const Diagnostic& each : diagnostics.all())
    mistakes += each.ToString() + "\n";
  return mistakes.empty() ? Show(tree) : mistakes;
}

auto IsError(const std::string& place, const std::string& words) {
  return AllOf(StartsWith("f:" + place), HasSubstr(words));
}

TEST(YamlTest, ScalarsStayAsWritten) {
  EXPECT_EQ(Parse("no: [no, 010, 1.50, 0x1F, on]"),
            "{no=[<no> <010> <1.50> <0x1F> <on>]}");
}

TEST(YamlTest, CommasInACallDoNotSplitIt) {
  EXPECT_EQ(Parse("{when: min(a, b) > 1, go: x}"),
            "{when=<min(a, b) > 1> go=<x>}");
  EXPECT_EQ(Parse("[clamp(a,0,max(b, 1)), c]"),
            "[<clamp(a, 0, max(b, 1))> <c>]");
  EXPECT_EQ(Parse("{a: max(x, 1, 1, 1), b: if(c, 'hot', d)}"),
            "{a=<max(x, 1, 1, 1)> b=<if(c, 'hot', d)>}");
}

TEST(YamlTest, AParenthesisThatIsNotACallJoinsNothing) {
  EXPECT_EQ(Parse("[sad (, fine]"), "[<sad (> <fine>]");
  EXPECT_EQ(Parse("[\"(\", \")\"]"), "[<(> <)>]");
  EXPECT_EQ(Parse("[a == '(', b)]"), "[<a == '('> <b)>]");
  EXPECT_EQ(Parse("{when: min(a, go: b)}"), "{when=<min(a> go=<b)>}");
}

TEST(YamlTest, AQuestionMarkWithinTextIsText) {
  EXPECT_EQ(Parse("[Who goes there?, What?? Me?, Qui va là ?]"),
            "[<Who goes there?> <What?? Me?> <Qui va là ?>]");
  EXPECT_EQ(Parse("{why?: 'a?', b: \"c?\"} # ?"), "{why?=<a?> b=<c?>}");
  EXPECT_EQ(Parse("? a\n: b?"), "{a=<b?>}");
}

TEST(YamlTest, KnowsWhereTextStands) {
  Diagnostics diagnostics;
  const YamlNode tree = ParseYaml(
      "f", "- &x a + b\n- \"a + b\"\n- [min(a, b), min(a,b)]\n- a\n  + b",
      diagnostics);
  ASSERT_EQ(tree.children.size(), 4);
  EXPECT_EQ(tree.children[0].pos.column, 6);
  EXPECT_EQ(tree.children[1].pos.column, 4);
  EXPECT_TRUE(tree.children[0].verbatim && tree.children[1].verbatim);
  EXPECT_TRUE(tree.children[2].children[0].verbatim);
  EXPECT_FALSE(tree.children[2].children[1].verbatim);
  EXPECT_FALSE(tree.children[3].verbatim);
}

TEST(YamlTest, AnExclamationMarkIsNeverDroppedInSilence) {
  for (const char* yaml :
       {"when: !hurt", "when: ! hurt", "when: !hurt and x", "when: &a ! hurt",
        "{when: !hurt, go: x}", "when: [!hurt]", "when: !(a or b)"}) {
    EXPECT_THAT(Parse(yaml), IsError("1:", "write 'not'")) << yaml;
  }
  EXPECT_EQ(Parse("say: '!hey'"), "{say=<!hey>}");
}

TEST(YamlTest, RepeatedKeysAreErrorsInAnyCase) {
  EXPECT_EQ(Parse("a: 1\nb: 2\nA: 3"),
            "f:3:1: error: repeated key 'A'; the first is at f:1\n");
}

TEST(YamlTest, MergedKeysYieldToWrittenAndEarlierOnes) {
  EXPECT_EQ(
      Parse("- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], X: 3}"),
      "[{x=<1> y=<1>} {y=<2> z=<2>} {y=<1> z=<2> X=<3>}]");
  EXPECT_THAT(Parse("<<: base"), IsError("1:5", "takes a map"));
}

TEST(YamlTest, AnAliasInsideItsAnchorIsAnError) {
  EXPECT_THAT(Parse("a: &a [1, *a]"), IsError("1:11", "its own anchor"));
}

TEST(YamlTest, AliasesExpandOnlySoFar) {
  std::string wide = "a0: &a0 [x, x]\n";
  std::string deep = wide;
  for (int i = 1; i < 100; ++i) {
    wide += Cat("a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
    deep += Cat("a", i, ": &a", i, " [*a", i - 1, "]\n");
  }
  EXPECT_THAT(Parse(wide), HasSubstr("may expand to 250000 values"));
  EXPECT_THAT(Parse(deep), HasSubstr("64 levels"));
}

TEST(YamlTest, NestsSixtyFourLevelsDeep) {
  const auto nested = [](size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  EXPECT_EQ(Parse(nested(64)), nested(64));
  EXPECT_THAT(Parse(nested(65)), IsError("1:65", "64 levels"));
  EXPECT_THAT(Parse(nested(1'000'000)), HasSubstr("64 levels"));
}

TEST(YamlTest, ASecondDocumentIsAnErrorUnlessEmpty) {
  EXPECT_THAT(Parse("a: 1\n---\nb: 2\n"), IsError("2:1", "one YAML document"));
  EXPECT_EQ(Parse("---\na: 1\n---\n"), "{a=<1>}");
  EXPECT_EQ(Parse("a: 1\n...\n"), "{a=<1>}");
}

TEST(YamlTest, SyntaxErrorsComeWithAPlaceAndAHint) {
  EXPECT_THAT(Parse("a: 1\nb: \"open\nc: 2\n"), IsError("2:", "never closed"));
  EXPECT_THAT(Parse("a: \"open\nb: \"shut\"\n"),
              IsError("1:5", "never closed"));
  EXPECT_THAT(Parse("a: 1\nb: [1, 2\n"), IsError("2:", "close the bracket"));
  EXPECT_THAT(Parse("a:\n\tb: 1\n"), IsError("2:", "not tabs"));
  EXPECT_THAT(Parse("a: 1\nb: Note: this\n"), IsError("2:", "double quotes"));
  EXPECT_THAT(Parse("when: 'smg' == weapon\n"), IsError("1:", "double quotes"));
  EXPECT_THAT(Parse("{a: if(b, 'c', 'd')}"), IsError("1:", "double quotes"));
  EXPECT_THAT(Parse("a: *b"), IsError("1:4", "&name"));
  EXPECT_THAT(Parse("  a: 1\nb: 2\n"), IsError("2:1", "indentation"));
  EXPECT_THAT(Parse(", a"), IsError("1:1", "does not belong"));
  EXPECT_THAT(Parse("a: b\x04"), IsError("1:5", "control character"));
}

TEST(YamlTest, WhatPastingLeavesBehindIsNamed) {
  EXPECT_EQ(Parse("a: Halte\u00A0!"), "{a=<Halte\u00A0!>}");
  EXPECT_THAT(Parse("```yaml\na: 1"), IsError("1:1", "Markdown"));
}

TEST(YamlTest, TextThatYamlWouldCutIsNamed) {
  EXPECT_THAT(Parse("- We are #1"), IsError("1:3: warning", "only 'We are'"));
  EXPECT_THAT(Parse("- [sighs] Fine."), IsError("1:", "goes in quotes"));
  EXPECT_EQ(Parse("- a # 1\n- 2 #3 was too much"), "[<a> <2>]");
}

TEST(YamlTest, TextComesOutAsUtf8) {
  EXPECT_EQ(Parse("a: caf\xC3\xA9"), "{a=<café>}");
  EXPECT_EQ(Parse("a: caf\xE9"), "{a=<café>}");
}

TEST(YamlTest, RandomTextGivesATreeOrALocatedError) {
  const std::vector<std::string> pieces = {
      "a",  ": ",  "- ",  "\n", " ",   "[",   "]", "{",  "}",
      ", ", "&x ", "*x ", "<<", "'",   "\"",  "!", "(",  ")",
      "|",  ">",   "? ",  "#",  "---", "...", "%", "\\", "\xE9"};
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string yaml;
    for (size_t n = random.Below(16); n > 0; --n)
      yaml += pieces[random.Below(pieces.size())];
    Diagnostics diagnostics;
    const YamlNode tree = ParseYaml("f", yaml, diagnostics);
    ASSERT_TRUE(tree.kind != YamlNode::Kind::kBroken ||
                diagnostics.errors() > 0)
        << yaml;
    for (const Diagnostic& each : diagnostics.all()) {
      ASSERT_LE(each.line, std::ranges::count(yaml, '\n') + 1) << yaml;
    }
  }
}

TEST(YamlTest, AFileWithinBracesKeepsItsPlaces) {
  EXPECT_EQ(Parse("# Made by a tool.\n---\n  {a: [b],\nc: d}"),
            "{a=[<b>] c=<d>}");
  EXPECT_THAT(Parse("\n {a: 1, a: 2}"), IsError("2:9", "repeated key"));
  EXPECT_THAT(Parse("{a: 1,\n a: 2}"), IsError("2:2", "repeated key"));
  EXPECT_THAT(Parse("{a: [1, 2"), IsError("1:5", "close the bracket"));
  EXPECT_THAT(Parse("{a: 1}\nb: 2"), IsError("2:1", "does not belong"));
}

}  // namespace
}  // namespace wits
