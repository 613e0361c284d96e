#include "core/facts/fact_archive.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/facts/tick_applier.h"

namespace wits {
namespace {

void SaveRoster(const Roster& roster, std::span<const Row> rows,
                ArchiveWriter& out) {
  std::vector<std::pair<std::string, uint32_t>> spawned;
  spawned.reserve(roster.groups().size());
  for (GroupId group = 0; group < roster.groups().size(); ++group) {
    spawned.emplace_back(ToLower(roster.group_names()[group]),
                         roster.groups()[group].spawned);
  }
  out.PutCount(rows.size());
  for (const Row row : rows) {
    const GroupId group = roster.group_of(row);
    out.Put<uint64_t>(roster.id(row));
    out.PutText(roster.archetype_name(row));
    out.PutText(group == kNoIndex ? std::string_view() : spawned[group].first);
    out.Put<bool>(roster.counted(row));
  }
  std::ranges::sort(spawned);
  out.PutCount(spawned.size());
  for (const auto& [name, count] : spawned) {
    out.PutText(name);
    out.Put<uint32_t>(count);
  }
}

absl::Status LoadRoster(CheckpointReader& in, const Limits& limits,
                        FactTable& facts) {
  Roster& roster = facts.mutable_roster();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const auto id = in.Get<uint64_t>();
    if (id == 0 || roster.Find(id) != kNobody) in.Fail();
    if (!in.ok()) break;
    const Row row = facts.Add(id, in.GetText());
    facts.SetGroup(row, in.GetText());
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

void SaveDeclared(const FactTable& facts, FactId fact,
                  std::span<const Row> rows, ArchiveWriter& out) {
  const auto written = [&](Row row) { return facts.IsWritten(row, fact); };
  const FactType type = facts.schema().fact(fact).type;
  out.PutCount(std::ranges::count_if(rows, written));
  for (const Row row : rows) {
    if (!written(row)) continue;
    PutRow(facts.roster(), row, out);
    const float value = facts.Get(row, fact);
    if (type == FactType::kNumber && std::isfinite(value)) {
      out.PutNumber(value);
    } else {
      out.PutValue(facts.GetValue(row, fact));
    }
  }
}

// Writes a block for each name: the rows that hold it, with their values.
void SaveValues(const FactTable& facts, Scope scope, std::span<const Row> rows,
                ArchiveWriter& out) {
  const Schema& schema = facts.schema();
  std::map<std::string, KeyId> by_name;
  for (KeyId key = 0; key < schema.keys().size(); ++key) {
    const FactId fact = schema.Find(scope, key);
    if (fact != kNoIndex && schema.fact(fact).writer != Writer::kDerived &&
        std::ranges::any_of(
            rows, [&](Row row) { return facts.IsWritten(row, fact); })) {
      by_name[ToLower(facts.KeyName(key))] = key;
    }
  }
  absl::flat_hash_map<KeyId, std::vector<std::pair<Row, const Value*>>> loose;
  for (const Row row : rows) {
    for (const auto& [key, value] : facts.loose(row)) {
      loose[key].emplace_back(row, &value);
    }
  }
  for (const auto& [key, holders] : loose) {
    by_name[ToLower(facts.KeyName(key))] = key;
  }
  out.PutCount(by_name.size());
  for (const auto& [name, key] : by_name) {
    out.PutText(name);
    if (const FactId fact = schema.Find(scope, key); fact != kNoIndex) {
      SaveDeclared(facts, fact, rows, out);
      continue;
    }
    out.PutCount(loose[key].size());
    for (const auto& [row, value] : loose[key]) {
      PutRow(facts.roster(), row, out);
      out.PutValue(*value);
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

absl::Status LoadValues(CheckpointReader& in, const Limits& limits,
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

void SaveFacts(const FactTable& facts, std::span<const Row> entities,
               ArchiveWriter& out) {
  SaveRoster(facts.roster(), entities, out);
  SaveValues(facts, Scope::kWorld, {&kWorldRow, 1}, out);
  SaveValues(facts, Scope::kEntity, entities, out);
}

absl::Status LoadFacts(CheckpointReader& in, const Limits& limits,
                       FactTable& facts) {
  absl::Status status = LoadRoster(in, limits, facts);
  if (status.ok()) status = LoadValues(in, limits, facts);  // The world's.
  if (status.ok()) status = LoadValues(in, limits, facts);
  return status;
}

Row GetRow(const Roster& roster, CheckpointReader& in) {
  EntityId id = in.Get<uint32_t>();
  if (id == kLongId) id = in.Get<uint64_t>();
  const Row row = id == 0 ? kWorldRow : roster.Find(id);
  if (row == kNobody) in.Fail();
  return row;
}

}  // namespace wits
