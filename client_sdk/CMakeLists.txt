# The API, apart from any back end. It links neither gRPC nor protobuf.
file(GLOB api_sources CONFIGURE_DEPENDS *.cc)
set(public_headers ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/core/base/include)
wits_library(wits_client_api SOURCES ${api_sources} PRIVATE wits_recording Threads::Threads)
target_include_directories(wits_client_api PUBLIC ${public_headers})
target_compile_features(wits_client_api PUBLIC cxx_std_20)
set_target_properties(wits_client_api PROPERTIES VISIBILITY_INLINES_HIDDEN ON) # Keeps Client::State private.

file(GLOB embedded_sources CONFIGURE_DEPENDS embedded/*.cc)
wits_library(wits_embedded SOURCES ${embedded_sources} PUBLIC wits_client_api PRIVATE wits_recording)

wits_library(wits_c
  SOURCES c/client.cc c/decisions.cc c/embedded.cc c/options.cc c/position.cc c/tick.cc c/version.cc
  PUBLIC wits_embedded
  PRIVATE wits_base)
set_source_files_properties(c/version.cc PROPERTIES COMPILE_DEFINITIONS WITS_VERSION="${PROJECT_VERSION}")

# What a game links as Wits::NAME: the libraries in ARGN, whole, and what they need of the rest.
if(NOT MINGW) # Its DLL holds a C++ library of its own, which no game shares.
  set(cxx_exports "global: _ZN4wits*; _ZNK4wits*;")
endif()
configure_file(exports.map.in exports.map @ONLY)
function(wits_shared_library name)
  set(target wits_${name}_shared)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} SHARED ${objects})
  add_library(Wits::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME wits_${name}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports} LINKER_LANGUAGE CXX)
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${public_headers}>")
  # CMake fails if a game that enables only C is asked for a C++ feature.
  target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
  target_link_libraries(${target} PRIVATE ${ARGN})
  if(WIN32)
    # In this folder, MSVC's import library would have the name of the static one.
    set_target_properties(${target} PROPERTIES PREFIX "" ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  elseif(NOT WITS_BUNDLE) # A game copies a package's library as one file, and it loads under that name.
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  endif()
  if(MINGW)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports},--export-all-symbols,--no-insert-timestamp)
  elseif(NOT MSVC)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports},-Bsymbolic,--as-needed)
  endif()
endfunction()

wits_shared_library(embedded wits_client_api wits_embedded wits_c)

if(WITS_REMOTE)
  file(GLOB remote_sources CONFIGURE_DEPENDS remote/*.cc)
  wits_library(wits_client SOURCES ${remote_sources} PUBLIC wits_client_api PRIVATE wits_proto wits_recording absl::function_ref)
  wits_library(wits_c_remote SOURCES c/remote.cc PUBLIC wits_c wits_client)
  wits_shared_library(client wits_client_api wits_embedded wits_c wits_client wits_c_remote)
  # Protobuf keeps pointers into the library, and gRPC keeps threads, so dlclose must leave it be.
  target_link_options(wits_client_shared PRIVATE LINKER:-z,nodelete)
endif()

set(WITS_GODOT_HEADERS "" CACHE PATH "The folder of gdextension_interface.h, for the target wits_godot")
if(WITS_GODOT_HEADERS)
  add_subdirectory(godot EXCLUDE_FROM_ALL)
endif()
