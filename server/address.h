#ifndef WITS_SERVER_ADDRESS_H_
#define WITS_SERVER_ADDRESS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wits {

struct Address {
  // Reads HOST:PORT. An IPv6 host is in brackets.
  static std::optional<Address> Parse(std::string_view text);

  std::string ToString() const;

  std::string host;
  uint16_t port = 0;  // To listen on, zero means any that is free.
};

}  // namespace wits

#endif  // WITS_SERVER_ADDRESS_H_
