# Installs both libraries, the headers, and the files by which CMake and pkg-config find them. The tree can be moved.

include(CMakePackageConfigHelpers)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tactus")

install(TARGETS tactus_shared tactus_static EXPORT tactus)
install(FILES "${archive}" TYPE LIB)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)

install(EXPORT tactus NAMESPACE tactus:: FILE tactus-targets.cmake DESTINATION "${config_folder}")
configure_file(cmake/tactus-config.cmake.in tactus-config.cmake @ONLY)
write_basic_package_version_file(tactus-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/tactus-config.cmake" "${PROJECT_BINARY_DIR}/tactus-config-version.cmake"
  DESTINATION "${config_folder}")

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " " system_flags)
foreach(name tactus tactus-static)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()
