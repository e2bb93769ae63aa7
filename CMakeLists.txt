cmake_minimum_required(VERSION 3.16)

file(STRINGS include/mazesolve.h version_line REGEX "define MAZE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(mazesolve VERSION ${version} DESCRIPTION "A fast, exact maze solver" LANGUAGES C)

option(BUILD_SHARED_LIBS "Build a shared library instead of a static one" OFF)
option(MAZE_TESTS "Build the tests, which need cmocka" OFF)
option(MAZE_FUZZ "Build the fuzzers, which need clang" OFF)
option(MAZE_PORTABLE "Use no vector code or compiler builtins" OFF)
option(MAZE_AVX512 "Use AVX-512 on processors that have it" ON)
option(MAZE_STATIC "Link the C library into the programs, which then start sooner" ON)
option(MAZE_STRICT "Treat warnings as errors" OFF)
set(MAZE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wcast-qual -Wwrite-strings -Wvla -Wundef -Wdouble-promotion -fno-math-errno)
add_compile_definitions(_FILE_OFFSET_BITS=64)
# The searches compare sums for equality, so each must round to a double in the same way.
add_compile_options(-ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
    add_compile_options(-msse2 -mfpmath=sse)
endif()
if(MINGW) # its isfinite and signbit convert to float in a branch that is not taken
    add_compile_options(-Wno-float-conversion)
endif()
if(MAZE_STRICT)
    add_compile_options(-Werror)
endif()
if(MAZE_PORTABLE)
    add_compile_definitions(MAZE_PORTABLE)
endif()
if(NOT MAZE_AVX512)
    add_compile_definitions(MAZE_WIDEST_VECTORS=256)
endif()
if(MAZE_SANITIZE)
    add_compile_options(-fsanitize=${MAZE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${MAZE_SANITIZE})
endif()
if(MAZE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/(system/)?[^/]*$")
add_library(maze_objects OBJECT ${library_sources})
target_include_directories(maze_objects PUBLIC include src)
target_link_libraries(maze_objects PUBLIC m)

# A static library ignores visibility, so its objects are joined into one whose internal names are then hidden.
if(NOT BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND NOT MAZE_SANITIZE)
    string(REGEX MATCHALL "-m[0-9]+" word_size "${CMAKE_C_FLAGS}")
    add_custom_command(OUTPUT mazesolve.o
        COMMAND ${CMAKE_C_COMPILER} ${word_size} -r -nostdlib -o mazesolve.o $<TARGET_OBJECTS:maze_objects>
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=maze_* --keep-global-symbol=__* mazesolve.o
        DEPENDS maze_objects $<TARGET_OBJECTS:maze_objects> COMMAND_EXPAND_LISTS VERBATIM)
    add_library(maze ${PROJECT_BINARY_DIR}/mazesolve.o)
else()
    add_library(maze $<TARGET_OBJECTS:maze_objects>)
endif()
add_library(mazesolve::mazesolve ALIAS maze)
set_target_properties(maze PROPERTIES OUTPUT_NAME mazesolve EXPORT_NAME mazesolve LINKER_LANGUAGE C
                                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(maze INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(maze PUBLIC m)

# All of the programs but their main functions, so that tests and fuzzers can link to it too.
find_package(Threads REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/maze[a-z]*\\.c$")
add_library(maze_cli STATIC ${cli_sources} src/cli/system/platform.c
                            src/cli/system/$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
target_include_directories(maze_cli PUBLIC include src)
target_link_libraries(maze_cli PUBLIC Threads::Threads)

# Loading the C library takes longer than solving a small maze, so the programs hold their own if they can.
# A sanitizer may link that way, but then crashes.
if(MAZE_STATIC AND MINGW AND NOT BUILD_SHARED_LIBS)
    set(static_option -static) # so that they need none of MinGW's DLLs
elseif(MAZE_STATIC AND NOT BUILD_SHARED_LIBS AND NOT MAZE_SANITIZE AND NOT MAZE_FUZZ
   AND NOT "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}" MATCHES "-fsanitize")
    include(CheckCSourceCompiles)
    set(CMAKE_REQUIRED_LIBRARIES -static-pie m Threads::Threads)
    check_c_source_compiles("#include <math.h>\nint main(int n, char **s) { return !s + (int)log(n); }" MAZE_LINKS_STATIC)
    unset(CMAKE_REQUIRED_LIBRARIES)
    set(static_option $<$<BOOL:${MAZE_LINKS_STATIC}>:-static-pie>)
endif()

if(WIN32)
    enable_language(RC)
    set(resources src/cli/system/windows.rc)
endif()

foreach(program mazesolve mazegen)
    add_executable(${program} src/cli/${program}.c ${resources})
    target_link_libraries(${program} PRIVATE maze_cli maze)
    target_link_options(${program} PRIVATE ${static_option})
endforeach()

include(src/install/install.cmake)

if(MAZE_TESTS OR MAZE_FUZZ)
    enable_testing()
endif()
if(MAZE_TESTS)
    add_subdirectory(tests)
endif()
if(MAZE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
