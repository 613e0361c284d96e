cmake_minimum_required(VERSION 3.22)
project(Heist CXX)
if(NOT TARGET Wits::client)
  # The hint is the prefix that this example was installed under.
  find_package(Wits 0.1 REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../..)
endif()

# The game is a library, so that a benchmark can play it too. Its user links a back end.
add_library(heist_game STATIC
  game/chronicle.cc game/game.cc game/guard.cc game/level.cc game/museum.cc game/thief.cc)
target_include_directories(heist_game PRIVATE $<TARGET_PROPERTY:Wits::client,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(heist_game PUBLIC cxx_std_20)

add_executable(heist game/main.cc game/picture.cc)
target_link_libraries(heist PRIVATE heist_game Wits::client)
