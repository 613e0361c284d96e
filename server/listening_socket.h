#ifndef WITS_SERVER_LISTENING_SOCKET_H_
#define WITS_SERVER_LISTENING_SOCKET_H_

#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"

#include "server/address.h"

namespace wits {

// A non-blocking TCP socket that listens. At "[::]" it takes IPv4 too.
class ListeningSocket {
 public:
  // An error gives only the cause.
  static absl::StatusOr<ListeningSocket> Open(const Address& address);

  ListeningSocket(ListeningSocket&& other) noexcept : fd_(other.Release()) {}
  ListeningSocket& operator=(ListeningSocket&&) = delete;
  ~ListeningSocket();

  uint16_t port() const;

  // The caller closes it.
  int Release() { return std::exchange(fd_, -1); }

 private:
  explicit ListeningSocket(int fd) : fd_(fd) {}

  int fd_;
};

}  // namespace wits

#endif  // WITS_SERVER_LISTENING_SOCKET_H_
