cmake_minimum_required(VERSION 3.22)
project(Wits VERSION 0.1.0 LANGUAGES C CXX)

option(WITS_TESTS "Build the tests" ON)
set(WITS_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(proto)
add_subdirectory(client_sdk)
add_subdirectory(server)
add_subdirectory(loadtest)
if(WITS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
