add_executable(medic medic.c)
target_link_libraries(medic PRIVATE Wits::embedded)
set_target_properties(medic PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(WITS_SANITIZE) # The library then needs the sanitizers' C++ runtime.
  set_target_properties(medic PROPERTIES LINKER_LANGUAGE CXX)
endif()
