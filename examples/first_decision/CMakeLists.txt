add_executable(first_decision main.cc)
target_link_libraries(first_decision PRIVATE Wits::client)
