#ifndef WITS_SERVER_STUDIO_FILE_LISTS_H_
#define WITS_SERVER_STUDIO_FILE_LISTS_H_

#include <optional>
#include <string>
#include <string_view>

namespace wits::studio {

// `yaml` with `to` in place of `from` among its `scripts` and `sheets`, or
// without `from` if `to` is empty. Nothing if it does not list `from`, or does
// so in a layout that cannot be changed.
std::optional<std::string> Relisted(std::string_view yaml,
                                    std::string_view from, std::string_view to);

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_FILE_LISTS_H_
