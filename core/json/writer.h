#ifndef WITS_CORE_JSON_WRITER_H_
#define WITS_CORE_JSON_WRITER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "nlohmann/json_fwd.hpp"

namespace wits {

// Fills one place in a JSON document, which is null until then. It keeps the
// JSON library's header, which is slow to compile, from the files that write.
class JsonWriter {
 public:
  // What `write` makes, on one line. Bytes that are no UTF-8 become U+FFFD.
  static std::string Print(absl::FunctionRef<void(JsonWriter)> write);

  explicit JsonWriter(nlohmann::json& place) : place_(&place) {}

  void Flag(bool flag) const;
  void Integer(int64_t number) const;
  void Number(double number) const;
  void Text(std::string_view text) const;

  void StartList() const;
  // Valid until the next item is added.
  JsonWriter AddItem() const;

  void StartObject() const;
  JsonWriter AddMember(std::string_view key) const;

 private:
  nlohmann::json* place_;
};

}  // namespace wits

#endif  // WITS_CORE_JSON_WRITER_H_
