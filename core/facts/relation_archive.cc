#include "core/facts/relation_archive.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/losses.h"
#include "core/facts/fact_archive.h"
#include "core/facts/tick_applier.h"

namespace wits {
namespace {

void SaveTable(const FactTable& facts, RelationId relation, Row holder,
               ArchiveWriter& out) {
  const Roster& roster = facts.roster();
  const std::span<const Relations::Entry> held =
      facts.relations().Of(relation, holder);
  std::vector<Relations::Entry> entries(held.begin(), held.end());
  std::ranges::sort(entries, {}, [&](const Relations::Entry& each) {
    return roster.id(each.about);
  });
  PutRow(roster, holder, out);
  out.PutCount(entries.size());
  const FactType type = facts.schema().relation(relation).value.type;
  for (const auto& [about, value, written_at, written_in] : entries) {
    PutRow(roster, about, out);
    out.PutValue(facts.Decode(type, value));
    out.Put<double>(written_at);
    out.Put<uint64_t>(written_in);
  }
}

void Restore(RelationId relation, Row holder, const Relations::Entry& entry,
             Relations& relations) {
  const Relations::Entry* const held =
      relations.Find(relation, holder, entry.about);
  if (held != nullptr && held->written_in >= entry.written_in) return;
  relations.Write(relation, holder, entry);
  relations.Trim(relation, holder);
}

// Those that a saved table goes to.
std::span<const Row> HeirsOf(const Row& holder, bool splits,
                             const Roster& roster) {
  const GroupId group = roster.group_of(holder);
  if (splits && group != kNoIndex) return roster.groups()[group].members;
  return {&holder, 1};
}

}  // namespace

void SaveRelations(const FactTable& facts, std::span<const Row> entities,
                   ArchiveWriter& out) {
  const Schema& schema = facts.schema();
  out.PutCount(schema.relation_names().size());
  std::vector<Row> holders;
  for (RelationId id = 0; id < schema.relation_names().size(); ++id) {
    const RelationInfo& info = schema.relation(id);
    std::vector<bool> listed(facts.roster().groups().size());
    holders.clear();
    for (const Row row : entities) {
      const GroupId group =
          info.shared ? facts.roster().group_of(row) : kNoIndex;
      if (group != kNoIndex && listed[group]) continue;
      if (group != kNoIndex) listed[group] = true;
      if (!facts.relations().Of(id, row).empty()) holders.push_back(row);
    }
    out.PutText(info.value.name);
    out.Put<bool>(info.shared);
    out.PutCount(holders.size());
    for (const Row holder : holders) SaveTable(facts, id, holder, out);
  }
}

absl::Status LoadRelations(CheckpointReader& in, const Limits& limits,
                           FactTable& facts) {
  const Schema& schema = facts.schema();
  const Roster& roster = facts.roster();
  for (size_t names = in.GetCount(); names > 0 && in.ok(); --names) {
    const std::string_view name = in.GetText();
    const RelationId id = schema.relation_names().Find(name);
    const bool splits =
        in.Get<bool>() && id != kNoIndex && !schema.relation(id).shared;
    for (size_t tables = in.GetCount(); tables > 0 && in.ok(); --tables) {
      const Row holder = GetRow(roster, in);
      for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
        Relations::Entry entry{.about = GetRow(roster, in)};
        const Value saved = in.GetValue();
        entry.written_at = in.GetTime();
        entry.written_in = in.Get<uint64_t>();
        if (std::min(holder, entry.about) < kFirstEntityRow) in.Fail();
        if (!in.ok()) break;
        const std::optional<Position> value =
            id == kNoIndex ? std::nullopt
                           : facts.Encode(schema.relation(id).value, saved);
        if (!value) {
          in.losses().Add("relation", name);
          continue;
        }
        entry.value = *value;
        for (const Row heir : HeirsOf(holder, splits, roster))
          Restore(id, heir, entry, facts.mutable_relations());
        if (auto status = CheckLimits(facts, limits); !status.ok())
          return status;
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace wits
