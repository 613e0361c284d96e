cmake_minimum_required(VERSION 3.22)
project(ProtobufHost CXX)
if(NOT TARGET Wits::client)
  # The hint is the prefix that this example was installed under.
  find_package(Wits 0.1 REQUIRED HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../..)
endif()

if(NOT TARGET protobuf::libprotobuf)
  # Debian's protobuf has no CMake package of its own; newer ones need theirs.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE REQUIRED)
  endif()
endif()

add_executable(protobuf_host main.cc)
if(NOT PROJECT_IS_TOP_LEVEL) # The tests build it against a protobuf other than the SDK's.
  set_target_properties(protobuf_host PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_compile_features(protobuf_host PRIVATE cxx_std_20)
target_include_directories(protobuf_host PRIVATE $<TARGET_PROPERTY:Wits::client,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(protobuf_host PRIVATE protobuf::libprotobuf ${CMAKE_DL_LIBS})
