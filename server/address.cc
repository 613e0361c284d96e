#include "server/address.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <charconv>

#include "core/base/text.h"

namespace wits {
namespace {

// An IPv4 address is given in its IPv6 form.
std::optional<in6_addr> ParseIp(std::string_view host) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (!bracketed && host.find('.') == std::string_view::npos)
    return std::nullopt;
  const std::string text = bracketed
                               ? std::string(host.substr(1, host.size() - 2))
                               : Cat("::ffff:", host);
  in6_addr ip{};
  if (inet_pton(AF_INET6, text.c_str(), &ip) != 1) return std::nullopt;
  return ip;
}

}  // namespace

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
  return Address{
      std::string(EqualsIgnoringCase(host, "localhost") ? "127.0.0.1" : host),
      port};
}

std::string Address::ToString() const { return Cat(host, ":", port); }

bool Address::IsLoopback() const {
  const std::optional<in6_addr> ip = ParseIp(host);
  return ip &&
         (IN6_IS_ADDR_LOOPBACK(&*ip) ||
          (IN6_IS_ADDR_V4MAPPED(&*ip) && ip->s6_addr[12] == IN_LOOPBACKNET));
}

bool IsIpAddress(std::string_view host) { return ParseIp(host).has_value(); }

}  // namespace wits
