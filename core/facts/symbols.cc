#include "core/facts/symbols.h"

#include "core/base/text.h"

namespace wits {
namespace {

size_t BytesFor(std::string_view text) { return 96 + 2 * text.size(); }

}  // namespace

SymbolId Symbols::Intern(std::string_view text) {
  if (const SymbolId id = pack_.Find(text); id != kNoIndex) return id;
  if (const auto found = ids_.find(ToAbsl(text)); found != ids_.end()) {
    return found->second;
  }
  const std::string lower = ToLower(text);
  const SymbolId folded = lower == text ? kNoIndex : Intern(lower);
  if (free_.empty()) {
    free_.push_back(static_cast<SymbolId>(size()));
    own_.emplace_back();
  }
  const SymbolId id = free_.back();
  free_.pop_back();
  own_[id - pack_.size()] = {std::string(text),
                             folded == kNoIndex ? id : folded};
  ids_.emplace(std::string(text), id);
  bytes_ += BytesFor(text);
  return id;
}

void Symbols::Sweep(std::vector<bool> used) {
  for (SymbolId id = pack_.size(); id < size(); ++id) {
    if (used[id]) used[Folded(id)] = true;
  }
  for (SymbolId id = pack_.size(); id < size(); ++id) {
    std::string& text = own_[id - pack_.size()].text;
    if (used[id] || text.empty()) continue;
    bytes_ -= BytesFor(text);
    ids_.erase(text);
    std::string().swap(text);
    free_.push_back(id);
  }
  sweep_at_bytes_ = 2 * bytes_ + kLeastSweepBytes;
}

}  // namespace wits
