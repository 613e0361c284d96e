#include "client_sdk/tick_log.h"

#include <algorithm>
#include <span>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_map.h"

namespace wits::sdk {
namespace {

// What a server takes with one tick.
constexpr size_t kMostQuestions = 16;

using Removal = TickLog::Removal;
using LastRemovals = absl::flat_hash_map<EntityId, const Removal*>;

// Erases the items that came before their entity's last removal.
template <typename T>
void DropEarlier(std::vector<T>& items, size_t Removal::*length,
                 const LastRemovals& removals) {
  std::erase_if(items, [&](const T& item) {
    // Zero is no entity, but the world in a context and a mistake elsewhere.
    const auto found = item.id == 0 ? removals.end() : removals.find(item.id);
    return found != removals.end() &&
           static_cast<size_t>(&item - items.data()) < found->second->*length;
  });
}

template <typename Log, typename Use>
void ForEachList(Log& log, Use use) {
  const auto use_all = [&](auto&... lists) { (use(lists), ...); };
  use_all(log.names, log.writes, log.targets, log.values, log.world,
          log.entities, log.events, log.reports, log.contexts, log.spawns,
          log.removals);
}

}  // namespace

void TickLog::Remove(EntityId id) {
  removals.push_back({.id = id,
                      .writes = writes.size(),
                      .entities = entities.size(),
                      .events = events.size(),
                      .reports = reports.size(),
                      .contexts = contexts.size(),
                      .spawns = spawns.size()});
}

void TickLog::Ask(Explained question) {
  const auto is_same = [&](const Explained& asked) {
    return asked.id == question.id && asked.why_not == question.why_not;
  };
  if (std::ranges::any_of(questions, is_same)) return;
  if (questions.size() == kMostQuestions) questions.erase(questions.begin());
  questions.push_back(std::move(question));
}

void TickLog::DropWhatWasRemoved() {
  if (removals.empty()) return;
  LastRemovals last;
  for (const Removal& removal : removals) last[removal.id] = &removal;
  DropEarlier(writes, &Removal::writes, last);
  DropEarlier(entities, &Removal::entities, last);
  DropEarlier(events, &Removal::events, last);
  DropEarlier(reports, &Removal::reports, last);
  DropEarlier(contexts, &Removal::contexts, last);
  DropEarlier(spawns, &Removal::spawns, last);
  for (Removal& removal : removals) removal = {.id = removal.id};
}

void TickLog::Clear() {
  ForEachList(*this, [](auto& list) { list.clear(); });
  indirect_bytes = 0;
  questions.clear();
}

size_t TickLog::Bytes() const {
  size_t bytes = indirect_bytes;
  ForEachList(*this,
              [&](const auto& list) { bytes += std::span(list).size_bytes(); });
  return bytes;
}

size_t IndirectBytes(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return text->size();
  if (const auto* ids = std::get_if<std::vector<EntityId>>(&value)) {
    return std::span(*ids).size_bytes();
  }
  return 0;
}

size_t IndirectBytes(const NamedValue& fact) {
  return fact.name.size() + IndirectBytes(fact.value);
}

size_t IndirectBytes(const EntityUpdate& update) {
  return update.archetype.size() + (update.group ? update.group->size() : 0);
}

}  // namespace wits::sdk
