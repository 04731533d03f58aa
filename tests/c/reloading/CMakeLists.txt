# The editor does not link the library, which so comes and goes with the plug-in.
add_library(test_reloading_plugin MODULE plugin.c)
tactus_configure_program(test_reloading_plugin)

add_executable(test_reloading editor.c)
target_link_libraries(test_reloading PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(test_reloading PRIVATE -Wall -Wextra -Wpedantic -Werror -UNDEBUG)
add_dependencies(test_reloading test_reloading_plugin)
add_test(NAME test_reloading COMMAND test_reloading $<TARGET_FILE:test_reloading_plugin>)
# The blocks in glibc's cache would count as used.
set_tests_properties(test_reloading PROPERTIES TIMEOUT 120 ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
