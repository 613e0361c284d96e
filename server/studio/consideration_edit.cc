#include "server/studio/consideration_edit.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/pack/file_kinds.h"
#include "server/curves/curve_text.h"
#include "server/curves/presets.h"
#include "server/scenarios/yaml_text.h"
#include "server/studio/yaml_editor.h"

namespace wits::studio {
namespace {

using Path = YamlEditor::Path;

bool SameTransfer(const Transfer& a, const Transfer& b) {
  return a.low == b.low && a.high == b.high && SameCurve(a.curve, b.curve);
}

Path Below(Path path, std::string step) {
  path.push_back(std::move(step));
  return path;
}

// A bound that stays is not touched, as it may be written as a constant.
bool SetRange(YamlEditor& yaml, const Path& path, const Transfer& old,
              const Transfer& now) {
  const bool low_stays = old.low == now.low;
  const bool high_stays = old.high == now.high;
  if (low_stays && high_stays) return true;
  if (yaml.Find(path) == nullptr) return yaml.Set(path, RangeYaml(now));
  return (low_stays || yaml.Set(Below(path, "0"), FormatNumber(now.low))) &&
         (high_stays || yaml.Set(Below(path, "1"), FormatNumber(now.high)));
}

bool SetCurve(YamlEditor& yaml, const Path& path, const Curve& curve) {
  const YamlNode* node = yaml.Find(path);
  if (node == nullptr || !yaml.IsBlock(*node)) {
    return yaml.Set(path, CurveYaml(curve));
  }
  // Key by key, which keeps the comments between them.
  return yaml.Set(Below(path, "type"), TypeName(curve)) &&
         std::ranges::all_of(kCurveParameters, [&](const auto& parameter) {
           const Path key = Below(path, parameter.first);
           const float value = curve.*parameter.second;
           return (value == Curve().*parameter.second && !yaml.Find(key)) ||
                  yaml.Set(key, FormatNumber(value));
         });
}

bool Change(YamlEditor& yaml, const Path& path, const Transfer& old,
            const Transfer& now) {
  const YamlNode* node = yaml.Find(path);
  if (node == nullptr) return false;
  if (node->is_scalar()) {
    return yaml.Set(path, ConsiderationYaml(YamlText(Trim(node->text)), now));
  }
  return SetRange(yaml, Below(path, "range"), old, now) &&
         (SameCurve(old.curve, now.curve) ||
          SetCurve(yaml, Below(path, "curve"), now.curve));
}

// By behavior.
using Transfers = std::vector<std::vector<Transfer>>;

Transfers TransfersOf(const Pack& pack) {
  const NpcProgram& npcs = pack.npcs();
  Transfers all;
  for (OptionId id = 0; id < npcs.options.size() &&
                        npcs.options[id].kind == Option::Kind::kBehavior;
       ++id) {
    all.emplace_back();
    for (const auto& each : npcs.utility.considerations(id)) {
      all.back().push_back(each.transfer);
    }
  }
  return all;
}

absl::StatusOr<Draft> FileDefining(const Path& path, const Pack& pack,
                                   const Workspace& workspace) {
  for (const auto& [name, contents] : pack.files()) {
    if (IsYamlName(name) && YamlEditor(contents).Find(path)) {
      absl::StatusOr<Draft> draft = workspace.Open(pack, name);
      if (!draft.ok() || YamlEditor(draft->text).Find(path)) return draft;
    }
  }
  return absl::AbortedError("the files on disk no longer match the pack");
}

}  // namespace

absl::StatusOr<Draft> ApplyEdit(const ConsiderationEdit& edit, const Pack& pack,
                                const Workspace& workspace) {
  Transfers expected = TransfersOf(pack);
  const OptionId id = pack.npcs().options.names().Find(edit.behavior);
  if (id >= expected.size() ||
      (edit.index && *edit.index >= expected[id].size())) {
    return absl::NotFoundError(
        Cat("the pack has no behavior ", Quoted(edit.behavior),
            edit.index ? " with that consideration" : ""));
  }
  const Path behavior = {"behaviors", edit.behavior};
  absl::StatusOr<Draft> draft = FileDefining(behavior, pack, workspace);
  if (!draft.ok()) return draft;

  YamlEditor yaml(draft->text);
  const Path list = Below(behavior, "considerations");
  bool placed = false;
  if (edit.index) {
    Transfer& transfer = expected[id][*edit.index];
    placed =
        Change(yaml, Below(list, Cat(*edit.index)), transfer, edit.transfer);
    transfer = edit.transfer;
  } else {
    placed = yaml.Append(
        list, ConsiderationYaml(YamlText(Trim(edit.input)), edit.transfer));
    expected[id].push_back(edit.transfer);
  }
  if (placed) {
    draft->text = yaml.text();
    const absl::StatusOr<Trial> trial = workspace.Try(pack, {&*draft, 1});
    if (!trial.ok()) return trial.status();
    const LoadedPack& loaded = trial->loaded;
    if (loaded.pack == nullptr) return FirstError(loaded.diagnostics, "");
    if (std::ranges::equal(TransfersOf(*loaded.pack), expected,
                           [](const auto& a, const auto& b) {
                             return std::ranges::equal(a, b, SameTransfer);
                           })) {
      return draft;
    }
  }
  return absl::FailedPreconditionError(
      Cat("cannot change ", Quoted(edit.behavior),
          " alone: it shares an anchor, has an unusual layout, or has just "
          "changed on disk; edit ",
          draft->path, " under Files"));
}

}  // namespace wits::studio
