find_path(CMOCKA_INCLUDE cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE OR NOT CMOCKA_LIBRARY)
    message(FATAL_ERROR "The tests need cmocka. tests/run installs it.")
endif()

# The tests link a copy of the library whose assertions are on. The programs stay as the build type makes them.
add_library(maze_asserting OBJECT ${library_sources})
target_include_directories(maze_asserting PRIVATE ../include ../src)
set_target_properties(maze_asserting PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or the linter sees each file twice
add_compile_options(-UNDEBUG)
target_compile_options(maze_asserting PRIVATE -UNDEBUG)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(support STATIC ${support_sources} $<TARGET_OBJECTS:maze_asserting>)
target_include_directories(support PUBLIC . ../include ../src)
target_include_directories(support SYSTEM PUBLIC ${CMOCKA_INCLUDE})
target_compile_definitions(support PUBLIC _XOPEN_SOURCE=700 SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                          BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(support PUBLIC m ${CMOCKA_LIBRARY})

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
# It repeats each job once for every allocation, which takes minutes under the sanitizers.
set_tests_properties(test_faults PROPERTIES TIMEOUT 1800)

# Each script in commands/ holds command lines and what they must give; run_commands.c describes the form.
add_executable(run_commands run_commands.c)
target_link_libraries(run_commands PRIVATE support)
file(GLOB scripts CONFIGURE_DEPENDS commands/*.sh)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME commands_${name} COMMAND run_commands ${script})
    set_tests_properties(commands_${name} PROPERTIES TIMEOUT 600)
endforeach()

target_link_libraries(test_cli_tables PRIVATE maze_cli support)

# The longest go first.
set_tests_properties(test_solvers test_ping test_limits PROPERTIES COST 100)

# Only the GNU linker and its kin can stand between the library and malloc.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(test_faults PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
else()
    set_target_properties(test_faults PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(test_faults PROPERTIES DISABLED ON)
endif()
# Sanitizers need more address space than one of these allows, and add names that the other forbids.
if(MAZE_SANITIZE)
    set_tests_properties(test_limits commands_standard_c PROPERTIES DISABLED ON)
endif()
