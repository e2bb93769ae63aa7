# The library is ISO C11 that never prints, exits or keeps state. No compiler flag checks that.

# TEST only_standard_headers_are_included
cd "$SOURCE" || exit
grep -r '# *include *<' src include | grep -v -E '^src/cli/system/|immintrin' |
    grep -v -E '<(assert|ctype|errno|float|inttypes|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string)\.h>'
#? 1

# TEST compiler_extensions_stay_in_one_place
cd "$SOURCE" || exit
grep -r -l -E '__builtin|__attribute__|immintrin' src | grep -v ^src/base/kernels/ | sort
#> src/base/machine.h
#> src/cli/system/platform.h

# TEST the_library_never_prints_or_exits
nm -u "$PROGRAMS"/libmazesolve.a >used && grep -q -w calloc used &&
    ! grep -w -E 'stdout|stderr|f?printf|f?puts|perror|exit|abort|getenv|rand|strtok|setlocale' used
#? 0

# TEST the_library_has_no_mutable_globals
objdump -t "$PROGRAMS"/libmazesolve.a >symbols && grep -q maze_solve symbols &&
    ! grep -E ' O \.t?(data|bss)' symbols | grep -v -E ' O \.data\.rel\.ro| __'
#? 0

# TEST the_programs_use_only_the_public_header
cd "$SOURCE" || exit
grep -r -h '#include "' src/cli | grep -v '"cli/' | sort -u
#> #include "mazesolve.h"

# TEST the_library_exports_only_what_its_header_declares
# The static library's objects call each other by hidden names that no C program can spell, such as maze.warn.
readelf -s -W "$PROGRAMS"/libmazesolve.a |
    awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" && !($6 == "HIDDEN" && $8 ~ /^(maze\.|__)/) { print $8 }' |
    LC_ALL=C sort >exported
grep -o 'maze_[a-z_]*(' "$SOURCE"/include/mazesolve.h | tr -d '(' |
    grep -v -x -E 'maze_(source|sink|observer|pause|query|file_check)' | LC_ALL=C sort | diff - exported
#? 0
