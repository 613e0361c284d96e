cmake_minimum_required(VERSION 3.22)
project(FirstDecision CXX)
if(NOT TARGET Wits::client)
  # The hint is the prefix that this example was installed under.
  find_package(Wits 0.1 REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../..)
endif()

add_executable(first_decision main.cc)
target_link_libraries(first_decision PRIVATE Wits::client)
