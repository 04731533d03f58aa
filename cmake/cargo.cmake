# Defines the target tactus_cargo, in which Cargo builds `cargo_archives`: a static library for each of `rust_targets`.

include("${CMAKE_CURRENT_LIST_DIR}/tools.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/target.cmake")
set(TACTUS_CARGO_PROFILE release CACHE STRING "Cargo profile, in every build type: release or dev")
set(TACTUS_CARGO_TARGET "" CACHE STRING "Rust target triple, in place of the one that goes with the C compiler")
set(TACTUS_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

# Cargo reads its settings from every folder above the checkout, where a host's own project may have chosen a target.
function(tactus_has_default_target output)
  set(folder "${PROJECT_SOURCE_DIR}")
  set(homes "$ENV{CARGO_HOME}" "$ENV{HOME}/.cargo" "$ENV{USERPROFILE}/.cargo")
  set(last "")
  while(NOT folder STREQUAL last)
    list(APPEND homes "${folder}/.cargo")
    set(last "${folder}")
    cmake_path(GET last PARENT_PATH folder)
  endwhile()
  set(found "$ENV{CARGO_BUILD_TARGET}")
  foreach(home IN LISTS homes)
    foreach(file "${home}/config" "${home}/config.toml")
      if(NOT found AND EXISTS "${file}")
        file(STRINGS "${file}" found REGEX "^[ \t]*(build\\.)?target[ \t]*=")
      endif()
    endforeach()
  endforeach()
  set(${output} "${found}" PARENT_SCOPE)
endfunction()

tactus_find_targets(rust_targets ${rust_host})
tactus_has_default_target(has_default_target)
message(STATUS "Tactus's Rust target: ${rust_targets}")

set(cargo_environment)
if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
  set(cargo_environment MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
  if(IOS)
    set(cargo_environment IPHONEOS_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
  endif()
endif()

string(REGEX REPLACE "^dev$" debug profile_folder ${TACTUS_CARGO_PROFILE})
set(cargo_commands)
set(cargo_archives)
foreach(target IN LISTS rust_targets)
  if(target STREQUAL rust_host AND NOT CMAKE_CROSSCOMPILING AND NOT TACTUS_CARGO_TARGET AND NOT has_default_target)
    # The same as a plain `cargo build`, so that the two can share a folder.
    set(action build)
    set(folder "${TACTUS_CARGO_TARGET_DIR}/${profile_folder}")
  else()
    # Cargo links nothing for a static library, and so needs no linker or SDK for the target.
    set(action rustc --crate-type staticlib --target ${target})
    set(folder "${TACTUS_CARGO_TARGET_DIR}/${target}/${profile_folder}")
  endif()
  list(APPEND cargo_commands COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment} "${TACTUS_CARGO}" ${action}
    --locked --lib --profile ${TACTUS_CARGO_PROFILE} --target-dir "${TACTUS_CARGO_TARGET_DIR}")
  if(target MATCHES "-msvc$")
    list(APPEND cargo_archives "${folder}/tactus.lib")
  else()
    list(APPEND cargo_archives "${folder}/libtactus.a")
  endif()
endforeach()

# Cargo runs in every build, since only it knows what is out of date.
add_custom_target(tactus_cargo ${cargo_commands}
  BYPRODUCTS ${cargo_archives}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
