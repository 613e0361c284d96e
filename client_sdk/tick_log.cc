#include "client_sdk/tick_log.h"

#include <span>
#include <variant>

namespace wits::sdk {
namespace {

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

void TickLog::Clear() {
  ForEachList(*this, [](auto& list) { list.clear(); });
  indirect_bytes = 0;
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

}  // namespace wits::sdk
