#include "core/facts/fact_archive.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/losses.h"
#include "core/base/text.h"
#include "core/facts/relation_archive.h"
#include "core/facts/tick_applier.h"

namespace wits {
namespace {

// The bits of an entity's flags. Format 1 has only the first.
constexpr uint8_t kCountedAsSpawned = 1;
constexpr uint8_t kOfKnownArchetype = 2;

void SaveRoster(const Roster& roster, std::span<const Row> rows,
                ArchiveWriter& out) {
  // The name, the body count and the tick in which it emptied, if it has.
  std::vector<std::tuple<std::string, uint32_t, uint64_t>> groups;
  groups.reserve(roster.groups().size());
  for (const Roster::Group& group : roster.groups()) {
    groups.emplace_back(ToLower(group.name), group.spawned,
                        group.members.empty() ? group.emptied_in : 0);
  }
  out.PutCount(rows.size());
  for (const Row row : rows) {
    const GroupId group = roster.group_of(row);
    out.PutShort(roster.id(row));
    out.PutName(roster.archetype_name(row));
    out.PutName(group == kNoIndex ? std::string_view() : get<0>(groups[group]));
    out.Put<uint8_t>(
        (roster.counted(row) ? kCountedAsSpawned : 0) |
        (roster.archetype(row) != kNoIndex ? kOfKnownArchetype : 0));
  }
  std::erase_if(groups, [](const auto& each) { return get<0>(each).empty(); });
  std::ranges::sort(groups);
  out.PutCount(groups.size());
  for (const auto& [name, spawned, emptied_in] : groups) {
    out.PutName(name);
    out.Put<uint32_t, uint64_t>(spawned, emptied_in);
  }
}

absl::Status LoadRoster(CheckpointReader& in, const Limits& limits,
                        FactTable& facts) {
  Roster& roster = facts.mutable_roster();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const EntityId id = in.GetShortId();
    if (id == 0 || roster.Find(id) != kNobody) in.Fail();
    if (!in.ok()) break;
    const Row row = facts.Add(id, in.GetName());
    facts.SetGroup(row, in.GetName());
    const auto flags = in.Get<uint8_t>();
    if ((flags & kCountedAsSpawned) != 0) roster.CountAsSpawned(row);
    if ((flags & kOfKnownArchetype) != 0 && roster.archetype(row) == kNoIndex)
      in.losses().Add("archetype", roster.archetype_name(row));
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const std::string_view name = in.GetName();
    if (name.empty()) in.Fail();
    const auto spawned = in.Get<uint32_t>();
    const auto emptied_in = in.format() == 1 ? 0 : in.Get<uint64_t>();
    if (in.ok())
      roster.RestoreGroup(roster.InternGroup(name), spawned, emptied_in);
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  return absl::OkStatus();
}

// Calls `put(row)` for each row that has a known value.
template <typename Put>
void SaveColumn(const FactTable& facts, FactId fact, std::span<const Row> rows,
                ArchiveWriter& out, Put put) {
  const size_t room = out.LeaveRoomForCount();
  size_t count = 0;
  const float* const values = facts.column(fact);
  for (const Row row : rows) {
    if (!facts.IsWritten(row, fact)) continue;
    ++count;
    PutRow(facts.roster(), row, out);
    if (std::isfinite(values[row])) {
      put(row);
    } else {
      out.PutValue(facts.GetValue(row, fact));
    }
  }
  out.FillInCount(room, count);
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
    if (facts.loose(row).empty()) continue;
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
      SaveFact(facts, fact, rows, out);
      continue;
    }
    out.PutCount(loose[key].size());
    for (const auto& [row, value] : loose[key]) {
      PutRow(facts.roster(), row, out);
      out.PutValue(*value);
    }
  }
}

void SaveAsides(const FactTable& facts, ArchiveWriter& out) {
  std::map<std::pair<std::string, EntityId>,
           std::pair<Row, const FactTable::Aside*>>
      sorted;
  facts.ForEachAside([&](Row row, FactId fact, const FactTable::Aside& aside) {
    sorted[{ToLower(facts.schema().fact(fact).name), facts.roster().id(row)}] =
        {row, &aside};
  });
  out.PutCount(sorted.size());
  for (const auto& [place, held] : sorted) {
    const auto& [row, aside] = held;
    out.PutText(place.first);
    PutRow(facts.roster(), row, out);
    out.PutValue(aside->value);
    out.Put<bool>(aside->sent);
  }
}

