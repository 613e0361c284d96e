#ifndef WITS_CORE_JSON_READER_H_
#define WITS_CORE_JSON_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "nlohmann/json_fwd.hpp"

#include "wits/messages.h"

namespace wits {

// Reads one place in a JSON document. A value of another kind than is asked for
// gives an empty one, and the first such mistake is kept in status().
class JsonReader {
 public:
  // Both must outlive this reader and those that it returns.
  JsonReader(const nlohmann::json& document, absl::Status& status)
      : place_(&document), status_(&status) {}

  bool Flag() const;
  size_t Count(size_t most) const;
  // From a decimal string.
  uint64_t Id() const;
  float Float() const;
  double Number() const;
  std::string Text() const;
  // Which of `words` it is.
  size_t Choice(std::span<const std::string_view> words) const;
  Value AnyValue() const;

  std::vector<JsonReader> Items(size_t most) const;
  std::vector<JsonReader> Members(size_t most) const;
  // Nothing if it is missing or null.
  std::optional<JsonReader> Member(std::string_view key) const;

  // Of this member, or of the list that this item is in.
  std::string_view key() const { return key_; }
  const absl::Status& status() const { return *status_; }

 private:
  JsonReader At(const nlohmann::json& place, std::string_view key,
                bool is_item) const;
  // Returns `holds`, and notes a mistake unless it is true.
  bool Expect(bool holds, std::string_view expected) const;

  const nlohmann::json* place_;
  absl::Status* status_;
  std::string_view key_;
  bool is_item_ = false;
};

}  // namespace wits

#endif  // WITS_CORE_JSON_READER_H_
