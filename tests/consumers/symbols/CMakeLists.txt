# Programs that a careless static library would harm. archive.sh builds and runs them.
cmake_minimum_required(VERSION 3.20)
project(symbols LANGUAGES C)
find_package(tactus REQUIRED)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

# CMake puts what tactus::static brings after all that is named, so its archive is also named where it should come.
get_target_property(libraries tactus::static INTERFACE_LINK_LIBRARIES)
list(GET libraries 0 tactus)

add_executable(maths_alone maths.c)
target_link_libraries(maths_alone PRIVATE m)
foreach(order before after)
  add_executable(maths_${order} maths.c)
  target_compile_definitions(maths_${order} PRIVATE WITH_TACTUS)
endforeach()
target_link_libraries(maths_before PRIVATE "${tactus}" m tactus::static)
target_link_libraries(maths_after PRIVATE m tactus::static)

# No call makes Tactus panic, so a stand-in that does is sealed in the same way.
include(../../../cmake/tools.cmake)
include(../../../cmake/seal.cmake)
set(stand_in "${PROJECT_BINARY_DIR}/libstand_in.a")
tactus_seal("${stand_in}" "${ARCHIVES}/stand_in.a" ${RUST_TARGET} "tactus_stand_in_allocate;tactus_stand_in_catch")
add_custom_target(stand_in DEPENDS "${stand_in}")
foreach(order before after)
  add_executable(neighbour_${order} neighbour.c)
  add_dependencies(neighbour_${order} stand_in)
endforeach()
target_link_libraries(neighbour_before PRIVATE "${ARCHIVES}/neighbour.a" "${stand_in}" tactus::static)
target_link_libraries(neighbour_after PRIVATE "${tactus}" "${stand_in}" "${ARCHIVES}/neighbour.a" tactus::static)

if(NOT EMSCRIPTEN)
  add_library(plug_in MODULE plug_in.c)
  target_link_libraries(plug_in PRIVATE tactus::static)
endif()

foreach(tool CMAKE_NM CMAKE_OBJDUMP)
  file(WRITE "${PROJECT_BINARY_DIR}/${tool}" "${${tool}}")
endforeach()
include(../launcher.cmake)
