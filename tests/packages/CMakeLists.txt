# The pinned matches, for a package's platform. Debian has GoogleTest for it only as source.
set(googletest /usr/src/googletest/googletest)
add_executable(pinned_test EXCLUDE_FROM_ALL
  ../core/session/pinned_test.cc ../core/session/random_match.cc ../core/session/random_pack.cc ../support/game.cc
  ${googletest}/src/gtest-all.cc ${googletest}/src/gtest_main.cc)
target_include_directories(pinned_test SYSTEM PRIVATE ${googletest} ${googletest}/include)
target_compile_options(pinned_test PRIVATE -O0 -w)
target_link_libraries(pinned_test PRIVATE wits_session hwy::hwy Threads::Threads)
