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

  // A name could stand for anything, so only a number counts.
  bool IsLoopback() const;

  std::string host;
  uint16_t port = 0;  // To listen on, zero means any that is free.
};

// Whether `host` is a number of IPv4, or of IPv6 in brackets.
bool IsIpAddress(std::string_view host);

}  // namespace wits

#endif  // WITS_SERVER_ADDRESS_H_
