// What the requests and answers of several routes share.
#ifndef WITS_SERVER_STUDIO_ANSWER_PARTS_H_
#define WITS_SERVER_STUDIO_ANSWER_PARTS_H_

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

#include "core/base/diagnostics.h"
#include "core/json/fields.h"
#include "core/session/why_not.h"
#include "core/utility/kernels.h"

namespace wits {

inline constexpr auto kLevelNames =
    std::to_array<std::string_view>({"error", "warning"});
WITS_JSON_ENUM(Level, Level, kLevelNames)
WITS_JSON_FOR(Diagnostic, Diagnostic, it.file, it.line, it.column, it.level,
              it.message)

WITS_JSON_ENUM(CurveType, CurveType, kCurveTypeNames)
WITS_JSON_FOR(Curve, Curve, it.type, it.slope, it.exponent, it.xshift,
              it.yshift)

namespace studio {

// Unlike a SourcePos, it outlives its pack.
struct Place {
  std::string file;
  int line = 1;
  int column = 1;
  std::string revision;  // Of the pack whose file it is in, if that was served.

  WITS_JSON(Place, file, line, column, revision)
};

inline Place PlaceOf(SourcePos pos, std::string revision) {
  return {std::string(pos.file), pos.line, pos.column, std::move(revision)};
}

// As many as the page can show, errors first.
std::vector<Diagnostic> Shown(std::vector<Diagnostic> diagnostics);

std::vector<std::string> MessagesOf(std::span<const Notice> notices);

struct WhyNotAnswer {
  double time = 0;
  WhyNot why_not;

  WITS_JSON(WhyNotAnswer, time, Keyed("whyNot", why_not))
};

absl::StatusOr<WhyNotAnswer> AnswerWhyNot(const SavedTick& saved,
                                          const Inquiry& inquiry);

}  // namespace studio
}  // namespace wits

#endif  // WITS_SERVER_STUDIO_ANSWER_PARTS_H_
