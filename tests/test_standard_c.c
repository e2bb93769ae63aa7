/* The library is ISO C11 that never prints, exits or keeps state. No compiler flag checks that. */
#include "support/shell.h"

TEST(only_standard_headers_are_included) {
    expect("cd \"$SOURCE\"; grep -r '# *include *<' src include | grep -v -E '^src/cli/platform.c|immintrin' "
           "| grep -v -E "
           "'<(assert|ctype|errno|float|inttypes|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|"
           "string)\\.h>'",
           1, "", "");
}

TEST(compiler_extensions_stay_in_one_place) {
    expect("cd \"$SOURCE\"; grep -r -l -E '__builtin|__attribute__|immintrin' src | sort", 0,
           "src/cli/platform.h\nsrc/core/machine.h\nsrc/core/machine_vector.c\n", "");
}

TEST(the_library_never_prints_or_exits) {
    expect("nm -u \"$PROGRAMS\"/libmazesolve.a >used && grep -q -w calloc used && "
           "! grep -w -E 'stdout|stderr|f?printf|f?puts|perror|exit|abort|getenv|rand|strtok|setlocale' used",
           0, "", "");
}

TEST(the_library_has_no_mutable_globals) {
    expect("objdump -t \"$PROGRAMS\"/libmazesolve.a >symbols && grep -q maze_solve symbols && "
           "! grep -E ' O \\.t?(data|bss)(\\.rel(\\.local)?)?[[:space:]]' symbols | grep -v ' __'",
           0, "", "");
}

TEST(the_programs_use_only_the_public_header) {
    expect("cd \"$SOURCE\"; grep -h '#include \"' src/cli/* | grep -v '\"cli/' | sort -u", 0,
           "#include \"mazesolve.h\"\n", "");
}

RUN_TESTS(S(only_standard_headers_are_included), S(compiler_extensions_stay_in_one_place),
          S(the_library_never_prints_or_exits), S(the_library_has_no_mutable_globals),
          S(the_programs_use_only_the_public_header))
