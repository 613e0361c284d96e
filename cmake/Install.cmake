# What `cmake --install` and `cpack` deliver. The installed tree may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(libraries embedded)
if(WITS_REMOTE)
  list(APPEND libraries client)
endif()

set(pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH headers_from_pkgconfig ${pkgconfig} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(library IN LISTS libraries)
  install(TARGETS wits_${library}_shared EXPORT Wits INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  configure_file(cmake/wits.pc.in package/wits-${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/wits-${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
install(DIRECTORY client_sdk/include/ core/base/include/ TYPE INCLUDE)

# The libraries are shared and show none of what they link, so the targets are all there is to find.
install(EXPORT Wits NAMESPACE Wits:: FILE WitsConfig.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Wits)
write_basic_package_version_file(package/WitsConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/WitsConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Wits)

install(DIRECTORY proto/wits DESTINATION ${CMAKE_INSTALL_DATADIR}/wits/proto)

set(CPACK_PACKAGE_NAME wits-sdk)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS wits)
if(NOT WITS_SDK_ONLY)
  set(CPACK_PACKAGE_NAME wits)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS wits-sdk)
  install(TARGETS wits wits-loadtest)
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/wits PATTERN __pycache__ EXCLUDE)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "Wits maintainers")
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A game streams facts, and Wits answers with lines and orders.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
