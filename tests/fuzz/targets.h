#ifndef WITS_TESTS_FUZZ_TARGETS_H_
#define WITS_TESTS_FUZZ_TARGETS_H_

#include <span>
#include <string_view>

namespace wits::test {

// Takes any bytes. It aborts if a promise is broken, and says whether the input
// was accepted and got as far as a decision or a result.
struct FuzzTarget {
  std::string_view name;
  bool (*run)(std::string_view bytes);
};

std::span<const FuzzTarget> FuzzTargets();

}  // namespace wits::test

#endif  // WITS_TESTS_FUZZ_TARGETS_H_
