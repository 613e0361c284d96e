# Sets `source` to a generated file that defines `FileMap function()`, which `header` declares. It
# returns the files within `folder` that match the further arguments.
function(wits_embed source function header folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  list(TRANSFORM files PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DHEADER=${header} -DFOLDER=${folder} "-DFILES=${files}"
            -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFiles.cmake
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFiles.cmake
    COMMENT "Embedding the files of ${function}"
    VERBATIM)
  set(${source} ${output} PARENT_SCOPE)
endfunction()

wits_embed(embedded BuiltInPackFiles server/built_in_pack.h ${PROJECT_SOURCE_DIR}/examples/riot *.yaml *.txt)

wits_library(wits_server_base
  SOURCES address.cc listening_socket.cc log.cc staged_file.cc ${embedded}
  PUBLIC wits_explain
  PRIVATE absl::time Threads::Threads nlohmann_json::nlohmann_json)

function(wits_server_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  wits_library(wits_${name} SOURCES ${sources} ${ARGN})
endfunction()

wits_server_layer(curves PUBLIC wits_utility PRIVATE absl::str_format)
wits_server_layer(scenarios PUBLIC wits_session PRIVATE wits_recording absl::str_format pugixml::pugixml yaml-cpp)
wits_server_layer(import PUBLIC wits_pack PRIVATE wits_curves wits_scenarios pugixml::pugixml ${UTF8PROC})
wits_server_layer(editing PUBLIC wits_pack)
wits_server_layer(lines PUBLIC wits_session)
wits_server_layer(starter PUBLIC wits_base)
wits_embed(templates StarterTemplates server/starter/templates.h ${CMAKE_CURRENT_SOURCE_DIR}/starter/templates *.json *.yaml)
target_sources(wits_starter PRIVATE ${templates})
find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
wits_server_layer(access PUBLIC wits_base wits_client_api absl::time PRIVATE wits_server_base OpenSSL::SSL)
wits_server_layer(metrics PUBLIC wits_server_base PkgConfig::PROMETHEUS PRIVATE wits_pack PkgConfig::MICROHTTPD)
file(GLOB sources CONFIGURE_DEPENDS recording/*.cc)
wits_library(wits_history SOURCES ${sources} PUBLIC wits_server_base wits_recording PRIVATE wits_proto absl::time)
wits_server_layer(stats PUBLIC wits_history)
wits_server_layer(tuning PUBLIC wits_editing PRIVATE wits_server_base absl::str_format)
wits_server_layer(sessions PUBLIC wits_metrics wits_history)

find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED)
set(generated ${PROJECT_BINARY_DIR}/generated)
set(health ${generated}/grpc/health/v1/health)
add_custom_command(
  OUTPUT ${health}.pb.cc ${health}.pb.h ${health}.grpc.pb.cc ${health}.grpc.pb.h
  COMMAND protobuf::protoc -I${GRPC_PROTO_DIR} --cpp_out=${generated} --grpc_out=${generated}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> grpc/health/v1/health.proto
  VERBATIM)
add_library(wits_health STATIC ${health}.pb.cc ${health}.grpc.pb.cc)
target_compile_options(wits_health PRIVATE -w)
target_link_libraries(wits_health PUBLIC wits_v1)

wits_server_layer(rpc
  PUBLIC wits_access wits_sessions
  PRIVATE wits_health wits_proto absl::synchronization gRPC::grpc++_reflection)
target_compile_definitions(wits_rpc PRIVATE WITS_VERSION="${PROJECT_VERSION}")
add_subdirectory(studio)
wits_server_layer(commands
  PUBLIC wits_rpc
  PRIVATE wits_client wits_curves wits_import wits_lines wits_lint wits_proto wits_scenarios wits_starter wits_stats
          wits_studio wits_tuning CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(wits main.cc)
target_compile_definitions(wits PRIVATE WITS_VERSION="${PROJECT_VERSION}")
target_link_libraries(wits PRIVATE wits_commands)

wits_reuse_precompiled(wits_common_headers)
