wits_library(wits_riot SOURCES cast.cc riot.cc riot_play.cc PUBLIC wits_client_api wits_base)
wits_library(wits_load
  SOURCES latencies.cc own_server.cc paced_match.cc run.cc summary.cc tally.cc
  PUBLIC wits_riot
  PRIVATE wits_client absl::str_format nlohmann_json::nlohmann_json)

add_executable(wits-loadtest main.cc)
target_link_libraries(wits-loadtest PRIVATE wits_access wits_load absl::synchronization CLI11::CLI11)

wits_library(wits_baseline
  SOURCES baseline/plain_scan.cc baseline/plain_utility.cc baseline/reference_games.cc
  PUBLIC wits_scripts wits_speech wits_utility
  PRIVATE ${RE2} nlohmann_json::nlohmann_json)

add_executable(wits-echo baseline/echo_main.cc)
target_link_libraries(wits-echo PRIVATE wits_v1 absl::synchronization)

file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cc)
add_executable(wits-bench ${benchmarks})
target_link_libraries(wits-bench PRIVATE heist_game)
target_compile_definitions(wits-bench PRIVATE WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(wits-bench PRIVATE
  wits_baseline wits_history wits_load hwy::hwy nlohmann_json::nlohmann_json benchmark::benchmark_main)
add_dependencies(wits-bench wits wits-echo) # RoundTrip and Serve run them.
target_link_libraries(wits-bench PRIVATE town_game)

wits_reuse_precompiled(wits_common_headers)
