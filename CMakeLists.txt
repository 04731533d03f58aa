cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(tactus VERSION ${version} DESCRIPTION "3D physics with the frame loop built in" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(TACTUS_SHARED "Make tactus::tactus the shared library rather than the static one" ${BUILD_SHARED_LIBS})
option(TACTUS_BUILD_EXAMPLES "Build the examples and the C and C++ tests, and add them to CTest" ${is_top_level})
option(TACTUS_INSTALL "Add install rules" ${is_top_level})

include(GNUInstallDirs)
include(cmake/libraries.cmake)

if(TACTUS_INSTALL)
  include(cmake/install.cmake)
endif()

if(TACTUS_BUILD_EXAMPLES)
  enable_language(CXX)
  enable_testing()
  include(cmake/programs.cmake)
endif()
