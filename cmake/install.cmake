# Installs both libraries, the headers, and the files by which CMake and pkg-config find them. The tree can be moved.

include(CMakePackageConfigHelpers)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tactus")

install(TARGETS tactus_static EXPORT tactus)
if(TARGET tactus_shared)
  install(TARGETS tactus_shared EXPORT tactus)
endif()
install(FILES "${archive}" TYPE LIB)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES.txt TYPE DOC)

# Beside the shared library, -ltactus would give that one, so tactus-static.pc needs a second name for the static one.
set(second_name "${CMAKE_STATIC_LIBRARY_PREFIX}tactus-static${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32 OR CMAKE_HOST_WIN32)
  install(FILES "${archive}" TYPE LIB RENAME "${second_name}")
else()
  file(CREATE_LINK "${archive_name}" "${PROJECT_BINARY_DIR}/static/${second_name}" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/static/${second_name}" TYPE LIB)
endif()

install(EXPORT tactus NAMESPACE tactus:: FILE tactus-targets.cmake DESTINATION "${config_folder}")
configure_file(cmake/tactus-config.cmake.in tactus-config.cmake @ONLY)
write_basic_package_version_file(tactus-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/tactus-config.cmake" "${PROJECT_BINARY_DIR}/tactus-config-version.cmake"
  DESTINATION "${config_folder}")

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " " system_flags)
string(REGEX REPLACE "([a-z0-9_]+)\\.lib" "-l\\1" system_flags "${system_flags}")
# Where there is no shared library, tactus.pc gives the static one.
set(shared_flags "-l${shared_link_name}")
if(NOT TARGET tactus_shared)
  set(shared_flags "-ltactus ${system_flags}")
endif()
foreach(name tactus tactus-static)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

# The same tree as an archive, by `cpack`. pack.sh drives it.
if(is_top_level)
  list(JOIN rust_targets + platform)
  set(CPACK_PACKAGE_FILE_NAME tactus-${PROJECT_VERSION}-${platform})
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  include(CPack)
endif()
