#ifndef WITS_SERVER_STUDIO_ARGUMENTS_H_
#define WITS_SERVER_STUDIO_ARGUMENTS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "nlohmann/json_fwd.hpp"

#include "wits/messages.h"

namespace wits::studio {

using Json = nlohmann::json;

// Reads the JSON object that the page sent. A key that is missing or null gives
// the default. So does a wrong one, and the first such is kept in status().
class Arguments {
 public:
  // Both must outlive this object and those that it returns.
  Arguments(const Json& object, absl::Status& status)
      : object_(&object), status_(&status) {}

  bool Has(const char* key) const { return Find(key) != nullptr; }
  bool Flag(const char* key) const;
  std::string Text(const char* key) const;
  float Number(const char* key, float fallback = 0) const;
  size_t Count(const char* key, size_t most) const;
  // From a decimal string, as JavaScript's numbers are too short.
  uint64_t Id(const char* key) const;
  // Which of `names` it is; by default the first.
  size_t Choice(const char* key, std::span<const std::string_view> names) const;
  std::vector<float> Numbers(const char* key, size_t most) const;
  std::vector<NamedValue> Facts(const char* key) const;
  Arguments Object(const char* key) const;
  std::vector<Arguments> Objects(const char* key, size_t most) const;

  const absl::Status& status() const { return *status_; }

 private:
  const Json* Find(const char* key) const;
  // Null, too, unless the value is of the same type as `sample`.
  const Json* Find(const char* key, const Json& sample,
                   std::string_view expected) const;
  std::vector<const Json*> List(const char* key, size_t most) const;
  void Refuse(std::string_view key, std::string_view expected) const;

  const Json* object_;
  absl::Status* status_;
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_ARGUMENTS_H_
