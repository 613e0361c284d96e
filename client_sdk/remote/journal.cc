#include "client_sdk/remote/journal.h"

#include <algorithm>

namespace wits::sdk {

size_t Journal::BytesOf(const Request& request) {
  constexpr size_t kOverhead = 128;
  return request.bytes->size() + request.answer.size() + kOverhead;
}

void Journal::AddTick(std::string bytes, std::span<const std::string> new_names,
                      std::vector<Explained> questions) {
  ++ticks_;
  names_.insert(names_.end(), new_names.begin(), new_names.end());
  requests_.push_back(
      {.bytes = std::make_shared<const std::string>(std::move(bytes)),
       .is_tick = true,
       .names = names_.size(),
       .questions = std::move(questions)});
  bytes_ += BytesOf(requests_.back());
  unsaved_bytes_ += BytesOf(requests_.back());
}

void Journal::AddSave(std::string bytes, bool for_game) {
  // A save that was answered has left the journal.
  if (requests_.empty() || requests_.back().is_tick) {
    requests_.push_back(
        {.bytes = std::make_shared<const std::string>(std::move(bytes)),
         .names = names_.size()});
    bytes_ += BytesOf(requests_.back());
  }
  if (for_game) ++requests_.back().askers;
  unsaved_bytes_ = 0;
}

void Journal::InsertSave(std::string bytes) {
  if (seen_ < requests_.size() && !requests_[seen_].is_tick) return;
  const auto save = requests_.insert(
      requests_.begin() + static_cast<ptrdiff_t>(seen_),
      {.bytes = std::make_shared<const std::string>(std::move(bytes)),
       .names = seen_ > 0 ? requests_[seen_ - 1].names : checkpoint_names_});
  bytes_ += BytesOf(*save);
}

void Journal::NoteLoss() {
  if (answered_ < sent_) ++requests_[answered_].losses;
}

const Journal::Request* Journal::TakeUnsent() {
  return sent_ < requests_.size() ? &requests_[sent_++] : nullptr;
}

const Journal::Request* Journal::Awaited() const {
  return answered_ < sent_ ? &requests_[answered_] : nullptr;
}

bool Journal::MarkAnswered() {
  const bool is_tick = requests_[answered_].is_tick;
  if (++answered_ <= seen_) return false;
  seen_ = answered_;
  if (is_tick) ++ticks_seen_;
  return true;
}

std::vector<Explained> Journal::KeepAnswer(std::string answer) {
  bytes_ += answer.size();
  unsaved_bytes_ += answer.size();
  Request& request = requests_[answered_ - 1];
  request.answer = std::move(answer);
  return std::exchange(request.questions, {});
}

void Journal::TellAnswers(std::string (*tell)(const std::string& answer)) {
  for (Request& request : requests_) {
    if (request.answer.empty()) continue;
    bytes_ -= BytesOf(request);
    request.bytes = std::make_shared<const std::string>(
        *request.bytes + tell(std::exchange(request.answer, {})));
    bytes_ += BytesOf(request);
  }
}

size_t Journal::CountLastTicks() const {
  size_t count = 0;
  while (count < answered_ && requests_[answered_ - 1 - count].is_tick) ++count;
  return count;
}

void Journal::Advance(std::string checkpoint, size_t newer) {
  checkpoint_ = std::move(checkpoint);
  for (; answered_ > newer; --answered_, --sent_, --seen_) {
    checkpoint_names_ = requests_.front().names;
    bytes_ -= BytesOf(requests_.front());
    requests_.pop_front();
  }
  unsaved_bytes_ = std::min(unsaved_bytes_, bytes_);
}

}  // namespace wits::sdk
