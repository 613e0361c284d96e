#include "client_sdk/name_book.h"

#include "core/base/hash.h"
#include "core/base/typed_text.h"
#include "core/facts/normal_form.h"

namespace wits::sdk {
namespace {

// Some 1,700 short symbols, and an eighth of the least --max-session-mb.
constexpr size_t kMaxListedSymbolBytes = size_t{128} << 10;

// What a listed name costs a session, apart from its text.
constexpr size_t kBytesOfAPlace = 64;

}  // namespace

template <typename Handle, typename Map>
Handle NameBook::Intern(Map& indexes, std::string_view name) {
  std::string normal;
  if (!IsAscii(name)) {
    Normalize(normal.assign(name));
    name = normal;
  }
  if (const auto found = indexes.find(name); found != indexes.end()) {
    return {found->second, entries_[found->second].hash};
  }
  if (entries_.size() == FactWrite::kMaxNames) return {};
  const auto index = static_cast<uint32_t>(entries_.size());
  const uint32_t hash = static_cast<uint32_t>(HashIgnoringCase(name)) | 1U;
  indexes.emplace(texts_.emplace_back(name), index);
  entries_.push_back({.hash = hash});
  return {index, hash};
}

Fact NameBook::FactNamed(std::string_view name) {
  return Intern<Fact>(facts_, name);
}

Symbol NameBook::SymbolNamed(std::string_view name) {
  return Intern<Symbol>(symbols_, name);
}

uint32_t NameBook::PlaceOf(Symbol symbol, TickLog& log) {
  const uint32_t place = entries_[symbol.index].place;
  if (place != kUnlisted) return place;
  const size_t bytes = kBytesOfAPlace + texts_[symbol.index].size();
  if (listed_symbol_bytes_ + bytes > kMaxListedSymbolBytes) return kUnlisted;
  listed_symbol_bytes_ += bytes;
  return List(symbol.index, log);
}

uint32_t NameBook::List(uint32_t index, TickLog& log) {
  log.names.push_back(texts_[index]);
  log.indirect_bytes += texts_[index].size();
  entries_[index].place = listed_;
  return listed_++;
}

}  // namespace wits::sdk
