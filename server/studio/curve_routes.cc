#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "server/curves/presets.h"
#include "server/studio/consideration_edit.h"
#include "server/studio/routes.h"

namespace wits::studio {
namespace {

constexpr size_t kPlotSamples = 129;
constexpr size_t kThumbnailSamples = 33;
constexpr size_t kMostMarks = 64;

absl::StatusOr<Transfer> ReadTransfer(const Arguments& args) {
  const Arguments curve = args.Object("curve");
  const Transfer transfer{
      .low = args.Number("low", 0),
      .high = args.Number("high", 1),
      .wrap = args.Flag("wrap"),
      .curve = {static_cast<CurveType>(curve.Choice("type", kCurveTypeNames)),
                curve.Number("slope", 1), curve.Number("exponent", 1),
                curve.Number("xshift", 0), curve.Number("yshift", 0)}};
  if (transfer.low < transfer.high) return transfer;
  return absl::InvalidArgumentError("a range must end above where it starts");
}

Json SamplesJson(const Curve& curve, size_t count) {
  Json samples = Json::array();
  for (const float sample : SampleCurve(curve, count)) {
    samples.push_back(Widen(sample));
  }
  return samples;
}

template <typename Enum>
std::optional<Enum> Asked(const Arguments& args, const char* key,
                          std::span<const std::string_view> names) {
  if (!args.Has(key)) return std::nullopt;
  return static_cast<Enum>(args.Choice(key, names));
}

// The whole lines of `now` that differ from `old`, and where they start.
Json ChangeJson(const std::string& path, std::string_view old,
                std::string_view now) {
  const size_t head = std::ranges::mismatch(old, now).in2 - now.begin();
  size_t tail = 0;
  while (head + tail < std::min(old.size(), now.size()) &&
         old[old.size() - 1 - tail] == now[now.size() - 1 - tail]) {
    ++tail;
  }
  const size_t from = now.substr(0, head).rfind('\n') + 1;
  const size_t to = now.find('\n', std::max(head + 1, now.size() - tail) - 1);
  return {{"file", path},
          {"line", std::ranges::count(now.substr(0, from), '\n') + 1},
          {"text", now.substr(from, to - from)}};
}

}  // namespace

Answer PresetsRoute(const Call& call) {
  const auto direction =
      Asked<Direction>(call.args, "direction", kDirectionNames);
  Json presets = Json::array();
  for (const CurvePreset& preset :
       FindPresets(direction, Asked<Pace>(call.args, "pace", kPaceNames))) {
    presets.push_back(
        {{"name", preset.name},
         {"description", DescribePreset(preset.name)},
         {"curve", CurveJson(preset.curve)},
         {"samples", SamplesJson(preset.curve, kThumbnailSamples)}});
  }
  Json paces = Json::array();
  for (size_t pace = 0; pace < kPaceNames.size(); ++pace) {
    if (!FindPresets(direction, static_cast<Pace>(pace)).empty()) {
      paces.push_back(kPaceNames[pace]);
    }
  }
  return Json{{"presets", std::move(presets)}, {"paces", std::move(paces)}};
}

Answer PlotRoute(const Call& call) {
  const absl::StatusOr<Transfer> transfer =
      ReadTransfer(call.args.Object("shape"));
  if (!transfer.ok()) return transfer.status();
  const double span = Widen(transfer->high) - Widen(transfer->low);
  Json inputs = Json::array();
  for (size_t i = 0; i < kPlotSamples; ++i) {
    inputs.push_back(Widen(transfer->low) + span * i / (kPlotSamples - 1));
  }
  // A straight line shows where an input lands once clamped or wrapped.
  Transfer straight = *transfer;
  straight.curve = {};
  Json marks = Json::array();
  for (const float input : call.args.Numbers("marks", kMostMarks)) {
    marks.push_back({{"input", Widen(input)},
                     {"at", transfer->low + span * ScoreAt(straight, input)},
                     {"output", Widen(ScoreAt(*transfer, input))}});
  }
  return Json{{"inputs", std::move(inputs)},
              {"outputs", SamplesJson(transfer->curve, kPlotSamples)},
              {"preset", PresetName(transfer->curve)},
              {"marks", std::move(marks)}};
}

Answer ConsiderationRoute(const Call& call) {
  const absl::StatusOr<Transfer> transfer =
      ReadTransfer(call.args.Object("shape"));
  if (!transfer.ok()) return transfer.status();
  ConsiderationEdit edit{.behavior = call.args.Text("behavior"),
                         .input = call.args.Text("input"),
                         .transfer = *transfer};
  if (call.args.Has("seen")) {
    const Arguments seen = call.args.Object("seen");
    const absl::StatusOr<Transfer> old = ReadTransfer(seen.Object("shape"));
    if (!old.ok()) return old.status();
    edit.seen = {seen.Count("index", UINT32_MAX), *old};
  }
  const bool saves = call.args.Flag("save") && call.args.status().ok();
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
  Json change = ChangeJson(file->draft.path, file->old_text, file->draft.text);
  change["revision"] = file->revision;
  change["warnings"] = DiagnosticsJson(std::move(file->warnings));
  return change;
}

}  // namespace wits::studio
