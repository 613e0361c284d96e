#include "server/rpc/outbox.h"

#include <string_view>
#include <utility>

#include "proto/pieces.h"
#include "wits/v1/service.pb.h"

namespace wits {

void Outbox::Add(const v1::PlayResponse& reply) {
  replies_.push_back(reply.SerializeAsString());
}

std::string Outbox::Take() {
  std::string message;
  std::string_view rest;
  if (cuts_ && replies_[0].size() > kPieceBytes) {
    rest = std::string_view(replies_[0]).substr(cut_);
    v1::PlayResponse part;
    CutPiece(rest, *part.mutable_piece());
    message = part.SerializeAsString();
  } else {
    message = std::move(replies_[0]);
  }
  cut_ = rest.empty() ? 0 : replies_[0].size() - rest.size();
  if (rest.empty()) replies_.erase(replies_.begin());
  return message;
}

}  // namespace wits
