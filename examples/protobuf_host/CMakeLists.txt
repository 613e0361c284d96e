# The tests build this against a protobuf other than the SDK's.
add_executable(protobuf_host EXCLUDE_FROM_ALL main.cc)
target_include_directories(protobuf_host PRIVATE $<TARGET_PROPERTY:Wits::client,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(protobuf_host PRIVATE protobuf::libprotobuf ${CMAKE_DL_LIBS})
