#include "client_sdk/c/options.h"

#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include "core/base/text.h"

namespace wits::c {
namespace {

// Where a field ends. Each struct's first version ends at a field that is named
// below for good; a caller of that version leaves later fields zero.
#define WITS_END_OF(type, field) (offsetof(type, field) + sizeof(type::field))

template <typename T>
std::optional<T> Complete(const T* given, std::string_view name,
                          size_t first_size, Handle& handle) {
  if (given == nullptr) {
    handle.Refuse(Cat("the ", name, " are NULL"));
    return std::nullopt;
  }
  if (given->size < first_size || given->size > sizeof(T)) {
    handle.Refuse(Cat(name, ".size is ", given->size, "; set it to sizeof(",
                      name, "), which is ", sizeof(T)));
    return std::nullopt;
  }
  T options = {};
  std::memcpy(&options, given, given->size);
  return options;
}

template <std::unsigned_integral Number>
void Override(Number& option, Number given) {
  if (given != 0) option = given;
}

void Override(std::string& option, const char* given) {
  if (given != nullptr) option = given;
}

void Override(std::chrono::milliseconds& option, uint32_t given) {
  if (given != 0) option = Timeout<std::chrono::milliseconds>(given);
}

}  // namespace

std::optional<MatchOptions> Read(const wits_match_options* given,
                                 Handle& handle) {
  if (given == nullptr) return MatchOptions{};
  const auto from =
      Complete(given, "wits_match_options",
               WITS_END_OF(wits_match_options, least_pack_version), handle);
  if (!from) return std::nullopt;
  const auto* checkpoint = static_cast<const char*>(from->checkpoint);
  // An empty save file must not quietly start a new match.
  if (!IsArray(checkpoint, from->checkpoint_size) ||
      (checkpoint != nullptr && from->checkpoint_size == 0)) {
    handle.Refuse(
        "checkpoint and checkpoint_size must both be set, or neither");
    return std::nullopt;
  }
  MatchOptions match{
      .seed = from->seed,
      .checkpoint = {checkpoint, checkpoint + from->checkpoint_size},
      .merge_ticks = from->merge_ticks != 0};
  Override(match.max_pending_ticks, from->max_pending_ticks);
  Override(match.max_pending_bytes, from->max_pending_bytes);
  Override(match.pack_name, from->pack_name);
  Override(match.least_pack_version, from->least_pack_version);
  Override(match.language, from->language);
  Override(match.name, from->name);
  Override(match.record, from->record);
  Override(match.max_record_bytes, from->max_record_bytes);
  return match;
}

std::optional<EmbeddedOptions> Read(const wits_embedded_options* given,
                                    Handle& handle) {
  const auto from =
      Complete(given, "wits_embedded_options",
               WITS_END_OF(wits_embedded_options, max_bytes), handle);
  if (!from) return std::nullopt;
  if (from->pack == nullptr) {
    handle.Refuse("wits_embedded_options.pack is NULL");
    return std::nullopt;
  }
  EmbeddedOptions embedded{.pack = from->pack->pack};
  Override(embedded.max_entities, from->max_entities);
  Override(embedded.max_keys, from->max_keys);
  Override(embedded.max_bytes, from->max_bytes);
  Override(embedded.max_work, from->max_work);
  if (from->size >= WITS_END_OF(wits_embedded_options, threads)) {
    embedded.threads = from->threads;
  }
  return embedded;
}

std::optional<RemoteOptions> Read(const wits_remote_options* given,
                                  Handle& handle) {
  const auto from =
      Complete(given, "wits_remote_options",
               WITS_END_OF(wits_remote_options, tls_server_name), handle);
  if (!from) return std::nullopt;
  RemoteOptions remote{.tls = {.enabled = from->tls != 0}};
  Override(remote.address, from->address);
  Override(remote.connect_timeout, from->connect_timeout_ms);
  Override(remote.reconnect_timeout, from->reconnect_timeout_ms);
  Override(remote.ping_timeout, from->ping_timeout_ms);
  Override(remote.answer_timeout, from->answer_timeout_ms);
  Override(remote.max_replay_bytes, from->max_replay_bytes);
  Override(remote.token, from->token);
  Override(remote.tls.ca, from->tls_ca);
  Override(remote.tls.certificate, from->tls_certificate);
  Override(remote.tls.key, from->tls_key);
  Override(remote.tls.server_name, from->tls_server_name);
  return remote;
}

}  // namespace wits::c
