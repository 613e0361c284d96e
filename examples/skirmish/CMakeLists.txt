add_executable(skirmish action.cc chronicle.cc game.cc main.cc)
target_link_libraries(skirmish PRIVATE Wits::client)
# As many engines build.
target_compile_options(skirmish PRIVATE -fno-exceptions -fno-rtti)
