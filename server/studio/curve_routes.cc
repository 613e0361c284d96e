#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

#include "core/base/text.h"
#include "server/curves/presets.h"
#include "server/studio/answer_parts.h"
#include "server/studio/consideration_edit.h"
#include "server/studio/routes.h"

namespace wits {

WITS_JSON_ENUM(Direction, Direction, kDirectionNames)
WITS_JSON_ENUM(Pace, Pace, kPaceNames)
WITS_JSON_FOR(Transfer, Shape, it.low, it.high, it.wrap, it.curve)

}  // namespace wits

namespace wits::studio {
namespace {

constexpr size_t kPlotSamples = 129;
constexpr size_t kThumbnailSamples = 33;
constexpr size_t kMostMarks = 64;

absl::Status CheckRange(const Transfer& shape) {
  if (shape.low < shape.high) return absl::OkStatus();
  return absl::InvalidArgumentError("a range must end above where it starts");
}

struct PresetsRequest {
  std::optional<Direction> direction;
  std::optional<Pace> pace;

  WITS_JSON(PresetsRequest, direction, pace)
};

struct PresetsAnswer {
  struct Preset {
    std::string name;
    std::string description;
    Curve curve;
    std::vector<float> samples;

    WITS_JSON(Preset, name, description, curve, samples)
  };

  std::vector<Preset> presets;
  std::vector<Pace> paces;  // That some preset of the direction has.

  WITS_JSON(PresetsAnswer, presets, paces)
};

absl::StatusOr<PresetsAnswer> PresetsRoute(const Call&,
                                           const PresetsRequest& request) {
  PresetsAnswer answer;
  for (const auto& [name, curve] :
       FindPresets(request.direction, request.pace)) {
    answer.presets.push_back({std::string(name),
                              std::string(DescribePreset(name)), curve,
                              SampleCurve(curve, kThumbnailSamples)});
  }
  for (size_t i = 0; i < kPaceNames.size(); ++i) {
    const auto pace = static_cast<Pace>(i);
    if (!FindPresets(request.direction, pace).empty())
      answer.paces.push_back(pace);
  }
  return answer;
}

struct PlotRequest {
  Transfer shape;
  ListUpTo<kMostMarks, float> marks;

  WITS_JSON(PlotRequest, shape, marks)
};

struct Plot {
  struct Mark {
    float input = 0;
    double at = 0;  // Where the input lands once clamped or wrapped.
    float output = 0;

    WITS_JSON(PlotMark, input, at, output)
  };

  std::vector<double> inputs;
  std::vector<float> outputs;
  std::string preset;
  std::vector<Mark> marks;

  WITS_JSON(Plot, inputs, outputs, preset, marks)
};

absl::StatusOr<Plot> PlotRoute(const Call&, const PlotRequest& request) {
  const Transfer& shape = request.shape;
  if (auto status = CheckRange(shape); !status.ok()) return status;
  Plot plot{.outputs = SampleCurve(shape.curve, kPlotSamples),
            .preset = std::string(PresetName(shape.curve))};
  const double span = Widen(shape.high) - Widen(shape.low);
  for (size_t i = 0; i < kPlotSamples; ++i) {
    plot.inputs.push_back(Widen(shape.low) + span * i / (kPlotSamples - 1));
  }
  Transfer straight = shape;
  straight.curve = {};
  for (const float input : request.marks) {
    plot.marks.push_back({.input = input,
                          .at = shape.low + span * ScoreAt(straight, input),
                          .output = ScoreAt(shape, input)});
  }
  return plot;
}

struct ConsiderationRequest {
  struct Seen {
    Count index;
    Transfer shape;

    WITS_JSON(SeenConsideration, index, shape)
  };

  std::string behavior;
  std::string input;
  Transfer shape;
  // The one to change, as the page last saw it. Without it, one is added.
  std::optional<Seen> seen;
  std::optional<bool> remove;  // The one that was seen.
  std::optional<bool> save;

  WITS_JSON(ConsiderationEdit, behavior, input, shape, seen, remove, save)
};

struct Change {
  std::string file;
  int line = 1;
  std::string text;
  std::string was;  // The lines that `text` replaces.
  std::string revision;
  std::vector<Diagnostic> warnings;  // Those that the edit adds.

  WITS_JSON(ConsiderationChange, file, line, text, was, revision, warnings)
};

// The whole lines that differ, and where they start.
Change ChangeOf(const EditedFile& file) {
  const std::vector<std::string> old = absl::StrSplit(file.old_text, '\n');
  const std::vector<std::string> now = absl::StrSplit(file.draft.text, '\n');
  const auto [old_from, from] = std::ranges::mismatch(old, now);
  const auto [old_to, to] =
      std::mismatch(old.rbegin(), std::reverse_iterator(old_from), now.rbegin(),
                    std::reverse_iterator(from));
  return {.file = file.draft.path,
          .line = static_cast<int>(from - now.begin()) + 1,
          .text = absl::StrJoin(from, to.base(), "\n"),
          .was = absl::StrJoin(old_from, old_to.base(), "\n"),
          .revision = file.revision,
          .warnings = Shown(file.warnings)};
}

absl::StatusOr<Change> ConsiderationRoute(const Call& call,
                                          const ConsiderationRequest& request) {
  if (auto status = CheckRange(request.shape); !status.ok()) return status;
  ConsiderationEdit edit{.behavior = request.behavior,
                         .input = request.input,
                         .transfer = request.shape};
  if (const auto& seen = request.seen) {
    if (auto status = CheckRange(seen->shape); !status.ok()) return status;
    edit.seen = {seen->index, seen->shape};
  }
  edit.removes = request.remove.value_or(false);
  if (edit.removes && !edit.seen)
    return absl::InvalidArgumentError("'remove' needs 'seen'");
  const bool saves = request.save.value_or(false);
  PackStore& packs = call.host.packs();
  // Another editor may have saved since the store last looked.
  if (saves && call.workspace.editable()) packs.ReloadNow();
  const std::shared_ptr<const Pack> pack = packs.Current()->pack;
  absl::StatusOr<EditedFile> file = ApplyEdit(edit, *pack, call.workspace);
  if (!file.ok()) return file.status();
  if (saves) {
    const absl::Status saved = call.workspace.Save(*pack, {&file->draft, 1});
    if (!saved.ok()) return saved;
    packs.ReloadNow();
  }
  return ChangeOf(*file);
}

}  // namespace

Routes CurveRoutes() {
  return {
      {"presets", PresetsRoute},
      {"plot", PlotRoute},
      {"consideration", ConsiderationRoute},
  };
}

}  // namespace wits::studio
