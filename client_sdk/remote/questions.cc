#include "client_sdk/remote/questions.h"

#include <utility>

#include "proto/fields.h"

namespace wits::sdk {
namespace {

// A question that is too slow for answer_timeout must not end the match, as a
// tick does that loses three replicas.
bool IsGivenUp(const Journal::Request& request) { return request.losses >= 2; }

}  // namespace

std::shared_ptr<const std::string> WithQuestions(
    const Journal::Request& request) {
  if (request.questions.empty() || IsGivenUp(request)) return request.bytes;
  v1::PlayRequest rest;
  for (const Explained& asked : request.questions) {
    v1::Question& question = *rest.add_questions();
    question.set_id(asked.id);
    Encode(asked.why_not, *question.mutable_why_not());
  }
  // Serialized messages merge when they are joined.
  return std::make_shared<const std::string>(*request.bytes +
                                             rest.SerializeAsString());
}

void FillIn(const Journal::Request& request, const v1::PlayResponse& reply,
            std::span<Explained> questions) {
  if (std::cmp_not_equal(reply.answers_size(), questions.size())) {
    for (Explained& question : questions) {
      question.error = IsGivenUp(request)
                           ? "two servers were lost before they answered"
                           : "the server is too old to explain a match's ticks";
    }
    return;
  }
  auto question = questions.begin();
  for (const v1::Answer& answer : reply.answers()) {
    question->text = answer.text();
    question->json = answer.json();
    question->error = answer.error();
    ++question;
  }
}

}  // namespace wits::sdk
