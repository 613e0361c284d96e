#ifndef WITS_SERVER_STUDIO_STARTING_SCORE_H_
#define WITS_SERVER_STUDIO_STARTING_SCORE_H_

#include <optional>
#include <string>
#include <string_view>

#include "core/pack/pack.h"
#include "core/utility/kernels.h"

namespace wits::studio {

// A warning, if `input` is a fact that scores zero by starting outside the
// range, for all who have the behavior. `wits check` cannot call that "never",
// as a fact's declared range is often far wider than what a game sends.
std::optional<std::string> StartsAtZero(const Pack& pack, OptionId behavior,
                                        std::string_view input,
                                        const Transfer& transfer);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_STARTING_SCORE_H_
