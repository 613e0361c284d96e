cmake_minimum_required(VERSION 3.22)
project(Medic C)
if(NOT TARGET Wits::embedded)
  # The hint is the prefix that this example was installed under.
  find_package(Wits 0.1 REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../..)
endif()

add_executable(medic medic.c)
target_link_libraries(medic PRIVATE Wits::embedded)
set_target_properties(medic PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(WITS_SANITIZE) # The library then needs the sanitizers' C++ runtime.
  set_target_properties(medic PROPERTIES LINKER_LANGUAGE CXX)
endif()
