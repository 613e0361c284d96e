#include "client_sdk/tick_merger.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace wits::sdk {
namespace {

template <typename T>
void MoveAll(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

// Keeps the last item with each key, in their order.
template <typename T, typename KeyOf>
void KeepLast(std::vector<T>& items, KeyOf key_of) {
  absl::flat_hash_set<decltype(key_of(items.front()))> seen;
  std::ranges::reverse(items);
  std::erase_if(
      items, [&](const T& item) { return !seen.insert(key_of(item)).second; });
  std::ranges::reverse(items);
}

// The text and lists owned by the parts of a log that can repeat.
size_t RepeatableBytes(const TickLog& log) {
  size_t bytes = 0;
  for (const Value& value : log.values) bytes += IndirectBytes(value);
  for (const NamedValue& fact : log.world) bytes += IndirectBytes(fact);
  for (const EntityUpdate& each : log.entities) bytes += IndirectBytes(each);
  return bytes;
}

}  // namespace

void TickMerger::Add(TickLog& log) {
  Append(log);
  // Only when it has doubled, so that the work for each fact is constant.
  if (merged_.Bytes() <= 2 * compact_bytes_) return;

  merged_.indirect_bytes -= RepeatableBytes(merged_);
  merged_.DropWhatWasRemoved();
  KeepLast(merged_.removals, [](const auto& removal) { return removal.id; });
  KeepLastWrites();
  KeepLastWorldFacts();
  KeepLastUpdates();
  merged_.indirect_bytes += RepeatableBytes(merged_);
  compact_bytes_ = merged_.Bytes();
}

TickLog TickMerger::Take() {
  compact_bytes_ = 0;
  return std::exchange(merged_, {});
}

void TickMerger::Append(TickLog& log) {
  for (TickLog::Removal& removal : log.removals) {
    removal.writes += merged_.writes.size();
    removal.entities += merged_.entities.size();
    removal.events += merged_.events.size();
    removal.reports += merged_.reports.size();
    removal.contexts += merged_.contexts.size();
    removal.spawns += merged_.spawns.size();
  }
  for (FactWrite& write : log.writes) {
    if (write.kind == ValueKind::kEntity) {
      write.payload += static_cast<uint32_t>(merged_.targets.size());
    } else if (write.kind == ValueKind::kValue) {
      write.payload += static_cast<uint32_t>(merged_.values.size());
    }
  }
  merged_.time = log.time;
  merged_.indirect_bytes += log.indirect_bytes;
  MoveAll(log.names, merged_.names);
  MoveAll(log.writes, merged_.writes);
  MoveAll(log.targets, merged_.targets);
  MoveAll(log.values, merged_.values);
  MoveAll(log.world, merged_.world);
  MoveAll(log.entities, merged_.entities);
  MoveAll(log.events, merged_.events);
  MoveAll(log.reports, merged_.reports);
  MoveAll(log.contexts, merged_.contexts);
  MoveAll(log.spawns, merged_.spawns);
  MoveAll(log.removals, merged_.removals);
  for (Explained& question : log.questions) merged_.Ask(std::move(question));
  log.Clear();
}

void TickMerger::KeepLastWrites() {
  KeepLast(merged_.writes, [](const FactWrite& write) {
    return std::pair<EntityId, uint32_t>(write.id, uint32_t{write.key});
  });
  std::vector<EntityId> targets;
  std::vector<Value> values;
  for (FactWrite& write : merged_.writes) {
    if (write.kind == ValueKind::kEntity) {
      targets.push_back(merged_.targets[write.payload]);
      write.payload = static_cast<uint32_t>(targets.size() - 1);
    } else if (write.kind == ValueKind::kValue) {
      values.push_back(std::move(merged_.values[write.payload]));
      write.payload = static_cast<uint32_t>(values.size() - 1);
    }
  }
  merged_.targets = std::move(targets);
  merged_.values = std::move(values);
}

void TickMerger::KeepLastWorldFacts() {
  KeepLast(merged_.world, [](const NamedValue& fact) { return fact.name; });
}

void TickMerger::KeepLastUpdates() {
  absl::flat_hash_map<EntityId, size_t> places;
  std::vector<EntityUpdate> kept;
  for (EntityUpdate& update : merged_.entities) {
    const auto [place, is_new] = places.try_emplace(update.id, kept.size());
    if (is_new) kept.push_back({.id = update.id});
    EntityUpdate& sum = kept[place->second];
    if (!update.archetype.empty()) sum.archetype = std::move(update.archetype);
    if (update.group) sum.group = std::move(update.group);
  }
  merged_.entities = std::move(kept);
}

}  // namespace wits::sdk
