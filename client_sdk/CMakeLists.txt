# The API, apart from any back end. It links neither gRPC nor protobuf.
wits_library(wits_client_api
  SOURCES client.cc mailbox.cc tick_log.cc tick_packer.cc
  PRIVATE wits_base Threads::Threads)
target_include_directories(wits_client_api PUBLIC include ${PROJECT_SOURCE_DIR}/core/base/include)
target_compile_features(wits_client_api PUBLIC cxx_std_20)

# What a game links: the API and Client::Connect.
wits_library(wits_client SOURCES remote_backend.cc PUBLIC wits_client_api PRIVATE wits_proto)
add_library(Wits::client ALIAS wits_client)
