# Works out which Rust targets go with the project's C compiler.

# Sets `output` to a triple, or to nothing. The compiler is asked, since CMake's own variables do not show -m32, a cross
# compiler in CC, or the C library.
function(tactus_ask_compiler output)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(compiled "${PROJECT_BINARY_DIR}/target_probe" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/target.c"
    OUTPUT_VARIABLE log)
  unset(compiled CACHE)
  set(${output} "" PARENT_SCOPE)
  if(log MATCHES "rust_target_is_([a-z0-9_]+)_on_([a-z_]+)")
    string(REPLACE _ - system ${CMAKE_MATCH_2})
    set(${output} ${CMAKE_MATCH_1}-${system} PARENT_SCOPE)
  endif()
endfunction()

# Sets `output` to the compiler's triple. `host` is rustc's own.
function(tactus_derive_target output host)
  tactus_ask_compiler(target)
  # A distribution may have put its name in the triple of its own Rust.
  string(REGEX REPLACE "-[a-z]+-linux-" -unknown-linux- plain_host ${host})
  if(CMAKE_CROSSCOMPILING OR APPLE)
    if(NOT target)
      message(FATAL_ERROR "Tactus knows no Rust target for ${CMAKE_C_COMPILER} (${CMAKE_SYSTEM_NAME}, "
        "${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_OSX_ARCHITECTURES}). Set TACTUS_CARGO_TARGET to one from "
        "`rustc --print target-list`.")
    endif()
  elseif(target STREQUAL plain_host)
    set(target ${host})
  elseif(NOT target)
    # Where this machine itself is a target that target.c knows, the compiler must be for another.
    if(plain_host MATCHES "^(x86_64|aarch64)-(unknown-linux-(gnu|musl)|pc-windows-(gnu|msvc))$")
      message(FATAL_ERROR "${CMAKE_C_COMPILER} does not build for this machine, and Tactus knows no Rust target for "
        "it. Set TACTUS_CARGO_TARGET to one from `rustc --print target-list`.")
    endif()
    set(target ${host})
  endif()
  set(${output} ${target} PARENT_SCOPE)
endfunction()

# Sets `output` to a list of triples, of which only Apple's universal binaries have more than one.
function(tactus_find_targets output host)
  set(targets)
  if(TACTUS_CARGO_TARGET)
    set(targets ${TACTUS_CARGO_TARGET})
  elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
    foreach(architecture IN LISTS CMAKE_OSX_ARCHITECTURES)
      set(CMAKE_OSX_ARCHITECTURES ${architecture})
      tactus_derive_target(target ${host})
      list(APPEND targets ${target})
    endforeach()
  else()
    tactus_derive_target(targets ${host})
  endif()
  set(${output} ${targets} PARENT_SCOPE)
endfunction()
