#ifndef WITS_TESTS_SUPPORT_INSTRUCTION_SETS_H_
#define WITS_TESTS_SUPPORT_INSTRUCTION_SETS_H_

#include <cstdint>

#include "absl/cleanup/cleanup.h"
#include "gtest/gtest.h"
#include "hwy/targets.h"

namespace wits::test {

// Calls `run` once for each instruction set that this CPU has, with Highway
// dispatching to that one.
template <typename Run>
void OnEachInstructionSet(Run run) {
  const absl::Cleanup restore = [] { hwy::SetSupportedTargetsForTest(0); };
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    run();
  }
}

}  // namespace wits::test

#endif  // WITS_TESTS_SUPPORT_INSTRUCTION_SETS_H_
