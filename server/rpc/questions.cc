#include "server/rpc/questions.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "google/protobuf/util/json_util.h"

#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/explain/json.h"
#include "core/session/matcher.h"
#include "proto/codec.h"
#include "server/sessions/session_host.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

constexpr std::chrono::seconds kWaitForTick{5};
constexpr int kMostTicks = 10'000;

absl::StatusOr<SavedTick> LastOfTicks(SessionHost& host,
                                      const v1::ExplainRequest& request,
                                      const std::atomic<bool>& stop) {
  if (request.ticks_size() > kMostTicks) {
    return absl::ResourceExhaustedError(Cat("a request may hold ", kMostTicks,
                                            " ticks; start from a checkpoint"));
  }
  Limits limits = host.limits();
  limits.stop = &stop;
  Hello hello;
  Decode(request.hello(), hello);
  absl::StatusOr<MovableSession> session = MovableSession::Open(
      host.packs().Current()->pack,
      {hello.seed, hello.names, hello.checkpoint, hello.language}, limits);
  if (!session.ok()) return session.status();
  Tick tick;
  Decisions decisions;
  for (int i = 0; i + 1 < request.ticks_size(); ++i) {
    if (stop) return absl::CancelledError();
    Decode(request.ticks(i), tick);
    if (auto status = session->Step(tick, decisions); !status.ok())
      return status;
  }
  Decode(request.ticks(request.ticks_size() - 1), tick);
  return session->SaveTick(tick);
}

// The newest, as the stream that a match has left may not have ended yet.
absl::StatusOr<std::shared_ptr<LiveSession>> FindMatch(
    SessionHost& host, const std::string& name) {
  const auto sessions = host.List();
  const auto found = std::find_if(
      sessions.rbegin(), sessions.rend(),
      [&](const auto& session) { return session->name() == name; });
  if (found != sessions.rend()) return *found;
  return absl::NotFoundError(Cat("this server has no match ", Quoted(name)));
}

absl::StatusOr<std::shared_ptr<LiveSession>> FindSession(
    SessionHost& host, const v1::ExplainRequest& request) {
  if (!request.match().empty()) {
    if (request.session() != 0) {
      return absl::InvalidArgumentError("give `match` or `session`, not both");
    }
    return FindMatch(host, Composed(request.match()));
  }
  if (const uint64_t number = request.session(); number != 0) {
    if (auto session = host.Find(number)) return session;
    return absl::NotFoundError(Cat("there is no session ", number));
  }
  const auto sessions = host.List();
  if (sessions.size() == 1) return sessions.front();
  return absl::NotFoundError(
      Cat("this server has ", sessions.size(),
          " sessions; give `match` or `session`, or send `ticks`"));
}

absl::StatusOr<SavedTick> NextOfSession(SessionHost& host,
                                        const v1::ExplainRequest& request) {
  const auto session = FindSession(host, request);
  if (!session.ok()) return session.status();
  if (const auto saved = (*session)->SaveNextTick(kWaitForTick)) {
    return *saved;
  }
  return absl::DeadlineExceededError(Cat("session ", (*session)->number(),
                                         " sent no tick in ",
                                         kWaitForTick.count(), " s"));
}

}  // namespace

absl::Status AnswerMatch(SessionHost& host, const v1::MatchRequest& request,
                         v1::MatchResponse& reply) {
  std::vector<NamedValue> facts;
  Decode(request.facts(), facts);
  const std::shared_ptr<const Pack> pack = host.packs().Current()->pack;
  const MatchResult best = Matcher(*pack).Match(facts);
  Encode(best.score, best.rules, reply);
  return absl::OkStatus();
}

absl::Status AnswerExplain(SessionHost& host, const v1::ExplainRequest& request,
                           const std::atomic<bool>& stop,
                           v1::ExplainResponse& reply) {
  if (request.id() == 0) {
    return absl::InvalidArgumentError("give the `id` of the entity to explain");
  }
  absl::StatusOr<SavedTick> saved = request.ticks().empty()
                                        ? NextOfSession(host, request)
                                        : LastOfTicks(host, request, stop);
  if (!saved.ok()) return saved.status();
  saved->limits.stop = &stop;
  const auto answer =
      Explain(*saved, {request.id(), Composed(request.why_not())});
  // A search for the smallest change takes a stopped trial for a lost one.
  if (stop) return absl::CancelledError();
  if (!answer.ok()) return answer.status();
  reply.set_text(ToUtf8(ToText(*answer)).value_or(""));
  const auto parsed = google::protobuf::util::JsonStringToMessage(
      ToJsonLine(*answer), reply.mutable_explanation());
  return parsed.ok() ? absl::OkStatus()
                     : absl::InternalError(parsed.ToString());
}

void Encode(const absl::StatusOr<Account>& account, v1::Answer& answer) {
  if (!account.ok()) {
    answer.set_error(ToUtf8(Cat(account.status().message())).value_or(""));
    return;
  }
  answer.set_text(ToUtf8(ToText(*account)).value_or(""));
  answer.set_json(ToJsonLine(*account));
}

}  // namespace wits
