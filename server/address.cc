#include "server/address.h"

#include <charconv>

#include "core/base/text.h"

namespace wits {

std::optional<Address> Address::Parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;

  uint16_t port = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(&text[colon] + 1, end, port);
  if (error != std::errc() || stop != end) return std::nullopt;

  const std::string_view host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (host.empty() || host.find_first_of(bracketed ? ",/ " : ",/ :") !=
                          std::string_view::npos) {
    return std::nullopt;
  }
  // `localhost` may stand for two addresses, and gRPC settles for either, which
  // would hide a port in use.
  return Address{std::string(host == "localhost" ? "127.0.0.1" : host), port};
}

std::string Address::ToString() const { return Cat(host, ":", port); }

}  // namespace wits
