# The tests of tactus.hpp, as one program with exceptions and one without.

include(CheckCXXSourceRuns)
include(header_fields.cmake)
set(model "${PROJECT_SOURCE_DIR}/bindings/api.json")
write_header_fields("${model}" "${CMAKE_CURRENT_BINARY_DIR}/header_fields.h")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(name exceptions no_exceptions)
  add_library(cpp_${name}_objects OBJECT ${sources})
  tactus_configure_program(cpp_${name}_objects)
  target_include_directories(cpp_${name}_objects PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
  set_target_properties(cpp_${name}_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT MSVC)
    # Unoptimised, they build in a third of the time.
    target_compile_options(cpp_${name}_objects PRIVATE -O0 -Wshadow -Wold-style-cast)
  endif()
  add_executable(test_cpp_${name})
  tactus_configure_program(test_cpp_${name})
  target_link_libraries(test_cpp_${name} PRIVATE cpp_${name}_objects)
  add_test(NAME test_cpp_${name} COMMAND test_cpp_${name})
  set_tests_properties(test_cpp_${name} PROPERTIES TIMEOUT ${test_seconds})
endforeach()

# The second program also stands for hosts on a later standard.
set_target_properties(cpp_no_exceptions_objects PROPERTIES CXX_STANDARD 20)
target_compile_options(cpp_no_exceptions_objects PRIVATE
  "$<IF:$<BOOL:${MSVC}>,/EHs-c-;/GR-;/D_HAS_EXCEPTIONS=0,-fno-exceptions;-fno-rtti>")

# A lambda or an owner that is freed too soon, or never, shows only under a sanitizer.
if(NOT CMAKE_CROSSCOMPILING)
  set(CMAKE_REQUIRED_FLAGS -fsanitize=address)
  check_cxx_source_runs("int main() {}" TACTUS_HAS_ADDRESS_SANITIZER)
endif()
if(TACTUS_HAS_ADDRESS_SANITIZER AND NOT MSVC)
  target_compile_options(cpp_exceptions_objects PRIVATE -fsanitize=address)
  target_link_options(test_cpp_exceptions PRIVATE -fsanitize=address)
endif()

# Its answer is the same for every platform, and it cannot pick the names out of every kind of object.
if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME test_cpp_coverage COMMAND "${CMAKE_COMMAND}" "-DINCLUDE=${PROJECT_SOURCE_DIR}/include"
    "-DMODEL=${model}" "-DOBJECTS=$<TARGET_OBJECTS:cpp_no_exceptions_objects>"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/coverage.cmake")
endif()
