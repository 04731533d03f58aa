# The viewer is built by default if the system has SDL2, and a Dear ImGui with its SDL2 and OpenGL back ends.

include(CheckCXXSourceCompiles)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(TACTUS_VIEWER QUIET IMPORTED_TARGET imgui sdl2)
endif()
if(TACTUS_VIEWER_FOUND)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::TACTUS_VIEWER ${CMAKE_DL_LIBS})
  set(CMAKE_REQUIRED_INCLUDES "${CMAKE_CURRENT_SOURCE_DIR}")
  check_cxx_source_compiles("#include <graphics/back_ends.hpp>
    int main(int, char **) { return ImGui_ImplSDL2_InitForOpenGL(nullptr, nullptr) && ImGui_ImplOpenGL3_Init(); }"
    TACTUS_HAS_IMGUI_BACK_ENDS)
endif()
set(TACTUS_BUILD_VIEWER AUTO CACHE STRING "Build the viewer: ON, OFF, or AUTO for when its packages are there")
if(NOT TACTUS_BUILD_VIEWER)
  return()
elseif(NOT TACTUS_HAS_IMGUI_BACK_ENDS)
  set(level FATAL_ERROR)
  if(TACTUS_BUILD_VIEWER STREQUAL AUTO)
    set(level STATUS)
  endif()
  message(${level} "The viewer needs pkg-config, SDL2 and Dear ImGui (Debian: libsdl2-dev libimgui-dev)")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(viewer ${sources})
tactus_configure_program(viewer)
target_link_libraries(viewer PRIVATE PkgConfig::TACTUS_VIEWER ${CMAKE_DL_LIBS})
set_target_properties(viewer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# It builds in half the time, and the work is in the library and on the GPU.
target_compile_options(viewer PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>")

find_file(TACTUS_VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF)
if(TACTUS_VIEWER_FONT)
  target_compile_definitions(viewer PRIVATE "VIEWER_FONT=\"${TACTUS_VIEWER_FONT}\"")
endif()

# Each plays five seconds and draws the last frame, with no display. They are skipped where there is no OpenGL.
function(add_viewer_test name)
  add_test(NAME viewer_${name} COMMAND viewer ${ARGN} --frames 300 --screenshot ${name}.bmp)
  set_tests_properties(viewer_${name} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=offscreen SKIP_RETURN_CODE 77 TIMEOUT 120)
endfunction()
add_viewer_test(lift lift --asynchronous)
add_viewer_test(train train --asynchronous)
add_viewer_test(heap heap)
add_viewer_test(ragdolls ragdolls --lines)
add_viewer_test(cape cape --asynchronous)
add_viewer_test(playground playground --asynchronous)
add_viewer_test(driving driving --asynchronous)
foreach(vehicle motorcycle tank trailer)
  add_viewer_test(driving_${vehicle} driving --vehicle ${vehicle})
endforeach()
foreach(scene cape playground driving)
  add_test(NAME viewer_saves_${scene} COMMAND "${CMAKE_COMMAND}" "-DVIEWER=$<TARGET_FILE:viewer>" -DSCENE=${scene}
    -P "${CMAKE_CURRENT_SOURCE_DIR}/saving_test.cmake")
  set_tests_properties(viewer_saves_${scene} PROPERTIES
    ENVIRONMENT SDL_VIDEODRIVER=offscreen SKIP_REGULAR_EXPRESSION "gave 77" TIMEOUT 120)
endforeach()
# It is about a step late, which at 4 m/s is 67 mm.
add_viewer_test(naive_loop_sinks_the_rider lift --naive)
set_tests_properties(viewer_naive_loop_sinks_the_rider PROPERTIES
  PASS_REGULAR_EXPRESSION "at worst -?[3-9][0-9]\\.[0-9]+ mm")
