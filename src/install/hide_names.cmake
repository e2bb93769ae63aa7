# Renames each internal symbol of a static library from NAME to maze.NAME, which no C program can spell, and so
# can neither call nor clash with. Making them local instead would need all the objects to be joined into one,
# which every program would then link whole.
# Usage: cmake -DNM=nm -DOBJCOPY=objcopy -DARCHIVE=libmazesolve.a -P hide_names.cmake
cmake_minimum_required(VERSION 3.16)

function(run)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        file(REMOVE "${ARCHIVE}") # or the next build would take it to be finished
        message(FATAL_ERROR "${ARGV0} failed on ${ARCHIVE}: ${status}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

run("${NM}" -g --defined-only "${ARCHIVE}")
string(REGEX MATCHALL " [A-Z] [^\n]+" symbols "${output}")
list(REMOVE_DUPLICATES symbols)
set(renamings "")
foreach(symbol IN LISTS symbols)
    # MinGW and AddressSanitizer derive further names from ours. Others that begin with _ are the compiler's own.
    if(NOT symbol MATCHES "^ . maze[_.]" AND symbol MATCHES "^ . (\\.refptr\\.|__odr_asan\\.|__odr_asan_gen_)?([A-Za-z].*)")
        string(APPEND renamings "${CMAKE_MATCH_1}${CMAKE_MATCH_2} ${CMAKE_MATCH_1}maze.${CMAKE_MATCH_2}\n")
    endif()
endforeach()
file(WRITE "${ARCHIVE}.names" "${renamings}")
run("${OBJCOPY}" "--redefine-syms=${ARCHIVE}.names" "${ARCHIVE}")
file(REMOVE "${ARCHIVE}.names")
