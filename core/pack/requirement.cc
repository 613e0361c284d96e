#include "core/pack/requirement.h"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "core/base/text.h"
#include "core/pack/pack.h"

namespace wits {
namespace {

// Takes the next part off `version`, as a key that sorts in version order. In
// "v012rc" that is "v", then 12, then "rc", which comes before a bare 12.
auto TakePart(std::string_view& version) {
  std::string_view rest = version.substr(0, version.find('.'));
  version.remove_prefix(std::min(version.size(), rest.size() + 1));
  const auto take = [&rest](size_t length) {
    const std::string_view taken = rest.substr(0, length);
    rest.remove_prefix(taken.size());
    return taken;
  };
  constexpr std::string_view kDigits = "0123456789";
  const std::string_view prefix = take(rest.find_first_of(kDigits));
  take(rest.find_first_not_of('0'));
  const std::string_view number = take(rest.find_first_not_of(kDigits));
  return std::tuple(ToLower(prefix), number.size(), number, rest.empty(),
                    ToLower(rest));
}

bool IsBelow(std::string_view version, std::string_view least) {
  while (!version.empty() || !least.empty()) {
    const auto has = TakePart(version);
    const auto needs = TakePart(least);
    if (has != needs) return has < needs;
  }
  return false;
}

std::string Describe(std::string_view name, std::string_view version) {
  return Cat(name.empty() ? "a pack" : Cat("the pack ", Quoted(name)),
             version.empty() ? "" : Cat(" at version ", Quoted(version)));
}

}  // namespace

absl::Status PackRequirement::Check(const Pack& pack) const {
  if ((name.empty() || EqualsIgnoringCase(name, pack.name())) &&
      (least_version.empty() || !IsBelow(pack.version(), least_version))) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      Cat("the game needs ", Describe(name, least_version),
          least_version.empty() ? "" : " or later", ", and this is ",
          Describe(pack.name(), pack.version()),
          pack.name().empty() ? ", with no name" : "",
          pack.version().empty() ? ", with no version" : ""));
}

}  // namespace wits
