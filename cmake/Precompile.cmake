# Half of the time for a file goes into reading the same library headers, so GCC reads them once.
# clang-tidy does without, and so notices an include that a file lacks.
set(common_headers
  <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <cstring> <filesystem> <functional> <map>
  <memory> <numeric> <optional> <set> <span> <string> <variant> <vector>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <absl/functional/function_ref.h>
  <absl/status/statusor.h> <absl/strings/str_cat.h> <absl/strings/str_join.h>)

# Precompiles those and the headers in ARGN, with the flags of the current folder.
function(wits_precompile name)
  file(CONFIGURE OUTPUT ${name}.cc CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
  target_link_libraries(${name} PRIVATE absl::flat_hash_map)
  target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-pthread>)
  target_precompile_headers(${name} PRIVATE ${common_headers} ${ARGN})
  # GCC's output differs from folder to folder, so ccache is given what it was made from.
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.gch.sum
       "${common_headers} ${ARGN} Abseil ${absl_VERSION} GoogleTest ${GTest_VERSION}")
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Has the libraries and test programs that the current folder has so far use one of those.
function(wits_reuse_precompiled name)
  if(MSVC)
    return()
  endif()
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY" OR target MATCHES "_test$")
      target_precompile_headers(${target} REUSE_FROM ${name})
      target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>) # For ccache.
      # The flags must match: a program would get -fPIE, and only some libraries bring -pthread.
      set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
      target_compile_options(${target} PRIVATE -fPIC -pthread)
    endif()
  endforeach()
endfunction()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
wits_precompile(wits_common_headers)
