// The C ABI's calls that describe a tick.
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client_sdk/c/handles.h"
#include "core/base/text.h"
#include "wits/client.h"
#include "wits/wits.h"

namespace {

using wits::Client;
using wits::Fact;
using wits::Value;
using wits::c::IsArray;
using wits::c::NameKind;
using wits::c::With;

constexpr std::string_view kBadValue =
    "a wits_value is NULL, of an unknown kind, or lacks its text or entities";

std::optional<Value> Read(const wits_value* value) {
  if (value == nullptr) return std::nullopt;
  switch (value->kind) {
    case WITS_NOTHING:
      return Value{};
    case WITS_BOOL:
      return value->flag != 0;
    case WITS_NUMBER:
      return value->number;
    case WITS_TEXT:
      if (value->text == nullptr) return std::nullopt;
      return std::string(value->text);
    case WITS_ENTITIES:
      if (!IsArray(value->entities, value->entity_count)) return std::nullopt;
      return std::vector(value->entities,
                         value->entities + value->entity_count);
    case WITS_POSITION: {
      wits_position at = {};
      wits_read_position(value, &at);
      return wits::Position{at.x, at.y, at.z};
    }
    default:
      return std::nullopt;
  }
}

uint32_t Named(wits_client* client, const char* name, NameKind kind) {
  uint32_t handle = 0;
  With(client, [&](Client& self) -> wits_result {
    if (name == nullptr) return client->Refuse("the name is NULL");
    const uint32_t made =
        1 + (kind == NameKind::kFact ? self.FactNamed(name).index
                                     : self.SymbolNamed(name).index);
    if (made >= client->names.size()) client->names.resize(made + 1);
    client->names[made] = kind;
    handle = made;
    return WITS_OK;
  });
  return handle;
}

bool Made(const wits_client& client, uint32_t handle, NameKind kind) {
  return handle < client.names.size() && client.names[handle] == kind;
}

template <typename Call>
wits_result WithFact(wits_client* client, wits_fact fact, Call call) {
  return With(client, [&](Client& self) -> wits_result {
    if (!Made(*client, fact, NameKind::kFact)) [[unlikely]] {
      return client->Refuse(
          "the fact is not from this client's wits_fact_named");
    }
    return call(self, Fact{fact - 1});
  });
}

wits_result AddReport(wits_client* client, wits::Report report,
                      int32_t outcome) {
  return With(client, [&](Client& self) -> wits_result {
    if (outcome != WITS_DONE && outcome != WITS_FAILED) {
      return client->Refuse("the outcome must be WITS_DONE or WITS_FAILED");
    }
    report.status =
        outcome == WITS_DONE ? wits::Outcome::kDone : wits::Outcome::kFailed;
    self.AddReport(report);
    return WITS_OK;
  });
}

}  // namespace

wits_fact wits_fact_named(wits_client* client, const char* name) {
  return Named(client, name, NameKind::kFact);
}

wits_symbol wits_symbol_named(wits_client* client, const char* name) {
  return Named(client, name, NameKind::kSymbol);
}

wits_result wits_add_entity(wits_client* client, wits_id id,
                            const char* archetype) {
  return With(client, [&](Client& self) -> wits_result {
    if (archetype == nullptr) return client->Refuse("the archetype is NULL");
    self.AddEntity(id, archetype);
    return WITS_OK;
  });
}

wits_result wits_set_group(wits_client* client, wits_id id, const char* group) {
  return With(client, [&](Client& self) -> wits_result {
    if (group == nullptr) return client->Refuse("the group is NULL");
    self.SetGroup(id, group);
    return WITS_OK;
  });
}

wits_result wits_remove(wits_client* client, wits_id id) {
  return With(client, [&](Client& self) {
    self.Remove(id);
    return WITS_OK;
  });
}

wits_result wits_set_number(wits_client* client, wits_id id, wits_fact fact,
                            float value) {
  return WithFact(client, fact, [&](Client& self, Fact known) {
    self.SetNumber(id, known, value);
    return WITS_OK;
  });
}

wits_result wits_set_bool(wits_client* client, wits_id id, wits_fact fact,
                          int32_t value) {
  return WithFact(client, fact, [&](Client& self, Fact known) {
    self.SetBool(id, known, value != 0);
    return WITS_OK;
  });
}

