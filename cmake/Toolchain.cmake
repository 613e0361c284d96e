if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# A game's project hands its flags down. These would change decisions, or not compile.
set(unfit_flags "-Ofast|-ffast-math|-ffinite-math-only|-funsafe-math-optimizations|-fno-exceptions|-fno-rtti")
string(APPEND unfit_flags "|[-/]fp:fast|[-/]fp:contract|[-/]GR-")
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" build_type_flags)
foreach(flags CMAKE_CXX_FLAGS ${build_type_flags})
  string(REGEX REPLACE "${unfit_flags}" "" ${flags} "${${flags}}")
endforeach()
get_directory_property(inherited_options COMPILE_OPTIONS)
string(REGEX REPLACE "${unfit_flags}" "" inherited_options "${inherited_options}")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${inherited_options}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, so decisions would depend on the CPU.
if(MSVC)
  add_compile_options(/fp:precise /EHsc /utf-8 /bigobj /permissive- /Zc:__cplusplus)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(/clang:-ffp-contract=off)
  else()
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/FI${CMAKE_CURRENT_LIST_DIR}/msvc.hpp>")
  endif()
  add_compile_options(/wd4068 /wd5030) # GCC's pragmas and attributes are only hints.
  add_compile_definitions(NOMINMAX WITS_BUILDING_DLL)
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  add_compile_options(-ffp-contract=off)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  if(WITS_WERROR)
    add_compile_options(-Werror)
  endif()
endif()
if(MINGW)
  # GCC aligns the stack there to 16 bytes only, yet spills AVX registers as if it were 32.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
  add_compile_options(-pedantic-errors) # Refuses the extensions that MSVC lacks.
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_compile_options(-fsigned-char) # As on x86-64.
  # The kernels use operators, which vectors of no fixed size lack.
  add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely inside std::string, std::optional and std::variant.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(WITS_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${WITS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${WITS_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE AND CMAKE_HOST_UNIX AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, checkouts in different folders share one cache. It must hold the
  # precompiled headers too, which FetchContent builds beside the sources.
  set(base_dir ${PROJECT_SOURCE_DIR})
  if(NOT PROJECT_IS_TOP_LEVEL)
    cmake_path(GET base_dir PARENT_PATH base_dir)
  endif()
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${base_dir} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_PCH_EXTSUM=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()

# A static library whose headers are included by their path from the project's root.
function(wits_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(WITS_BUNDLE AND CMAKE_CROSSCOMPILING)
    wits_unite(${name})
  endif()
endfunction()
