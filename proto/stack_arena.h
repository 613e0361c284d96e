#ifndef WITS_PROTO_STACK_ARENA_H_
#define WITS_PROTO_STACK_ARENA_H_

#include <cstddef>

#include "google/protobuf/arena.h"

namespace wits {

// Makes messages that last as long as it does. A small tick's fit within it, so
// on the stack they need no allocation, and are always in the cache.
class StackArena {
 public:
  template <typename Message>
  Message& Make() {
    return *Message::default_instance().New(&arena_);
  }

 private:
  alignas(std::max_align_t) char block_[size_t{16} << 10];
  google::protobuf::Arena arena_{block_, sizeof block_};
};

}  // namespace wits

#endif  // WITS_PROTO_STACK_ARENA_H_
