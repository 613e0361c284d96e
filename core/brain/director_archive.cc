// The part of Director that saves and loads.

#include "core/brain/director.h"
#include "core/facts/fact_archive.h"

namespace wits {

void Director::Save(std::span<const Row> entities, ArchiveWriter& out) const {
  out.Put<uint32_t>(orders_.last_number());
  out.PutCount(entities.size());
  for (const Row row : entities) {
    PutRow(roster_, row, out);
    orders_.Save(row, out);
    brains_.Save(row, out);
    activities_.Save(row, out);
    const Activity& activity = activities_[row];
    const bool keeps_event =
        activity.running() &&
        program_.options[activity.option].event != kNoEventNode;
    out.Put<bool>(keeps_event);
    if (keeps_event) kept_events_.Save(row, Keeper::kOption, out);
    entrants_.Save(row, out);
  }
  joint_actions_.Save(out);
  history_.Save(out);
  turns_.Save(entities, out);
  columns_.Save(entities, out);
}

void Director::Load(CheckpointReader& in) {
  Admit({}, {});
  orders_.set_last_number(in.Get<uint32_t>());
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n)
    LoadNpc(GetRow(roster_, in), in);
  joint_actions_.Load(in);
  history_.Load(in);
  turns_.Load(in);
  columns_.Load(in);
}

void Director::LoadNpc(Row row, CheckpointReader& in) {
  if (row < kFirstEntityRow) return in.Fail();
  orders_.Load(row, in);
  brains_.Load(row, in);
  activities_.Load(row, in);
  if (in.format() > 1 && in.Get<bool>())
    kept_events_.Load(row, Keeper::kOption, in);
  entrants_.Load(row, in);

  // After an edit the state may no longer offer what the NPC was doing.
  const bool is_entering =
      brains_.IsUnderWay(row) && StateOf(row).kind == State::Kind::kEntry;
  if (!is_entering) entrants_.Forget(row);
  if (is_entering && !entrants_.has_begun(row)) brains_.Suspend(row);
  Activity& activity = activities_[row];
  if (!brains_.IsUnderWay(row) || is_entering ||
      (activity.part != Activity::Part::kPartner &&
       !StateOf(row).repertoire.Offers(activity.option))) {
    activity = {};
  }
}

}  // namespace wits
