#ifndef WITS_SERVER_SCENARIOS_POST_MORTEM_H_
#define WITS_SERVER_SCENARIOS_POST_MORTEM_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "core/pack/pack.h"
#include "server/scenarios/scenario.h"

namespace wits {

// How an expectation came out in one run, and why.
struct PostMortem {
  std::string seen;
  std::string explanation;  // Empty, or lines that each end in a newline.
};

// Plays `scenario` with `seed` again, up to the end of `step`, which holds
// `expectation`. It explains the tick of that step that tells the most.
PostMortem Examine(const std::shared_ptr<const Pack>& pack,
                   const Scenario& scenario, uint64_t seed, size_t step,
                   const Expectation& expectation);

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_POST_MORTEM_H_
