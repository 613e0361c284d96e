#ifndef WITS_SERVER_STUDIO_TEXT_SEARCH_H_
#define WITS_SERVER_STUDIO_TEXT_SEARCH_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace wits::studio {

// Looks for what someone typed, whatever the letter case, the accents, the
// width of the characters and the style of quotes and dashes.
class TextSearch {
 public:
  // A bit for each of the words that were typed, and one for all of them
  // together just as they were typed.
  using Found = uint32_t;

  explicit TextSearch(std::string_view typed);

  bool empty() const { return words_.empty(); }

  Found In(std::string_view text);
  bool HasAllWords(Found found) const;
  static bool HasPhrase(Found found) { return (found & kPhrase) != 0; }

 private:
  static constexpr Found kPhrase = Found{1} << 31;

  // Good until the next call.
  const std::string& Fold(std::string_view text);

  std::string folded_;
  absl::flat_hash_map<int32_t, std::string> folded_characters_;
  std::string phrase_;
  std::vector<std::string> words_;
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_TEXT_SEARCH_H_
