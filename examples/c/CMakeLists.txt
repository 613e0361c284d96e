add_executable(medic medic.c)
target_link_libraries(medic PRIVATE Wits::embedded)
set_target_properties(medic PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
