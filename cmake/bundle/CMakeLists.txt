# The libraries that a package carries within it, as position-independent archives in lib/.
# scripts/package builds this project in its cache, from the source packages in SOURCES.
cmake_minimum_required(VERSION 3.22)
project(WitsBundle C CXX)

set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-O2 -w -ffile-prefix-map=${SOURCES}/=)
add_compile_definitions(NDEBUG)
if(NOT WIN32)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

set(BUILD_TESTING OFF)
set(ABSL_PROPAGATE_CXX_STD ON)
set(HWY_ENABLE_CONTRIB OFF CACHE BOOL "")
set(HWY_ENABLE_EXAMPLES OFF CACHE BOOL "")
set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
set(RE2_BUILD_TESTING OFF)
set(YAML_CPP_BUILD_CONTRIB OFF)
set(YAML_CPP_BUILD_TOOLS OFF)
foreach(source abseil highway re2 utf8proc yaml-cpp)
  add_subdirectory(${SOURCES}/${source} ${source} EXCLUDE_FROM_ALL)
endforeach()
set_target_properties(hwy PROPERTIES UNITY_BUILD OFF)

# Sets `variable` to the sources of the targets in ARGN, and of all that they link.
function(gather_sources variable)
  set(targets ${ARGN})
  while(targets)
    list(POP_FRONT targets target)
    if(NOT TARGET ${target} OR target IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${target})
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    get_property(files TARGET ${target} PROPERTY SOURCES)
    get_property(linked TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM files PREPEND ${folder}/ REGEX "^[^/]")
    list(APPEND all ${files})
    list(APPEND targets ${linked})
  endwhile()
  list(FILTER all INCLUDE REGEX "\\.cc$")
  list(REMOVE_DUPLICATES all)
  set(${variable} ${all} PARENT_SCOPE)
endfunction()

# A library of the targets FROM, less the sources that match WITHOUT. It is compiled as one file,
# which takes a third of the time, except for the sources APART, whose private names clash.
function(bundle name)
  cmake_parse_arguments(ARG "" "INCLUDE;WITHOUT;APART" "FROM" ${ARGN})
  gather_sources(sources ${ARG_FROM})
  list(FILTER sources EXCLUDE REGEX "/(${ARG_WITHOUT})\\.cc$")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} PRIVATE ${SOURCES}/${ARG_INCLUDE})
  list(FILTER sources INCLUDE REGEX "/(${ARG_APART})\\.cc$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

set(abseil absl::flat_hash_map absl::statusor absl::str_format)
if(NOT CMAKE_CROSSCOMPILING)
  list(APPEND abseil absl::random_random) # For gRPC.
endif()
bundle(bundled_abseil FROM ${abseil} INCLUDE abseil
       WITHOUT "barrier|blocking_counter|discrete_distribution|gaussian_distribution"
       APART "charconv_parse|format|time_zone_posix|randen_[a-z]+")
bundle(bundled_re2 FROM re2 INCLUDE re2 WITHOUT "filtered_re2|prefilter|prefilter_tree|set" APART "dfa|onepass")
add_custom_target(embedded DEPENDS bundled_abseil bundled_re2 hwy utf8proc yaml-cpp)

if(CMAKE_CROSSCOMPILING)
  return()
endif()
set_source_files_properties(${SOURCES}/abseil/absl/random/internal/randen_hwaes.cc
                            PROPERTIES COMPILE_OPTIONS "-maes;-msse4.1")

set(protobuf_BUILD_PROTOC_BINARIES OFF)
set(protobuf_BUILD_TESTS OFF)
set(protobuf_INSTALL OFF)
set(protobuf_WITH_ZLIB OFF)
add_subdirectory(${SOURCES}/protobuf protobuf EXCLUDE_FROM_ALL)
# Wits uses neither JSON, nor the parser of .proto files, nor any well-known type but Struct.
set(unused "util/.*|compiler/.*|service|generated_message_tctable_.*|io/(gzip_stream|printer)")
string(APPEND unused "|stubs/(bytestream|int128|status|statusor|time)")
string(APPEND unused "|(any|api|duration|empty|field_mask|source_context|timestamp|type|wrappers)\\.pb")
bundle(bundled_protobuf FROM libprotobuf INCLUDE protobuf/src WITHOUT "protobuf/(${unused})"
       APART "arenaz_sampler|dynamic_message|extension_set_heavy|inlined_string_field|struct\\.pb")
target_compile_options(bundled_protobuf PRIVATE -O1) # Nearly all of it is reflection, which a tick does not use.
add_custom_target(remote DEPENDS bundled_protobuf)
