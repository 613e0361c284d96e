#ifndef WITS_CLIENT_SDK_NAME_BOOK_H_
#define WITS_CLIENT_SDK_NAME_BOOK_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "client_sdk/tick_log.h"
#include "core/base/names.h"
#include "wits/client.h"

namespace wits::sdk {

// The names behind a client's handles, and their places in the stream's list,
// which columns refer to. A name is listed when a column first needs it. The
// server keeps that list for the whole match, so symbols get only so much of
// it, and later ones travel as text.
class NameBook {
 public:
  static constexpr uint32_t kUnlisted = UINT32_MAX;

  // These give a handle that is not known if there are too many names.
  Fact FactNamed(std::string_view name);
  Symbol SymbolNamed(std::string_view name);

  template <typename Handle>
  bool Knows(Handle handle) const {
    return handle.index < entries_.size() &&
           (handle.name_hash == entries_[handle.index].hash ||
            handle.name_hash == 0);
  }

  // The rest take known handles.

  const std::string& Text(uint32_t index) const { return texts_[index]; }

  // A name that this lists is added to `log`.
  uint32_t PlaceOf(Fact fact, TickLog& log) {
    const uint32_t place = entries_[fact.index].place;
    return place != kUnlisted ? place : List(fact.index, log);
  }
  uint32_t PlaceOf(Symbol symbol, TickLog& log);  // May be kUnlisted.

 private:
  struct Entry {
    uint32_t hash = 0;
    uint32_t place = kUnlisted;
  };

  template <typename Handle, typename Map>
  Handle Intern(Map& indexes, std::string_view name);
  uint32_t List(uint32_t index, TickLog& log);

  // By handle.
  std::vector<Entry> entries_;
  std::deque<std::string> texts_;  // The maps' keys point into these.

  absl::flat_hash_map<std::string_view, uint32_t, HashOfName, SameName> facts_;
  // Scripts see a symbol's letter case.
  absl::flat_hash_map<std::string_view, uint32_t> symbols_;
  uint32_t listed_ = 0;
  size_t listed_symbol_bytes_ = 0;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_NAME_BOOK_H_
