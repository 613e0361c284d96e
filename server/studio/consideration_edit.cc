#include "server/studio/consideration_edit.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/lint/lint.h"
#include "core/pack/file_kinds.h"
#include "server/curves/curve_text.h"
#include "server/curves/presets.h"
#include "server/editing/yaml_editor.h"
#include "server/scenarios/yaml_text.h"
#include "server/studio/starting_score.h"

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
  const YamlNode* node = yaml.Find(path);
  if (node == nullptr || !node->is_list())
    return yaml.Set(path, RangeYaml(now));
  return (low_stays || yaml.Set(Below(path, "0"), FormatNumber(now.low))) &&
         (high_stays || yaml.Set(Below(path, "1"), FormatNumber(now.high)));
}

// Within a map only the values that differ are touched, which keeps the
// comments between them and the constants that the others are written as.
bool SetCurve(YamlEditor& yaml, const Path& path, const Curve& old,
              const Curve& now) {
  const YamlNode* node = yaml.Find(path);
  if (node == nullptr || !node->is_map()) return yaml.Set(path, CurveYaml(now));
  // The old `type` may name a preset, which gives the missing keys its values.
  const bool retyped = old.type != now.type;
  if (retyped && !yaml.Set(Below(path, "type"), TypeName(now))) return false;
  return std::ranges::all_of(kCurveParameters, [&](const auto& parameter) {
    const auto& [name, member] = parameter;
    const Path key = Below(path, name);
    Curve untouched = now;
    untouched.*member =
        retyped && yaml.Find(key) == nullptr ? Curve().*member : old.*member;
    return SameCurve(untouched, now) ||
           yaml.Set(key, FormatNumber(now.*member));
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
          SetCurve(yaml, Below(path, "curve"), old.curve, now.curve));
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

// Where the consideration that the page saw is now.
std::optional<size_t> IndexOfSeen(const ConsiderationEdit& edit,
                                  std::span<const ConsiderationSpec> specs,
                                  std::span<const Transfer> transfers) {
  std::optional<size_t> found;
  for (size_t i = 0; i < specs.size(); ++i) {
    if (specs[i].input.text == edit.input &&
        SameTransfer(transfers[i], edit.seen->transfer) &&
        (!found || i == edit.seen->index)) {
      found = i;
    }
  }
  return found;
}

absl::StatusOr<LoadedPack> Checked(const Draft& draft, const Pack& pack,
                                   const Workspace& workspace) {
  PackSpecs specs;
  absl::StatusOr<Trial> trial = workspace.Try(pack, {&draft, 1}, &specs);
  if (!trial.ok()) return trial.status();
  return WithChecks(std::move(trial->loaded), specs);
}

// Without its place or those that it cites, which an edit may move.
std::tuple<std::string, std::string, std::string> GistOf(
    const Diagnostic& each) {
  const Topic& topic = each.topic;
  return {each.file, topic.kind,
          topic.kind.empty() ? each.message : topic.name};
}

absl::StatusOr<std::vector<Diagnostic>> AddedWarnings(
    const EditedFile& file, const Diagnostics& after, const Pack& pack,
    const Workspace& workspace) {
  std::vector<Diagnostic> added;
  if (after.all().empty()) return added;
  const absl::StatusOr<LoadedPack> before =
      Checked({file.draft.path, file.old_text}, pack, workspace);
  if (!before.ok()) return before.status();
  std::multiset<std::tuple<std::string, std::string, std::string>> known;
  for (const Diagnostic& each : before->diagnostics.all()) {
    known.insert(GistOf(each));
  }
  for (const Diagnostic& each : after.all()) {
    if (!known.extract(GistOf(each))) added.push_back(each);
  }
  return added;
}

}  // namespace

absl::StatusOr<EditedFile> ApplyEdit(const ConsiderationEdit& edit,
                                     const Pack& pack, Workspace& workspace) {
  Transfers expected = TransfersOf(pack);
  const OptionId id = pack.npcs().options.names().Find(edit.behavior);
  if (id >= expected.size()) {
    return absl::NotFoundError(
        Cat("the pack has no behavior ", Quoted(edit.behavior)));
  }
  const Path behavior = {"behaviors", edit.behavior};
  const absl::StatusOr<Draft> old = FileDefining(behavior, pack, workspace);
  if (!old.ok()) return old.status();

  YamlEditor yaml(old->text);
  const Path list = Below(behavior, "considerations");
  Path changed = yaml.Find(list) != nullptr ? list : behavior;
  bool placed = false;
  bool range_varies = false;
  if (edit.seen) {
    const auto written = workspace.Written(pack);
    if (!written.ok()) return written.status();
    const auto& specs = (*written)->specs.npcs.behaviors[id].considerations;
    const std::optional<size_t> index = IndexOfSeen(edit, specs, expected[id]);
    if (!index) {
      return absl::AbortedError(
          "this consideration has just changed; look again before saving");
    }
    Transfer& transfer = expected[id][*index];
    range_varies = specs[*index].bounds.has_value();
    if (edit.removes) {
      placed = yaml.Remove(list, *index);
      expected[id].erase(expected[id].begin() + static_cast<ptrdiff_t>(*index));
    } else if (range_varies && (transfer.low != edit.transfer.low ||
                                transfer.high != edit.transfer.high)) {
      return absl::FailedPreconditionError(
          Cat("this range is worked out by an expression; edit it in ",
              old->path, " under Files"));
    } else {
      changed = yaml.ItemOf(list, *index);
      placed = Change(yaml, changed, transfer, edit.transfer);
      transfer = edit.transfer;
    }
  } else {
    placed = yaml.Append(
        list, ConsiderationYaml(YamlText(Trim(edit.input)), edit.transfer));
    expected[id].push_back(edit.transfer);
  }
  const absl::Status refusal = absl::FailedPreconditionError(
      Cat("cannot change ", Quoted(edit.behavior),
          " alone: it shares an anchor, has an unusual layout, or has just "
          "changed on disk; edit ",
          old->path, " under Files"));
  if (!placed || !yaml.SameOutside(changed, YamlEditor(old->text))) {
    return refusal;
  }

  EditedFile file{old->text, {old->path, yaml.text(), old->version}};
  const absl::StatusOr<LoadedPack> loaded =
      Checked(file.draft, pack, workspace);
  if (!loaded.ok()) return loaded.status();
  if (loaded->pack == nullptr) return FirstError(loaded->diagnostics, "");
  if (!std::ranges::equal(TransfersOf(*loaded->pack), expected,
                          [](const auto& a, const auto& b) {
                            return std::ranges::equal(a, b, SameTransfer);
                          })) {
    return refusal;
  }
  auto warnings = AddedWarnings(file, loaded->diagnostics, pack, workspace);
  if (!warnings.ok()) return warnings.status();
  file.revision = loaded->pack->revision();
  file.warnings = *std::move(warnings);
  const std::string_view input = Trim(edit.input);
  const auto doubt = StartsAtZero(pack, id, input, edit.transfer);
  if (doubt && !edit.removes && !range_varies && file.warnings.empty() &&
      !(edit.seen && StartsAtZero(pack, id, input, edit.seen->transfer))) {
    const YamlNode* node =
        edit.seen ? yaml.Find(changed) : &yaml.Find(list)->children.back();
    file.warnings.push_back(
        {old->path, node->pos.line, node->pos.column, Level::kWarning, *doubt});
  }
  return file;
}

}  // namespace wits::studio
