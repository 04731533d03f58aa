# Defines tactus::static, tactus::shared and tactus::tactus.
#
# Cargo builds a static library, which is then sealed. The shared one is linked from that here, so that CMake and the
# project's own linker give it its SONAME, install name or import library.

include("${CMAKE_CURRENT_LIST_DIR}/cargo.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/json.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/seal.cmake")

# Both libraries export the functions that the header declares, and nothing else.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bindings/api.json)
file(READ bindings/api.json api)
string(JSON functions GET "${api}" functions)
list_members(exports "${functions}" result name)

set(archive_name "${CMAKE_STATIC_LIBRARY_PREFIX}tactus${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(archive "${PROJECT_BINARY_DIR}/static/${archive_name}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/static")
tactus_seal("${archive}" "${cargo_archives}" "${rust_targets}" "${exports}")
add_custom_target(tactus_archive ALL DEPENDS "${archive}")
add_dependencies(tactus_archive tactus_cargo)

# What Rust's standard library needs, in a form that cannot be taken for the name of one of the host's targets.
set(compile_options)
if(MINGW)
  set(system_libraries -lntdll -luserenv -lws2_32 -ldbghelp)
elseif(WIN32)
  set(system_libraries ntdll.lib userenv.lib ws2_32.lib dbghelp.lib)
elseif(APPLE)
  set(system_libraries -lm)
elseif(ANDROID)
  set(system_libraries -lm -ldl)
elseif(EMSCRIPTEN)
  # Panics are WebAssembly's exceptions, and the host's `throw` and `longjmp` must be of the same kind.
  set(system_libraries -fwasm-exceptions)
  set(compile_options -fwasm-exceptions)
else()
  set(system_libraries -lm -lpthread -ldl)
endif()
set(headers "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

set(installed_archive "${CMAKE_INSTALL_LIBDIR}/${archive_name}")
if(NOT IS_ABSOLUTE "${installed_archive}")
  string(PREPEND installed_archive "$<INSTALL_PREFIX>/")
endif()
add_library(tactus_static INTERFACE)
add_dependencies(tactus_static tactus_archive)
target_include_directories(tactus_static INTERFACE ${headers})
target_compile_options(tactus_static INTERFACE ${compile_options})
target_link_libraries(tactus_static INTERFACE
  "$<BUILD_INTERFACE:${archive}>" "$<INSTALL_INTERFACE:${installed_archive}>" ${system_libraries})
set_target_properties(tactus_static PROPERTIES EXPORT_NAME static)
add_library(tactus::static ALIAS tactus_static)

if(NOT EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/shared.cmake")
endif()
if(TACTUS_SHARED AND TARGET tactus_shared)
  add_library(tactus::tactus ALIAS tactus_shared)
else()
  add_library(tactus::tactus ALIAS tactus_static)
endif()