// Writes a saved value, and sets it aside unless it would be saved again just
// so. False if the fact did not take it.
bool Restore(Row row, KeyId key, FactTable::Aside saved, FactTable& facts) {
  const FactId fact = facts.schema().Find(ScopeOf(row), key);
  if (fact == kNoIndex) {
    facts.WriteLoose(row, key, saved.value);
    return true;
  }
  const FactInfo& info = facts.schema().fact(fact);
  const bool is_packs =
      info.writer == Writer::kMemory || info.writer == Writer::kRemembered;
  const bool writable =
      info.writer == Writer::kGame || (is_packs && !saved.sent);
  const Written written =
      writable ? facts.Write(row, fact, saved.value) : Written::kWrongType;
  // An entity is saved as text, which a number fact would not take back.
  const bool converted = info.type == FactType::kEntity &&
                         std::holds_alternative<double>(saved.value);
  const bool taken =
      written == Written::kAsGiven || written == Written::kClamped;
  // Of two that do not fit, the one that was in use is kept.
  if ((written != Written::kAsGiven || converted) && !facts.HasAside(row, fact))
    facts.SetAside(row, fact, std::move(saved));
  return taken;
}

absl::Status LoadValues(CheckpointReader& in, const Limits& limits,
                        FactTable& facts) {
  for (size_t names = in.GetCount(); names > 0 && in.ok(); --names) {
    const KeyId key = facts.InternKey(in.GetText());
    for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
      const Row row = GetRow(facts.roster(), in);
      const Value value = in.GetValue();
      if (in.ok() && !Restore(row, key, {value}, facts))
        in.losses().Add("value of", facts.KeyName(key));
    }
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  return absl::OkStatus();
}

absl::Status LoadAsides(CheckpointReader& in, const Limits& limits,
                        FactTable& facts) {
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const KeyId key = facts.InternKey(in.GetText());
    const Row row = GetRow(facts.roster(), in);
    FactTable::Aside aside{in.GetValue(), in.Get<bool>()};
    if (in.ok()) Restore(row, key, std::move(aside), facts);
    if (auto status = CheckLimits(facts, limits); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace

void SaveFact(const FactTable& facts, FactId fact, std::span<const Row> rows,
              ArchiveWriter& out) {
  const float* const values = facts.column(fact);
  const auto save = [&](auto put) { SaveColumn(facts, fact, rows, out, put); };
  switch (facts.schema().fact(fact).type) {
    case FactType::kNumber:
      return save([&](Row row) { out.PutNumber(values[row]); });
    case FactType::kBool:
      return save([&](Row row) { out.PutFlag(values[row] > 0); });
    case FactType::kSymbol:
      return save([&](Row row) { out.PutSymbol(facts.GetText(row, fact)); });
    case FactType::kEntity:
      return save([&](Row row) { out.PutEntity(facts.GetEntity(row, fact)); });
    case FactType::kEntities:
      return save(
          [&](Row row) { out.PutEntities(facts.GetEntities(row, fact)); });
    case FactType::kPosition:
      return save([&](Row row) { out.PutValue(facts.GetValue(row, fact)); });
  }
}

void SaveFacts(const FactTable& facts, std::span<const Row> entities,
               ArchiveWriter& out) {
  SaveRoster(facts.roster(), entities, out);
  SaveValues(facts, Scope::kWorld, {&kWorldRow, 1}, out);
  SaveValues(facts, Scope::kEntity, entities, out);
  SaveAsides(facts, out);
  SaveRelations(facts, entities, out);
}

absl::Status LoadFacts(CheckpointReader& in, const Limits& limits,
                       FactTable& facts) {
  absl::Status status = LoadRoster(in, limits, facts);
  if (status.ok()) status = LoadValues(in, limits, facts);  // The world's.
  if (status.ok()) status = LoadValues(in, limits, facts);
  if (in.format() == 1) return status;
  if (status.ok()) status = LoadAsides(in, limits, facts);
  if (status.ok()) status = LoadRelations(in, limits, facts);
  return status;
}

Row GetRow(const Roster& roster, CheckpointReader& in) {
  const EntityId id = in.GetId();
  const Row row = id == 0 ? kWorldRow : roster.Find(id);
  if (row == kNobody) in.Fail();
  return row;
}

}  // namespace wits
