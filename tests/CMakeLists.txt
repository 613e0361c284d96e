find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Tests spend far longer compiling than running.
set(timeout 600)
if(WITS_SANITIZE)
  add_compile_options(-O0 -fno-sanitize=fuzzer-no-link)
  set(timeout 3600) # They run some twenty times slower.
elseif(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_compile_options(-Og)
endif()

wits_library(wits_test_reference SOURCES support/reference.cc PUBLIC GTest::gmock)
target_compile_definitions(wits_test_reference PRIVATE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TARGET wits_session)
  wits_library(wits_test_game SOURCES support/game.cc PUBLIC wits_session GTest::gmock)
endif()

# One program from all the sources in `folder`: core/expr gives core_expr_test.
function(wits_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc ${folder}/*.c)
  if(NOT sources)
    return()
  endif()
  string(REPLACE "/" "_" name ${folder}_test)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE wits_test_reference GTest::gmock_main)
  foreach(library IN LISTS ARGN)
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${library}>)
  endforeach()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT ${timeout} LABELS ${folder})
endfunction()

if(WITS_SANITIZE) # It has its own `operator new`.
  set_source_files_properties(core/session/allocation_test.cc PROPERTIES HEADER_FILE_ONLY ON)
endif()

wits_tests(core/base wits_base)
wits_tests(core/json wits_json)
wits_tests(core/facts wits_test_game)
wits_tests(core/expr wits_test_game hwy::hwy)
wits_tests(core/speech wits_baseline wits_test_game)
wits_tests(core/options wits_test_game)
wits_tests(core/utility wits_test_game hwy::hwy nlohmann_json::nlohmann_json)
wits_tests(core/tactics wits_test_game)
wits_tests(core/entry wits_test_game)
wits_tests(core/brain wits_test_game)
wits_tests(core/pack wits_pack wits_test_game)
wits_tests(core/lint wits_lint wits_test_game)
wits_tests(core/session wits_test_game hwy::hwy)
wits_tests(examples wits_test_game)

# Each of these is tested against every library that its own folder builds.
foreach(folder proto client_sdk server loadtest)
  get_directory_property(targets DIRECTORY ../${folder} BUILDSYSTEM_TARGETS)
  set(libraries)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      list(APPEND libraries ${target})
    endif()
  endforeach()
  wits_tests(${folder} ${libraries} wits_test_game hwy::hwy)
endforeach()
target_link_libraries(client_sdk_test PRIVATE wits_v1) # For its fake server.

# The tests of each package compare its answers with those of this build.
add_executable(package_player EXCLUDE_FROM_ALL packages/player.c)
target_link_libraries(package_player PRIVATE Wits::embedded)

add_test(NAME StudioTypes.AreThoseThatNinjaStudioTypesWouldWrite
         COMMAND sh -c "\"$0\" | diff -u \"$1\" -" $<TARGET_FILE:wits-studio-types>
                 ${PROJECT_SOURCE_DIR}/server/studio/web/src/routes.generated.ts)

set(fuzzed wits_import wits_lint wits_proto wits_history wits_rpc)
wits_tests(fuzz ${fuzzed})
target_compile_definitions(fuzz_test PRIVATE WITS_CORPUS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus")
wits_precompile(wits_test_headers <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(wits_test_headers PRIVATE GTest::gmock)
wits_reuse_precompiled(wits_test_headers)

if(WITS_SANITIZE MATCHES "fuzzer")
  add_executable(wits-fuzz fuzz/targets.cc fuzz/tick_maker.cc)
  target_link_libraries(wits-fuzz PRIVATE ${fuzzed})
  target_compile_options(wits-fuzz PRIVATE -O2 -fsanitize=fuzzer-no-link)
  target_link_options(wits-fuzz PRIVATE -fsanitize=fuzzer)
endif()
