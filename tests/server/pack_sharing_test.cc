#include "server/rpc/pack_sharing.h"

#include "gtest/gtest.h"

namespace wits {
namespace {

bool IsShared(const RpcOptions& options) {
  return WhyPackIsWithheld(options, /*forwarded=*/false).empty();
}

TEST(PackSharingTest, ServerBeyondLoopbackKeepsItsPackUnlessToldToShare) {
  for (const char* host : {"0.0.0.0", "[::]", "192.0.2.7"}) {
    EXPECT_FALSE(IsShared({.address = {host, 50051}})) << host;
    EXPECT_TRUE(
        IsShared({.address = {host, 50051}, .share_pack = PackSharing::kAll}));
  }
  EXPECT_TRUE(IsShared({.address = {"[::1]", 50051}}));
}

}  // namespace
}  // namespace wits
