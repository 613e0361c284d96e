cmake_minimum_required(VERSION 3.22)
project(Skirmish CXX)
if(NOT TARGET Wits::client)
  # The hint is the prefix that this example was installed under.
  find_package(Wits 0.1 REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../..)
endif()

add_executable(skirmish action.cc chronicle.cc game.cc main.cc)
target_link_libraries(skirmish PRIVATE Wits::client)
# As many engines build.
target_compile_options(skirmish PRIVATE -fno-exceptions -fno-rtti)
