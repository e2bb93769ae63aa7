/* The rows of mazesolve's options are sound. A slip in one would otherwise show only when that option is
 * used. */
#include "cli/config.h"
#include "support/support.h"

const char PROGRAM_NAME[] = "test";

TEST(names_and_letters_are_unique) {
    assert_non_null(option_at(&MAZESOLVE, 0)->heading);
    for (size_t i = 0; option_at(&MAZESOLVE, i); i++) {
        const struct option *option = option_at(&MAZESOLVE, i);
        assert_ptr_equal(option_named(&MAZESOLVE, option->name), option);
        for (size_t j = 0; j < i && option->letter; j++)
            assert_int_not_equal(option_at(&MAZESOLVE, j)->letter, option->letter);
    }
}

TEST(each_row_is_complete) {
    for (size_t i = 0; option_at(&MAZESOLVE, i); i++) {
        const struct option *option = option_at(&MAZESOLVE, i);
        assert_non_null(option->help);
        assert_true((option->handler != NULL) != (option->print != NULL));
        assert_false(option->words && (option->value || option->list));
        assert_true(option->value || (option->kind == VALUE_TEXT && !option->list));
        assert_int_equal(option->kind == VALUE_WHOLE, option->most > option->least);
        /* A file that is not marked as one would be neither protected nor completed. */
        if (option->value && strcmp(option->value, "FILE") == 0)
            assert_true(option->kind == VALUE_INPUT_FILE || option->kind == VALUE_OUTPUT_FILE);
    }
}

TEST(rows_name_only_options_that_exist) {
    for (size_t i = 0; option_at(&MAZESOLVE, i); i++) {
        const struct option *option = option_at(&MAZESOLVE, i);
        for (const char *const *other = option->clashes; other && *other; other++)
            assert_non_null(option_named(&MAZESOLVE, *other));
        if (option->needs)
            assert_non_null(option_named(&MAZESOLVE, option->needs));
    }
}

RUN_TESTS(T(names_and_letters_are_unique), T(each_row_is_complete), T(rows_name_only_options_that_exist))
