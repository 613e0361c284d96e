#include "core/entry/spawner.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"

#include "core/base/hash.h"
#include "core/base/losses.h"
#include "core/base/text.h"
#include "core/facts/fact_archive.h"
#include "core/facts/tick_applier.h"
#include "core/facts/values.h"

namespace wits {

Spawner::Spawner(const ArenaProgram& arenas, const ExprProgram& expressions,
                 Batch& batch, Notices& notices, const Limits& limits)
    : arenas_(arenas),
      expressions_(expressions),
      batch_(batch),
      facts_(batch.scene().facts),
      clock_(batch.scene().clock),
      notices_(notices),
      limits_(limits),
      origins_(kFirstEntityRow) {}

absl::Status Spawner::Apply(const Tick& tick) {
  origins_.resize(facts_.roster().row_count());
  for (const Row row : facts_.roster().removed()) origins_[row] = {};
  DropOverdue(tick);
  for (const EntityId id : tick.removed) waiting_ids_.erase(id);
  if (waiting_ids_.size() < waiting_.size()) {
    std::erase_if(waiting_, [&](const Waiting& each) {
      return !waiting_ids_.contains(each.id);
    });
  }
  for (const SpawnRequest& request : tick.spawns) {
    Queue(request);
    if (auto status = CheckRoom(); !status.ok()) return status;
  }
  CountActive();
  return absl::OkStatus();
}

absl::Status Spawner::CheckRoom() const {
  if (waiting_.empty() ||
      waiting_.size() + facts_.roster().entity_count() <= limits_.entities)
    return absl::OkStatus();
  return PassedLimit(Cat("has more than ", limits_.entities,
                         " entities and waiting spawn requests"),
                     limits_.names.entities);
}

bool Spawner::IsActive(Row row) const {
  const auto& [arena, alive_by] = origins_[row];
  return arena != kNoIndex && (facts_.IsAlive(row) || alive_by != kNever);
}

// For `active(ARENA)`.
void Spawner::CountActive() {
  for (const auto& [arena, column] : expressions_.arena_columns) {
    size_t count = std::ranges::count(waiting_, arena, &Waiting::arena);
    for (const auto& origin : origins_) {
      if (origin.arena != arena) continue;
      count += IsActive(static_cast<Row>(&origin - origins_.data())) ? 1 : 0;
    }
    facts_.computed_column(column)[kWorldRow] = static_cast<float>(count);
  }
}

EntityId Spawner::TakeId() {
  while (next_id_ == 0 || facts_.roster().Find(next_id_) != kNobody ||
         !waiting_ids_.insert(next_id_).second)
    ++next_id_;
  return next_id_++;
}

void Spawner::Request(const Effects::Spawning& spawning, double count,
                      std::span<const NamedValue> memory) {
  Waiting request{0,
                  spawning.arena,
                  spawning.archetype,
                  spawning.group,
                  {memory.begin(), memory.end()}};
  const auto counted = expressions_.arena_columns.find(spawning.arena);
  Work& work = batch_.scene().sets.work();
  for (size_t made = 1; static_cast<double>(made) <= count && CheckRoom().ok();
       ++made) {
    request.id = TakeId();
    if (request.group.empty())
      request.group = Cat(arenas_.names()[spawning.arena], "#",
                          request.id - kFirstOwnId + 1);
    if (!work.Allocate(BytesOf(request))) return;
    waiting_.push_back(request);
    if (counted != expressions_.arena_columns.end())
      ++facts_.computed_column(counted->second)[kWorldRow];
  }
}

void Spawner::Refuse(EntityId id, std::string_view why) {
  notices_.Add(NoticeKind::kSpawn, id,
               Cat("the spawn request was dropped: ", why));
}

void Spawner::Queue(const SpawnRequest& request) {
  const auto& [id, arena_name, archetype_name, group] = request;
  const NameTable& archetypes = facts_.schema().archetypes();
  const ArenaId arena = arenas_.names().Find(arena_name);
  const ArchetypeId archetype = archetypes.Find(archetype_name);
  if (id == 0) {
    Refuse(id, "it needs an id other than 0");
  } else if (arena == kNoIndex) {
    Refuse(id, Cat("unknown arena ", Quoted(arena_name),
                   DidYouMean(arena_name, arenas_.names().names())));
  } else if (archetype == kNoIndex) {
    Refuse(id, Cat("unknown archetype ", Quoted(archetype_name),
                   DidYouMean(archetype_name, archetypes.names())));
  } else if (facts_.roster().Find(id) != kNobody ||
             !waiting_ids_.insert(id).second) {
    Refuse(id, "its id is in use");
  } else {
    waiting_.push_back({id, arena, archetype, group});
  }
}

void Spawner::DropOverdue(const Tick& tick) {
  // A game that was told of no drop in this tick still counts on the entity.
  const auto may_drop = [&](EntityId id) {
    return !tick.heard ||
           std::ranges::count(tick.heard->notices, id, &Notice::id) > 0;
  };
  std::erase_if(unborn_, [&](Row row) {
    Origin& origin = origins_[row];
    if (origin.arena == kNoIndex || facts_.IsAlive(row)) {
      origin.alive_by = kNever;
      return true;
    }
    if (!clock_.Passed(origin.alive_by) || !may_drop(facts_.roster().id(row)))
      return false;
    notices_.Add(
        NoticeKind::kSpawn, facts_.roster().id(row),
        "the spawned entity was dropped: the game did not send 'alive' "
        "within the arena's timeout");
    facts_.Remove(row);
    origin = {};
    return true;
  });
}

uint32_t Spawner::Vacancy::TakePoint(Random& random) {
  if (unused == 0) unused = points.size();
  const size_t drawn = random.Below(unused);
  std::swap(points[drawn], points[--unused]);
  return points[unused];
}

void Spawner::FindVacancies() {
  batch_.ResetToRange(kWorldRow, 1);
  vacancies_.resize(arenas_.names().size());
  for (ArenaId id = 0; id < vacancies_.size(); ++id) {
    const Arena& arena = arenas_[id];
    auto& [room, points, unused] = vacancies_[id];
    points.clear();
    for (uint32_t point = 0; point < arena.spawn_points.size(); ++point) {
      const Arena::Zone& zone = arena.zones[arena.spawn_points[point].zone];
      if (batch_.Evaluate(zone.open)[0] > 0) points.push_back(point);
    }
    room = points.empty() ? 0 : batch_.Evaluate(arena.max_active)[0];
    unused = 0;
  }
  for (Row row = kFirstEntityRow; row < origins_.size(); ++row) {
    if (IsActive(row)) --vacancies_[origins_[row].arena].room;
  }
}

void Spawner::Answer(std::vector<Spawn>& spawns) {
  text_bytes_ = 0;
  if (waiting_.empty()) return;
  FindVacancies();
  const auto has_room = [](const Vacancy& each) { return each.room > 0; };
  if (std::ranges::none_of(vacancies_, has_room)) return;
  std::erase_if(waiting_, [&](const Waiting& request) {
    if (!has_room(vacancies_[request.arena]) || text_bytes_ > limits_.bytes)
      return false;
    waiting_ids_.erase(request.id);
    if (!IsFree(request)) return true;
    const Arena& arena = arenas_[request.arena];
    Vacancy& vacancy = vacancies_[request.arena];
    Random random = clock_.Draws(request.id, Hash("spawn"));
    const auto& [point, zone] = arena.spawn_points[vacancy.TakePoint(random)];
    --vacancy.room;
    Create(request, {request.id, arena.zones[zone].name, point}, random,
           spawns);
    return true;
  });
}

void Spawner::Repeat(std::span<const Spawn> heard, std::vector<Spawn>& spawns) {
  text_bytes_ = 0;
  absl::flat_hash_map<EntityId, const Spawn*> answers;
  for (const Spawn& answer : heard) answers.emplace(answer.id, &answer);
  std::erase_if(waiting_, [&](const Waiting& request) {
    const auto answer = answers.find(request.id);
    if (answer == answers.end()) return false;
    waiting_ids_.erase(request.id);
    Random random = clock_.Draws(request.id, Hash("spawn"));
    if (IsFree(request))
      Create(AsHeard(*answer->second, request), *answer->second, random,
             spawns);
    return true;
  });
  // The other replica's pack may have asked for some that this one has not.
  for (const Spawn& answer : heard) {
    if (answer.id < kFirstOwnId || answer.archetype.empty() ||
        facts_.roster().Find(answer.id) != kNobody)
      continue;
    if (answer.id - kFirstOwnId < kFirstOwnId)
      next_id_ = std::max(next_id_, answer.id + 1);
    Random random = clock_.Draws(answer.id, Hash("spawn"));
    Create(AsHeard(answer, {.id = answer.id}), answer, random, spawns);
  }
}

Spawner::Waiting Spawner::AsHeard(const Spawn& answer, Waiting request) const {
  if (answer.archetype.empty()) return request;
  request.arena = arenas_.names().Find(answer.arena);
  request.archetype = facts_.schema().archetypes().Find(answer.archetype);
  request.group = answer.group;
  return request;
}

// Refuses it if not.
bool Spawner::IsFree(const Waiting& request) {
  if (facts_.roster().Find(request.id) == kNobody) return true;
  Refuse(request.id, "its id came into use while it waited");
  return false;
}

void Spawner::Create(const Waiting& request, Spawn answer, Random& random,
                     std::vector<Spawn>& spawns) {
  const Schema& schema = facts_.schema();
  if (request.arena != kNoIndex) answer.arena = arenas_.names()[request.arena];
  if (request.archetype != kNoIndex)
    answer.archetype = schema.archetypes()[request.archetype];
  answer.group = request.group;
  const Row row = facts_.Add(request.id, answer.archetype);
  facts_.SetGroup(row, request.group);
  facts_.Set(row, kAlive, 0);
  facts_.Write(row, kZone, answer.zone);
  for (const auto& [name, value] : request.memory) {
    const FactId fact = schema.Find(Scope::kEntity, name);
    if (fact != kNoIndex && schema.fact(fact).writer == Writer::kMemory)
      facts_.Write(row, fact, value);
  }
  origins_.resize(facts_.roster().row_count());
  if (request.arena != kNoIndex) {
    origins_[row] = {request.arena,
                     clock_.now + arenas_[request.arena].timeout.Draw(random)};
    unborn_.push_back(row);
  }
  text_bytes_ += answer.zone.size() + answer.point.size() +
                 answer.arena.size() + answer.archetype.size() +
                 answer.group.size();
  spawns.push_back(std::move(answer));
}

void Spawner::Save(ArchiveWriter& out) const {
  std::vector<Row> rows;
  for (Row row = kFirstEntityRow; row < origins_.size(); ++row) {
    if (origins_[row].arena != kNoIndex) rows.push_back(row);
  }
  facts_.roster().SortById(rows);
  out.PutCount(rows.size());
  for (const Row row : rows) {
    PutRow(facts_.roster(), row, out);
    out.PutText(arenas_.names()[origins_[row].arena]);
    out.Put<double>(origins_[row].alive_by);
  }
  out.PutCount(waiting_.size());
  for (const auto& [id, arena, archetype, group, memory] : waiting_) {
    out.Put<uint64_t>(id);
    out.PutText(arenas_.names()[arena]);
    out.PutText(facts_.schema().archetypes()[archetype]);
    out.PutText(group);
    out.PutNamedValues(memory);
  }
  out.Put<uint64_t>(next_id_);
}

void Spawner::Load(CheckpointReader& in) {
  origins_.resize(facts_.roster().row_count());
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(facts_.roster(), in);
    const std::string_view arena = in.GetText();
    const Origin origin{arenas_.names().Find(arena), in.GetTime()};
    if (origin.arena == kNoIndex) in.losses().Add("arena", arena);
    if (row < kFirstEntityRow || origin.arena == kNoIndex) continue;
    origins_[row] = origin;
    if (origin.alive_by != kNever) unborn_.push_back(row);
  }
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Waiting request{
        in.Get<uint64_t>(), arenas_.names().Find(in.GetText()),
        facts_.schema().archetypes().Find(in.GetText()),
        std::string(in.GetText()),
        in.format() == 1 ? std::vector<NamedValue>() : in.GetNamedValues()};
    if (request.arena == kNoIndex || request.archetype == kNoIndex) {
      Refuse(request.id, "the pack no longer has its arena or archetype");
    } else if (request.id != 0 && waiting_ids_.insert(request.id).second) {
      waiting_.push_back(request);
    }
  }
  if (in.format() > 1) next_id_ = in.Get<uint64_t>();
}

size_t Spawner::BytesOf(const Waiting& request) {
  size_t bytes = sizeof request + request.group.size();
  for (const auto& [name, value] : request.memory)
    bytes += name.size() + StoredBytes(value);
  return bytes;
}

size_t Spawner::bytes() const {
  size_t bytes = origins_.size() * sizeof(Origin) + text_bytes_;
  for (const Waiting& request : waiting_) bytes += BytesOf(request);
  return bytes;
}

}  // namespace wits
