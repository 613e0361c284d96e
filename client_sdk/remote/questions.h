// How the questions about a tick cross the wire.
#ifndef WITS_CLIENT_SDK_REMOTE_QUESTIONS_H_
#define WITS_CLIENT_SDK_REMOTE_QUESTIONS_H_

#include <memory>
#include <span>
#include <string>

#include "client_sdk/remote/journal.h"
#include "wits/client.h"
#include "wits/v1/service.pb.h"

namespace wits::sdk {

// The message to send: the request, with any questions that it still has.
std::shared_ptr<const std::string> WithQuestions(
    const Journal::Request& request);

// Fills in `questions`, which were those of `request`, from its reply.
void FillIn(const Journal::Request& request, const v1::PlayResponse& reply,
            std::span<Explained> questions);

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_REMOTE_QUESTIONS_H_
