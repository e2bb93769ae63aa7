/* The library is ISO C11 that never prints, exits or keeps state. No compiler flag checks that. */
#include "support/shell.h"

TEST(only_standard_headers_are_included) {
    expect("cd \"$SOURCE\"; grep -r '# *include *<' src include | grep -v -E "
           "'^src/cli/(platform.c|system/)|immintrin' "
           "| grep -v -E "
           "'<(assert|ctype|errno|float|inttypes|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|"
           "string)\\.h>'",
           1, "", "");
}

TEST(compiler_extensions_stay_in_one_place) {
    expect("cd \"$SOURCE\"; grep -r -l -E '__builtin|__attribute__|immintrin' src | grep -v "
           "^src/base/kernels/ | sort",
           0, "src/base/machine.h\nsrc/cli/platform.h\n", "");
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
    expect("cd \"$SOURCE\"; grep -r -h '#include \"' src/cli | grep -v '\"cli/' | sort -u", 0,
           "#include \"mazesolve.h\"\n", "");
}

TEST(the_library_exports_only_what_its_header_declares) {
    expect(
        "nm -g --defined-only \"$PROGRAMS\"/libmazesolve.a | sed -n 's/.* T //p' | LC_ALL=C sort >exported; "
        "grep -o 'maze_[a-z_]*(' \"$SOURCE\"/include/mazesolve.h | tr -d '(' | grep -v -x -E "
        "'maze_(source|sink|observer|pause|query|file_check)' | LC_ALL=C sort | diff - exported",
        0, "", "");
}

RUN_TESTS(S(the_library_exports_only_what_its_header_declares), S(only_standard_headers_are_included),
          S(compiler_extensions_stay_in_one_place), S(the_library_never_prints_or_exits),
          S(the_library_has_no_mutable_globals), S(the_programs_use_only_the_public_header))
