#include "core/speech/context_shelf.h"

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

size_t BytesOf(const ContextShelf::Place& place, const StoredContext& context) {
  constexpr size_t kNodeBytes = 128;
  return kNodeBytes + 2 * place.second.size() + context.bytes();
}

}  // namespace

size_t StoredContext::bytes() const {
  constexpr size_t kBytesBesideValue = 32;
  return StoredBytes(value) + kBytesBesideValue;
}

const StoredContext* ContextShelf::Find(Row row, std::string_view name) const {
  const auto found = contexts_.find({row, ToLower(name)});
  return found == contexts_.end() ? nullptr : &found->second;
}

void ContextShelf::Put(Row row, std::string_view name, StoredContext context) {
  Erase(row, name);
  Place place(row, ToLower(name));
  bytes_ += BytesOf(place, context);
  if (!context.in_fact && context.until != kNever) {
    expiries_.emplace(context.until, place);
  }
  contexts_.emplace(std::move(place), std::move(context));
}

void ContextShelf::Erase(Row row, std::string_view name) {
  if (contexts_.empty()) return;
  const auto found = contexts_.find({row, ToLower(name)});
  if (found != contexts_.end()) Erase(found);
}

ContextShelf::Position ContextShelf::Erase(Position position) {
  const auto& [place, context] = *position;
  bytes_ -= BytesOf(place, context);
  expiries_.erase({context.until, place});
  return contexts_.erase(position);
}

void ContextShelf::Forget(Row row) {
  auto position = contexts_.lower_bound({row, ""});
  while (position != contexts_.end() && position->first.first == row) {
    position = Erase(position);
  }
}

void ContextShelf::Expire(const Clock& clock) {
  while (!expiries_.empty() && clock.Reached(expiries_.begin()->first)) {
    Erase(contexts_.find(expiries_.begin()->second));
  }
}

}  // namespace wits
