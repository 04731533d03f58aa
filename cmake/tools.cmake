# Finds Rust's tools, on the PATH or else where rustup puts them, and sets `rust_host` to the triple of this machine.

set(rustup_folders "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
find_program(TACTUS_CARGO cargo PATHS ${rustup_folders} NO_CMAKE_FIND_ROOT_PATH)
cmake_path(GET TACTUS_CARGO PARENT_PATH cargo_folder)
find_program(TACTUS_RUSTC NAMES $ENV{RUSTC} rustc HINTS "${cargo_folder}" PATHS ${rustup_folders} NO_CMAKE_FIND_ROOT_PATH)
if(NOT TACTUS_CARGO OR NOT TACTUS_RUSTC)
  message(FATAL_ERROR "Tactus is built with Rust's cargo, which was not found. Install Rust from https://rustup.rs.")
endif()

execute_process(COMMAND "${TACTUS_RUSTC}" --print host-tuple WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  OUTPUT_VARIABLE rust_host OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT rust_host)
  message(FATAL_ERROR "${TACTUS_RUSTC} does not run, or is too old. Install Rust from https://rustup.rs.")
endif()
