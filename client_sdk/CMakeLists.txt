# The API, apart from any back end. It links neither gRPC nor protobuf.
file(GLOB api_sources CONFIGURE_DEPENDS *.cc)
file(GLOB remote_sources CONFIGURE_DEPENDS remote*.cc remote/*.cc)
list(REMOVE_ITEM api_sources ${remote_sources})
wits_library(wits_client_api SOURCES ${api_sources} PRIVATE wits_base Threads::Threads)
target_include_directories(wits_client_api PUBLIC include ${PROJECT_SOURCE_DIR}/core/base/include)
target_compile_features(wits_client_api PUBLIC cxx_std_20)

# What a game links: the API and Client::Connect.
wits_library(wits_client SOURCES ${remote_sources} PUBLIC wits_client_api PRIVATE wits_proto)
add_library(Wits::client ALIAS wits_client)
