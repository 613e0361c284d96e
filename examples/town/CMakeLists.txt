cmake_minimum_required(VERSION 3.22)
project(Town CXX)
if(NOT TARGET Wits::client)
  # The hint is the prefix that this example was installed under.
  find_package(Wits 0.1 REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../..)
endif()

# The game itself takes only the SDK's headers, so its user chooses the library.
add_library(town_game STATIC game/game.cc game/level.cc)
target_include_directories(town_game PRIVATE $<TARGET_PROPERTY:Wits::client,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(town_game PUBLIC cxx_std_20)

add_executable(town game/chronicle.cc game/main.cc game/picture.cc)
target_link_libraries(town PRIVATE town_game Wits::client)
