#ifndef WITS_CORE_JSON_TYPESCRIPT_H_
#define WITS_CORE_JSON_TYPESCRIPT_H_

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wits {

// Gathers the named types of a TypeScript file.
class TypeScript {
 public:
  struct Member {
    std::string_view key;
    std::string type;
    bool is_optional = false;  // In C++.
  };

  // Says whether the types that follow are read or written by C++. An optional
  // member may be left out of what is read; otherwise it is only nullable.
  void set_is_read(bool is_read) { is_read_ = is_read; }

  // Each returns `name`, which may be declared again in the same way.
  std::string Alias(std::string_view name, std::string_view type);
  std::string Words(std::string_view name,
                    std::span<const std::string_view> words);
  std::string Interface(std::string_view name, std::span<const Member> members);

  // By name. Fails if one name was declared in two ways.
  absl::StatusOr<std::string> Declarations() const;

 private:
  std::string Declare(std::string_view name, const std::string& declaration);

  std::map<std::string, std::string, std::less<>> declarations_;
  bool is_read_ = false;
  absl::Status status_;
};

}  // namespace wits

#endif  // WITS_CORE_JSON_TYPESCRIPT_H_
