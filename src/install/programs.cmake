# Builds mazesolve and mazegen.

# All of the programs but their main functions, so that tests and fuzzers can link to it too.
find_package(Threads REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/maze[a-z]*\\.c$")
add_library(maze_cli STATIC ${cli_sources} src/cli/system/platform.c
                            src/cli/system/$<IF:$<BOOL:${WIN32}>,windows,posix>.c)
target_include_directories(maze_cli BEFORE PUBLIC include src)
target_link_libraries(maze_cli PUBLIC Threads::Threads)

# Loading the C library takes longer than solving a small maze, so the programs hold their own if they can.
# With a sanitizer, or a compiler that adds a run path as conda's does, they link that way but then crash.
set(static_option "")
if(MAZE_STATIC AND MINGW AND NOT BUILD_SHARED_LIBS)
    set(static_option -static) # so that they need none of MinGW's DLLs
elseif(MAZE_STATIC AND NOT BUILD_SHARED_LIBS AND NOT MAZE_SANITIZE AND NOT MAZE_FUZZ
   AND NOT "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}" MATCHES "-fsanitize")
    set(trial "#include <math.h>\nint main(int n, char **s) { return !s + (int)log(n); }")
    set(CMAKE_REQUIRED_LIBRARIES -static-pie m Threads::Threads)
    if(CMAKE_CROSSCOMPILING)
        include(CheckCSourceCompiles)
        check_c_source_compiles("${trial}" MAZE_LINKS_STATIC)
    else()
        include(CheckCSourceRuns)
        check_c_source_runs("${trial}" MAZE_LINKS_STATIC)
    endif()
    unset(CMAKE_REQUIRED_LIBRARIES)
    if(MAZE_LINKS_STATIC)
        set(static_option -static-pie)
    endif()
endif()

set(resources "")
if(WIN32)
    enable_language(RC)
    set(resources src/cli/system/windows.rc)
endif()

foreach(program mazesolve mazegen)
    add_executable(${program} src/cli/${program}.c ${resources})
    target_link_libraries(${program} PRIVATE maze_cli maze_library)
    target_link_options(${program} PRIVATE ${static_option})

    # A package must use the system's C library, so it gets a second copy of each program.
    if(MAZE_INSTALL AND static_option STREQUAL "-static-pie")
        add_executable(${program}_packaged src/cli/${program}.c)
        target_link_libraries(${program}_packaged PRIVATE maze_cli maze_library)
        set_target_properties(${program}_packaged PROPERTIES OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY packaged)
    endif()
endforeach()
