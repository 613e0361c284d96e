#include "server/listening_socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <string>
#include <system_error>

#include "core/base/text.h"

namespace wits {
namespace {

absl::Status Cannot(int error) {
  return absl::UnavailableError(error == EADDRINUSE ? "the port is in use"
                                : error == EADDRNOTAVAIL
                                    ? "the address is not this machine's"
                                    : std::generic_category().message(error));
}

}  // namespace

absl::StatusOr<ListeningSocket> ListeningSocket::Open(const Address& address) {
  std::string host = address.host;
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), Cat(address.port).c_str(),
                                    &wanted, &found)) {
    return absl::UnavailableError(gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> place(found,
                                                             freeaddrinfo);
  const int fd =
      socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (fd < 0) return Cannot(errno);
  ListeningSocket listener(fd);
  constexpr int kOn = 1;
  constexpr int kOff = 0;
  setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof kOn);
  if (place->ai_family == AF_INET6) {
    setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &kOff, sizeof kOff);
  }
  if (bind(fd, place->ai_addr, place->ai_addrlen) != 0 ||
      listen(fd, SOMAXCONN) != 0) {
    return Cannot(errno);
  }
  return listener;
}

ListeningSocket::~ListeningSocket() {
  if (fd_ >= 0) close(fd_);
}

uint16_t ListeningSocket::port() const {
  sockaddr_in6 bound{};  // IPv4 has its port in the same place.
  socklen_t size = sizeof bound;
  getsockname(fd_, reinterpret_cast<sockaddr*>(&bound), &size);
  return ntohs(bound.sin6_port);
}

}  // namespace wits
