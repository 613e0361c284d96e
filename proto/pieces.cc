#include "proto/pieces.h"

#include "wits/v1/service.pb.h"

namespace wits {

void CutPiece(std::string_view& rest, v1::Piece& piece) {
  const std::string_view data = rest.substr(0, kPieceBytes);
  rest.remove_prefix(data.size());
  piece.mutable_data()->assign(data);
  piece.set_last(rest.empty());
}

}  // namespace wits
