# Stands in for the packages in Dependencies.cmake with the archives that cmake/bundle made in WITS_BUNDLE.
include(${CMAKE_CURRENT_LIST_DIR}/Unity.cmake)

file(GLOB archives CONFIGURE_DEPENDS ${WITS_BUNDLE}/lib/*.a)
add_library(wits_bundle INTERFACE IMPORTED GLOBAL)
target_link_libraries(wits_bundle INTERFACE -Wl,--start-group ${archives} -Wl,--end-group ${CMAKE_DL_LIBS})
# On this system's own CPU the flags are those of an ordinary build, so ccache has the objects.
if(CMAKE_CROSSCOMPILING)
  target_include_directories(wits_bundle INTERFACE ${WITS_BUNDLE}/include)
  target_compile_definitions(wits_bundle INTERFACE UTF8PROC_STATIC)
endif()

set(RE2 re2::re2)
set(UTF8PROC utf8proc::utf8proc)
foreach(name
    absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::inlined_vector absl::statusor absl::str_format absl::strings absl::time
    gRPC::grpc++ hwy::hwy nlohmann_json::nlohmann_json protobuf::libprotobuf ${RE2} ${UTF8PROC} yaml-cpp)
  add_library(${name} INTERFACE IMPORTED)
  target_link_libraries(${name} INTERFACE wits_bundle)
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  file(STRINGS /usr/include/absl/base/config.h release REGEX "define ABSL_LTS_RELEASE_VERSION")
  string(REGEX MATCH "[0-9]+" absl_VERSION "${release}")
  target_compile_definitions(hwy::hwy INTERFACE HWY_SHARED_DEFINE)
  target_compile_options(gRPC::grpc++ INTERFACE -pthread)
endif()

if(WITS_REMOTE)
  foreach(name protobuf::protoc gRPC::grpc_cpp_plugin)
    string(REGEX REPLACE ".*:" "" program ${name})
    find_program(${program}_path ${program} REQUIRED)
    add_executable(${name} IMPORTED)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${program}_path})
  endforeach()
endif()

# What a bundle's libraries are linked into shows none of them, and needs nothing more.
if(WIN32)
  add_link_options(-static)
  target_link_libraries(wits_bundle INTERFACE dbghelp) # Windows' own, which Abseil calls.
else()
  add_link_options(LINKER:--exclude-libs,ALL,--gc-sections,--no-undefined)
endif()
