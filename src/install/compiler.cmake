# Which compilers are accepted, and the flags for all of mazesolve's own code. None reaches a parent project.
if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM"
   OR (CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 7))
    message(FATAL_ERROR "mazesolve needs GCC 7 or later, or Clang with GCC's options (on Windows, MinGW-w64), but the "
                        "compiler is ${CMAKE_C_COMPILER} (${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}). "
                        "Name another with -DCMAKE_C_COMPILER, in a new build directory.")
endif()

if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 10 AND NOT MAZE_PORTABLE)
    message(STATUS "mazesolve: the vector code needs GCC 10, so the slower portable code is used")
    set(MAZE_PORTABLE ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # files have static functions of the same name

if(is_top_level)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                        -Wcast-qual -Wwrite-strings -Wvla -Wundef -Wdouble-promotion)
    if(MINGW) # its isfinite and signbit convert to float in a branch that is not taken
        add_compile_options(-Wno-float-conversion)
    endif()
else()
    # The parent's warnings are meant for its own code. Its -ffast-math would assume that nothing is infinite.
    add_compile_options(-w -fno-fast-math)

    # Every configuration but Debug is optimised, even the nameless one, unless the parent chose a level itself.
    get_directory_property(inherited_options COMPILE_OPTIONS)
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
        string(TOUPPER "${config}" config)
        if(NOT config STREQUAL "DEBUG" AND NOT " ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${config}}" MATCHES " -O")
            list(PREPEND inherited_options $<$<CONFIG:${config}>:-O3>)
        endif()
    endforeach()
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "${inherited_options}")
    add_compile_definitions($<$<NOT:$<CONFIG:Debug>>:NDEBUG>)
endif()

add_compile_options(-fno-math-errno)
add_compile_definitions(_FILE_OFFSET_BITS=64)
# The searches compare sums for equality, so each must round to a double in the same way.
add_compile_options(-ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
    add_compile_options(-msse2 -mfpmath=sse)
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
