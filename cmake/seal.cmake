# Seals a static library from Cargo, so that a linker finds only tactus_* in it.
#
# Cargo's archive also offers Rust's standard library, its allocator, and its own `sqrt`, `cbrt` and so on. They would
# take the place of the host's, clash with another Rust library's, and be exported by any plug-in that links them.

# A partial link joins what the exports need into one object, in which every other symbol can be made local.
function(tactus_seal_elf output input target exports)
  if(NOT CMAKE_LINKER OR NOT CMAKE_OBJCOPY)
    message(FATAL_ERROR "Tactus needs the toolchain's ld and objcopy. Set CMAKE_LINKER and CMAKE_OBJCOPY.")
  endif()
  list(TRANSFORM exports PREPEND "-u ")
  if(target MATCHES "^i.86-.*linux")
    list(APPEND exports "-m elf_i386")
  endif()
  list(JOIN exports "\n" options)
  file(CONFIGURE OUTPUT "${output}.options" CONTENT "${options}\n")
  # Of COMDAT groups with one name a linker keeps one, local or not, and each Rust library has the same group for its
  # way to unwind. The bitcode is for Rust's own link-time optimisation, and ar would index the symbols in it.
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_LINKER}" -r "@${output}.options" "${input}" -o "${output}.o"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=tactus_*
      --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd "${output}.o"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${output}"
    COMMAND "${CMAKE_AR}" rcs "${output}" "${output}.o"
    COMMAND "${CMAKE_COMMAND}" -E rm "${output}.o"
    DEPENDS "${input}" "${output}.options" VERBATIM)
endfunction()

# Apple's linker does both steps, for one architecture at a time.
function(tactus_seal_mach_o output inputs targets exports)
  list(TRANSFORM exports PREPEND "-Wl,-u,_")
  list(JOIN exports "\n" options)
  file(CONFIGURE OUTPUT "${output}.options" CONTENT "${options}\n-Wl,-exported_symbol,_tactus_*\n")
  set(platform)
  if(_CMAKE_OSX_SYSROOT_PATH)
    list(APPEND platform -isysroot "${_CMAKE_OSX_SYSROOT_PATH}")
  endif()
  if(CMAKE_OSX_DEPLOYMENT_TARGET AND CMAKE_C_OSX_DEPLOYMENT_TARGET_FLAG)
    list(APPEND platform ${CMAKE_C_OSX_DEPLOYMENT_TARGET_FLAG}${CMAKE_OSX_DEPLOYMENT_TARGET})
  endif()
  find_program(CMAKE_LIPO lipo REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  set(slices)
  foreach(input target IN ZIP_LISTS inputs targets)
    string(REGEX MATCH "^[^-]+" architecture ${target})
    string(REPLACE aarch64 arm64 architecture ${architecture})
    set(slice "${output}.${architecture}")
    add_custom_command(OUTPUT "${slice}.a"
      COMMAND "${CMAKE_C_COMPILER}" -arch ${architecture} ${platform} -r -nostdlib "@${output}.options" "${input}"
        -o "${slice}.o"
      COMMAND "${CMAKE_COMMAND}" -E rm -f "${slice}.a"
      COMMAND "${CMAKE_AR}" rcs "${slice}.a" "${slice}.o"
      DEPENDS "${input}" "${output}.options" VERBATIM)
    list(APPEND slices "${slice}.a")
  endforeach()
  add_custom_command(OUTPUT "${output}" COMMAND "${CMAKE_LIPO}" -create ${slices} -output "${output}"
    DEPENDS ${slices} VERBATIM)
endfunction()

# The tools for Windows and WebAssembly cannot make symbols local, so the program in rename/ gives them private names.
function(tactus_seal_by_renaming output input)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rename")
  file(GLOB sources "${folder}/*.rs")
  set(program "${output}.rename.exe")
  cmake_path(GET output STEM name)
  string(REGEX REPLACE "^lib" "" name "${name}")
  add_custom_command(OUTPUT "${program}"
    COMMAND "${TACTUS_RUSTC}" --edition 2024 -C opt-level=1 main.rs -o "${program}"
    WORKING_DIRECTORY "${folder}" DEPENDS ${sources} VERBATIM)
  add_custom_command(OUTPUT "${output}" COMMAND "${program}" ${name} "${input}" "${output}"
    DEPENDS "${program}" "${input}" VERBATIM)
endfunction()

# Adds the rule that makes `output` from `inputs`, which are for the Rust `targets`. `exports` lists their functions.
function(tactus_seal output inputs targets exports)
  if(APPLE)
    tactus_seal_mach_o("${output}" "${inputs}" "${targets}" "${exports}")
  elseif(WIN32 OR targets MATCHES "^wasm")
    tactus_seal_by_renaming("${output}" "${inputs}")
  else()
    tactus_seal_elf("${output}" "${inputs}" "${targets}" "${exports}")
  endif()
endfunction()
