#ifndef WITS_CORE_FACTS_SYMBOLS_H_
#define WITS_CORE_FACTS_SYMBOLS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "core/base/names.h"
#include "core/facts/schema.h"

namespace wits {

// The symbols of one session: the pack's, then whatever else the game sends.
// A pack's symbol has one id in any letter case. The game's own keep their
// spelling, so two of them are equal when their `Folded` ids are.
class Symbols {
 public:
  explicit Symbols(const NameTable& pack) : pack_(pack) {}

  SymbolId Intern(std::string_view text);

  std::string_view Text(SymbolId id) const {
    return id < pack_.size() ? pack_[id] : own_[id - pack_.size()].text;
  }
  SymbolId Folded(SymbolId id) const {
    return id < pack_.size() ? id : own_[id - pack_.size()].folded;
  }
  size_t size() const { return pack_.size() + own_.size(); }
  size_t bytes() const { return bytes_; }

  // A game may send new text for ever, so unused symbols are collected.
  bool NeedsSweep() const { return bytes_ > sweep_at_bytes_; }
  // Forgets the game's symbols that are not marked in `used`, which is indexed
  // by id. Their ids are reused.
  void Sweep(std::vector<bool> used);

 private:
  struct Entry {
    std::string text;
    SymbolId folded = 0;
  };
  static constexpr size_t kLeastSweepBytes = size_t{256} << 10;

  const NameTable& pack_;
  std::vector<Entry> own_;
  absl::flat_hash_map<std::string, SymbolId> ids_;
  std::vector<SymbolId> free_;
  size_t bytes_ = 0;
  size_t sweep_at_bytes_ = kLeastSweepBytes;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_SYMBOLS_H_
