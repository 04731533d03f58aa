# Each C or C++ file in examples_c/ and tests/c/ is a program, and a test that passes if it returns 0.

find_package(Threads REQUIRED)

# Gives a target of this project its language standards and warnings, and links it to the library.
function(tactus_configure_program target)
  target_link_libraries(${target} PRIVATE tactus::tactus Threads::Threads $<$<BOOL:${UNIX}>:m>)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 CXX_STANDARD 17)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /WX /UNDEBUG)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror -UNDEBUG)
  endif()
endfunction()

function(tactus_add_programs folder prefix)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c" "${folder}/*.cpp")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    cmake_path(GET source EXTENSION extension)
    if(extension STREQUAL .cpp)
      string(APPEND name _cpp)
    endif()
    add_executable(${prefix}_${name} "${source}")
    tactus_configure_program(${prefix}_${name})
    add_test(NAME ${prefix}_${name} COMMAND ${prefix}_${name})
    set_tests_properties(${prefix}_${name} PROPERTIES TIMEOUT 120)
  endforeach()
endfunction()

tactus_add_programs(examples_c example)
tactus_add_programs(tests/c test)
add_subdirectory(tests/cpp)
add_subdirectory(examples_c/viewer)
