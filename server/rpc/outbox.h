#ifndef WITS_SERVER_RPC_OUTBOX_H_
#define WITS_SERVER_RPC_OUTBOX_H_

#include <cstddef>
#include <string>
#include <vector>

namespace wits {

namespace v1 {
class PlayResponse;
}

// The replies that wait to be written to one stream.
class Outbox {
 public:
  // From now on, a large one goes in pieces.
  void AllowPieces() { cuts_ = true; }

  void Add(const v1::PlayResponse& reply);
  bool empty() const { return replies_.empty(); }
  // The bytes of the next message. There must be one.
  std::string Take();

 private:
  std::vector<std::string> replies_;  // Never more than a few.
  size_t cut_ = 0;                    // How much of the first has been taken.
  bool cuts_ = false;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_OUTBOX_H_