wits_result wits_set_symbol(wits_client* client, wits_id id, wits_fact fact,
                            wits_symbol value) {
  return WithFact(client, fact, [&](Client& self, Fact known) -> wits_result {
    if (!Made(*client, value, NameKind::kSymbol)) {
      return client->Refuse(
          "the symbol is not from this client's wits_symbol_named");
    }
    self.SetSymbol(id, known, {value - 1});
    return WITS_OK;
  });
}

wits_result wits_set_entity(wits_client* client, wits_id id, wits_fact fact,
                            wits_id value) {
  return WithFact(client, fact, [&](Client& self, Fact known) {
    self.SetEntity(id, known, value);
    return WITS_OK;
  });
}

wits_result wits_set_position(wits_client* client, wits_id id, wits_fact fact,
                              float x, float y, float z) {
  return WithFact(client, fact, [&](Client& self, Fact known) {
    self.SetPosition(id, known, {x, y, z});
    return WITS_OK;
  });
}

wits_result wits_set_value(wits_client* client, wits_id id, wits_fact fact,
                           const wits_value* value) {
  return WithFact(client, fact, [&](Client& self, Fact known) -> wits_result {
    std::optional<Value> read = Read(value);
    if (!read) return client->Refuse(kBadValue);
    self.SetValue(id, known, *std::move(read));
    return WITS_OK;
  });
}

wits_result wits_set_world(wits_client* client, wits_fact fact,
                           const wits_value* value) {
  return WithFact(client, fact, [&](Client& self, Fact known) -> wits_result {
    std::optional<Value> read = Read(value);
    if (!read) return client->Refuse(kBadValue);
    self.SetWorld(known, *std::move(read));
    return WITS_OK;
  });
}

wits_result wits_add_event(wits_client* client, wits_id id, const char* name,
                           const wits_named_value* facts, size_t fact_count,
                           uint32_t flags) {
  return With(client, [&](Client& self) -> wits_result {
    if (name == nullptr) return client->Refuse("the name is NULL");
    if (!IsArray(facts, fact_count)) {
      return client->Refuse("facts is NULL, or fact_count is wrong");
    }
    if (flags != 0 && flags != WITS_INTERRUPT) {
      return client->Refuse("flags must be 0 or WITS_INTERRUPT");
    }
    wits::Event event{.id = id, .name = name, .interrupt = flags != 0};
    for (const wits_named_value& fact : std::span(facts, fact_count)) {
      std::optional<Value> read = Read(&fact.value);
      if (fact.name == nullptr || !read) {
        return client->Refuse(wits::Cat("facts[", event.facts.size(), "]: ",
                                        read ? "the name is NULL" : kBadValue));
      }
      event.facts.push_back({fact.name, *std::move(read)});
    }
    self.AddEvent(std::move(event));
    return WITS_OK;
  });
}

wits_result wits_report_order(wits_client* client, wits_id id, uint32_t order,
                              int32_t outcome) {
  return AddReport(client, {.id = id, .order = order}, outcome);
}

wits_result wits_report_line(wits_client* client, wits_id id, uint32_t line,
                             int32_t outcome) {
  return AddReport(client, {.id = id, .line = line}, outcome);
}

wits_result wits_add_context(wits_client* client, wits_id id, const char* name,
                             const wits_value* value, double seconds) {
  return With(client, [&](Client& self) -> wits_result {
    if (name == nullptr) return client->Refuse("the name is NULL");
    std::optional<Value> read = Read(value);
    if (!read) return client->Refuse(kBadValue);
    self.AddContext({id, name, *std::move(read), seconds});
    return WITS_OK;
  });
}

wits_result wits_request_spawn(wits_client* client, wits_id id,
                               const char* arena, const char* archetype,
                               const char* group) {
  return With(client, [&](Client& self) -> wits_result {
    if (arena == nullptr || archetype == nullptr || group == nullptr) {
      return client->Refuse("the arena, archetype or group is NULL");
    }
    self.RequestSpawn({id, arena, archetype, group});
    return WITS_OK;
  });
}

wits_result wits_explain(wits_client* client, wits_id id, const char* why_not) {
  return With(client, [&](Client& self) {
    self.Explain(id, why_not == nullptr ? "" : why_not);
    return WITS_OK;
  });
}
