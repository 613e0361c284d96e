#include "core/facts/kept_events.h"

#include <map>

#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

size_t TextBytesOf(const KeptEvents::Copy& copy) {
  size_t bytes = copy.name.size();
  for (const auto& [name, value] : copy.facts)
    bytes += name.size() + StoredBytes(value);
  return bytes;
}

}  // namespace

void KeptEvents::Keep(Row row, Keeper keeper, const EventView& event) {
  if (event.name.empty() && Find(row, keeper) == nullptr) return;
  std::vector<Copy>& copies = copies_[static_cast<size_t>(keeper)];
  if (row >= copies.size()) copies.resize(row + 1);
  Copy& copy = copies[row];
  text_bytes_ -= TextBytesOf(copy);
  // A short one keeps its memory for the next.
  constexpr size_t kShortBytes = 1024;
  if (TextBytesOf(copy) > kShortBytes) {
    std::string().swap(copy.name);
    std::vector<NamedValue>().swap(copy.facts);
  }
  copy.name = event.name;
  copy.facts.assign(event.facts.begin(), event.facts.end());
  copy.sender = event.sender;
  text_bytes_ += TextBytesOf(copy);
}

void KeptEvents::Save(Row row, Keeper keeper, ArchiveWriter& out) const {
  const Copy* const copy = Find(row, keeper);
  out.Put<bool>(copy != nullptr);
  if (copy == nullptr) return;
  // The order and the spelling in which they were sent leave no trace.
  std::map<std::string, const Value*> facts;
  for (const auto& [name, value] : copy->facts) facts[ToLower(name)] = &value;
  out.PutText(ToLower(copy->name));
  out.Put<uint64_t>(copy->sender);
  out.PutCount(facts.size());
  for (const auto& [name, value] : facts) {
    out.PutText(name);
    out.PutValue(*value);
  }
}

void KeptEvents::Load(Row row, Keeper keeper, CheckpointReader& in) {
  if (in.format() == 1 || !in.Get<bool>()) return;
  Copy copy{.name = std::string(in.GetText()), .sender = in.Get<uint64_t>()};
  copy.facts = in.GetNamedValues();
  Keep(row, keeper, copy.view());
}

}  // namespace wits
