// Runs each fuzz target on its corpus, which keeps every input that once broke
// it, and on seeded damage to those inputs. scripts/fuzz looks for more.

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>

#include "gtest/gtest.h"

#include "core/base/random.h"
#include "tests/fuzz/targets.h"

namespace wits::test {
namespace {

std::set<std::string> CorpusOf(std::string_view target) {
  std::set<std::string> inputs;
  for (const auto& entry : std::filesystem::directory_iterator(
           std::filesystem::path(WITS_CORPUS_DIR) / target)) {
    std::ifstream file(entry.path(), std::ios::binary);
    inputs.emplace(std::istreambuf_iterator<char>(file),
                   std::istreambuf_iterator<char>());
  }
  return inputs;
}

std::string Damaged(std::string bytes, Random& random) {
  const size_t at = random.Below(bytes.size());
  const size_t from = random.Below(bytes.size());
  const size_t length = 1 + random.Below(12);
  switch (random.Below(3)) {
    case 0:
      return bytes.erase(at, length);
    case 1:
      return bytes.insert(at, bytes.substr(from, length));
    default:
      bytes[at] = static_cast<char>(random.Below(256));
      return bytes;
  }
}

class CorpusTest : public testing::TestWithParam<FuzzTarget> {};

TEST_P(CorpusTest, NoInputBreaksAPromise) {
  Random random(1);
  int accepted = 0;
  for (const std::string& input : CorpusOf(GetParam().name)) {
    accepted += GetParam().run(input) ? 1 : 0;
    for (int i = 0; i < 100; ++i) GetParam().run(Damaged(input, random));
  }
  EXPECT_GT(accepted, 0) << "the corpus no longer gets past the parser";
}

INSTANTIATE_TEST_SUITE_P(Fuzz, CorpusTest,
                         testing::ValuesIn(FuzzTargets().begin(),
                                           FuzzTargets().end()),
                         [](const auto& each) {
                           return std::string(each.param.name);
                         });

}  // namespace
}  // namespace wits::test
