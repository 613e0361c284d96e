// How a large request or response crosses a stream as several small messages,
// which gRPC's default limits and any proxy let through.
#ifndef WITS_PROTO_PIECES_H_
#define WITS_PROTO_PIECES_H_

#include <cstddef>
#include <string_view>

namespace wits {

namespace v1 {
class Piece;
}  // namespace v1

// A message up to this size travels whole. It is below the least that
// --max-message-mb can be.
inline constexpr size_t kPieceBytes = size_t{512} << 10;

// Moves the next piece of a serialized message from `rest` into `piece`.
void CutPiece(std::string_view& rest, v1::Piece& piece);

}  // namespace wits

#endif  // WITS_PROTO_PIECES_H_
