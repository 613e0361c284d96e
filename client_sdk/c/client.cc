// The C ABI's calls that submit ticks and fetch answers.
#include "wits/client.h"

#include <chrono>
#include <string>

#include "client_sdk/c/handles.h"
#include "client_sdk/c/options.h"
#include "wits/wits.h"

namespace {

using std::chrono::nanoseconds;
using wits::Client;
using wits::ConnectionState;
using wits::SubmitResult;
using wits::c::Timeout;
using wits::c::With;

static_assert(WITS_STATE_CONNECTING == int(ConnectionState::kConnecting) &&
              WITS_STATE_CONNECTED == int(ConnectionState::kConnected) &&
              WITS_STATE_CLOSED == int(ConnectionState::kClosed) &&
              WITS_STATE_RECONNECTING == int(ConnectionState::kReconnecting));

bool IsClosed(const Client& client) {
  return client.state() == ConnectionState::kClosed;
}

template <typename Take>
wits_result Fetch(const Client& client, uint32_t timeout_ms, Take take) {
  if (take(Timeout<nanoseconds>(timeout_ms))) return WITS_OK;
  if (!IsClosed(client)) return WITS_NOT_YET;
  // A last answer may have come between the two looks.
  return take(nanoseconds(0)) ? WITS_OK : WITS_CLOSED;
}

}  // namespace

void wits_destroy(wits_client* client) { delete client; }

const char* wits_error(wits_client* client) {
  if (client == nullptr) return "the client is NULL";
  With(client, [&](const Client& self) {
    if (IsClosed(self)) client->error = self.error();
    return WITS_OK;
  });
  return client->error.c_str();
}

wits_result wits_reload(wits_client* client, const wits_pack* pack) {
  return With(client, [&](Client& self) -> wits_result {
    if (pack == nullptr) return client->Refuse("the pack is NULL");
    if (!pack->pack.ok()) return client->Refuse(pack->error, WITS_BAD_PACK);
    const std::string refusal = self.Reload(pack->pack);
    if (refusal.empty()) return WITS_OK;
    return IsClosed(self) ? WITS_CLOSED : client->Refuse(refusal, WITS_REFUSED);
  });
}

wits_result wits_submit(wits_client* client, double game_time) {
  return With(client, [&](Client& self) {
    switch (self.Submit(game_time)) {
      case SubmitResult::kQueued:
        return WITS_OK;
      case SubmitResult::kMerged:
        return WITS_MERGED;
      case SubmitResult::kFull:
        return WITS_FULL;
      case SubmitResult::kClosed:
        break;
    }
    return WITS_CLOSED;
  });
}

wits_result wits_poll(wits_client* client, const wits_decisions** decisions) {
  return wits_wait(client, 0, decisions);
}

wits_result wits_wait(wits_client* client, uint32_t timeout_ms,
                      const wits_decisions** decisions) {
  return With(client, [&](Client& self) {
    if (decisions == nullptr) return client->Refuse("decisions is NULL");
    const wits_result result = Fetch(self, timeout_ms, [&](nanoseconds wait) {
      return self.Wait(client->decisions.source(), wait);
    });
    if (result == WITS_OK)
      *decisions = client->decisions.Show(self.explanations());
    return result;
  });
}

wits_result wits_request_checkpoint(wits_client* client) {
  return With(client, [](Client& self) {
    if (IsClosed(self)) return WITS_CLOSED;
    self.RequestCheckpoint();
    return WITS_OK;
  });
}

wits_result wits_poll_checkpoint(wits_client* client, const void** data,
                                 size_t* size) {
  return wits_wait_for_checkpoint(client, 0, data, size);
}

wits_result wits_wait_for_checkpoint(wits_client* client, uint32_t timeout_ms,
                                     const void** data, size_t* size) {
  return With(client, [&](Client& self) {
    if (data == nullptr || size == nullptr) {
      return client->Refuse("data or size is NULL");
    }
    const wits_result result = Fetch(self, timeout_ms, [&](nanoseconds wait) {
      return self.WaitForCheckpoint(client->checkpoint, wait);
    });
    if (result == WITS_OK) {
      *data = client->checkpoint.data();
      *size = client->checkpoint.size();
    }
    return result;
  });
}

wits_result wits_get_status(wits_client* client, const wits_status** status) {
  return With(client, [&](const Client& self) -> wits_result {
    if (status == nullptr) return client->Refuse("status is NULL");
    client->connection = self.connection();
    const std::chrono::duration<double> age = self.decision_age();
    const std::chrono::duration<double> round_trip = self.round_trip();
    client->status = {.state = static_cast<int32_t>(self.state()),
                      .pending_ticks = self.pending_ticks(),
                      .decision_age = age.count(),
                      .address = client->connection.address.c_str(),
                      .last_failure = client->connection.last_failure.c_str(),
                      .resumes = client->connection.resumes,
                      .inexact_resumes = client->connection.inexact_resumes,
                      .round_trip = round_trip.count(),
                      .match = client->connection.match.c_str()};
    *status = &client->status;
    return WITS_OK;
  });
}
