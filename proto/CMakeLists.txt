set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

set(protos wits/v1/tick.proto wits/v1/decisions.proto wits/v1/service.proto)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.cc" OUTPUT_VARIABLE message_sources)
list(TRANSFORM protos REPLACE "(.+)\\.proto" "${generated}/\\1.pb.h" OUTPUT_VARIABLE message_headers)
set(service ${generated}/wits/v1/service.grpc.pb)

add_custom_command(
  OUTPUT ${message_sources} ${message_headers} ${service}.cc ${service}.h
  COMMAND protobuf::protoc --cpp_out=${generated} ${protos}
  COMMAND protobuf::protoc --grpc_out=${generated}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> wits/v1/service.proto
  DEPENDS ${protos}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the wits.v1 messages and service")

add_library(wits_v1 STATIC ${message_sources} ${service}.cc)
target_include_directories(wits_v1 SYSTEM PUBLIC ${generated})
target_compile_options(wits_v1 PRIVATE -w)
target_link_libraries(wits_v1 PUBLIC protobuf::libprotobuf gRPC::grpc++)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
wits_library(wits_proto SOURCES ${sources} PUBLIC wits_v1 wits_facts)
