find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

find_package(absl CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_library(CSV csv REQUIRED)
find_library(UNISTRING unistring REQUIRED)

# Debian's RE2 has no CMake package. Newer ones do, and would keep pkg-config busy for minutes.
find_package(re2 CONFIG QUIET)
set(RE2 re2::re2)
if(NOT re2_FOUND)
  pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
  set(RE2 PkgConfig::RE2)
endif()

if(NOT WITS_REMOTE)
  return()
endif()

# Debian's protobuf has no CMake package of its own; newer ones need theirs.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(gRPC CONFIG REQUIRED)

if(WITS_SDK_ONLY)
  return()
endif()

find_package(benchmark CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd)
