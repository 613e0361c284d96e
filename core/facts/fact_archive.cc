#include "core/facts/fact_archive.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/facts/tick_applier.h"

namespace wits {
namespace {

// Stands before an id that 32 bits cannot hold.
constexpr uint32_t kLongId = UINT32_MAX;

void SaveRoster(const Roster& roster, std::span<const Row> rows,
                ArchiveWriter& out) {
  out.PutCount(rows.size());
  for (const Row row : rows) {
    out.Put<uint64_t>(roster.id(row));
    out.PutText(roster.archetype_name(row));
    out.PutText(ToLower(roster.group_name(row)));
    out.Put<bool>(roster.counted(row));
  }
  std::map<std::string, uint32_t> spawned;
  for (GroupId group = 0; group < roster.groups().size(); ++group) {
    spawned[ToLower(roster.group_names()[group])] =
        roster.groups()[group].spawned;
  }
  out.PutCount(spawned.size());
  for (const auto& [name, count] : spawned) {
    out.PutText(name);
    out.Put<uint32_t>(count);
  }
}

absl::Status LoadRoster(ArchiveReader& in, const Limits& limits,
                        FactTable& facts) {
  Roster& roster = facts.mutable_roster();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const auto id = in.Get<uint64_t>();
    if (id == 0 || roster.Find(id) != kNobody) in.Fail();
    if (!in.ok()) break;
    const Row row = facts.Add(id, in.GetText());
    roster.SetGroup(row, in.GetText());
    if (in.Get<bool>()) roster.CountAsSpawned(row);
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const GroupId group = roster.InternGroup(in.GetText());
    roster.SetSpawned(group, in.Get<uint32_t>());
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  return absl::OkStatus();
}

// Writes a block for each name: the rows that hold it, with their values.
void SaveValues(const FactTable& facts, Scope scope, std::span<const Row> rows,
                ArchiveWriter& out) {
  const Schema& schema = facts.schema();
  std::map<KeyId, std::vector<Row>> holders;
  for (KeyId key = 0; key < schema.keys().size(); ++key) {
    const FactId fact = schema.Find(scope, key);
    if (fact == kNoIndex || schema.fact(fact).writer == Writer::kDerived) {
      continue;
    }
    std::ranges::copy_if(rows, std::back_inserter(holders[key]),
                         [&](Row row) { return facts.IsWritten(row, fact); });
  }
  for (const Row row : rows) {
    for (const auto& [key, value] : facts.loose(row)) {
      holders[key].push_back(row);
    }
  }
  std::map<std::string, KeyId> by_name;
  for (const auto& [key, holding] : holders) {
    if (!holding.empty()) by_name[ToLower(facts.KeyName(key))] = key;
  }
  out.PutCount(by_name.size());
  for (const auto& [name, key] : by_name) {
    out.PutText(name);
    out.PutCount(holders[key].size());
    for (const Row row : holders[key]) {
      PutRow(facts.roster(), row, out);
      out.PutValue(facts.Lookup(row, key));
    }
  }
}

void Restore(Row row, KeyId key, const Value& value, FactTable& facts) {
  const FactId fact = facts.schema().Find(ScopeOf(row), key);
  if (fact == kNoIndex) return facts.WriteLoose(row, key, value);
  const Writer writer = facts.schema().fact(fact).writer;
  if (writer == Writer::kGame || writer == Writer::kMemory ||
      writer == Writer::kRemembered) {
    facts.Write(row, fact, value);
  }
}

absl::Status LoadValues(ArchiveReader& in, const Limits& limits,
                        FactTable& facts) {
  for (size_t names = in.GetCount(); names > 0 && in.ok(); --names) {
    const KeyId key = facts.InternKey(in.GetText());
    for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
      const Row row = GetRow(facts.roster(), in);
      const Value value = in.GetValue();
      if (in.ok()) Restore(row, key, value, facts);
    }
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace

void SaveFacts(const FactTable& facts, ArchiveWriter& out) {
  const std::vector<Row> rows = facts.roster().RowsById();
  SaveRoster(facts.roster(), rows, out);
  SaveValues(facts, Scope::kWorld, {&kWorldRow, 1}, out);
  SaveValues(facts, Scope::kEntity, rows, out);
}

absl::Status LoadFacts(ArchiveReader& in, const Limits& limits,
                       FactTable& facts) {
  absl::Status status = LoadRoster(in, limits, facts);
  if (status.ok()) status = LoadValues(in, limits, facts);  // The world's.
  if (status.ok()) status = LoadValues(in, limits, facts);
  return status;
}

void PutRow(const Roster& roster, Row row, ArchiveWriter& out) {
  const EntityId id = roster.id(row);
  out.Put<uint32_t>(static_cast<uint32_t>(std::min<EntityId>(id, kLongId)));
  if (id >= kLongId) out.Put<uint64_t>(id);
}

Row GetRow(const Roster& roster, ArchiveReader& in) {
  EntityId id = in.Get<uint32_t>();
  if (id == kLongId) id = in.Get<uint64_t>();
  const Row row = id == 0 ? kWorldRow : roster.Find(id);
  if (row == kNobody) in.Fail();
  return row;
}

}  // namespace wits
