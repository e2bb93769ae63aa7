/* The rows of mazesolve's options are sound. A slip in one would otherwise show only when that option is
 * used. */
#include "cli/config.h"
#include "support/support.h"

const char PROGRAM_NAME[] = "test";

TEST(names_and_letters_are_unique) {
    assert_non_null(MAZESOLVE.options[0].heading);
    for (const struct option *option = MAZESOLVE.options; option->name; option++) {
        assert_ptr_equal(option_named(&MAZESOLVE, option->name), option);
        for (const struct option *other = MAZESOLVE.options; other < option && option->letter; other++)
            assert_int_not_equal(other->letter, option->letter);
    }
}

TEST(each_row_is_complete) {
    for (const struct option *option = MAZESOLVE.options; option->name; option++) {
        assert_non_null(option->help);
        assert_true((option->handler || option->flag || option->text) != (option->print != NULL));
        assert_false(option->words && (option->value || option->list));
        assert_true(option->value || (option->kind == VALUE_TEXT && !option->list));
        assert_int_equal(option->kind == VALUE_WHOLE, option->most > option->least);
        /* A file that is not marked as one would be neither protected nor completed. */
        if (option->value && strcmp(option->value, "FILE") == 0)
            assert_true(option->kind == VALUE_INPUT_FILE || option->kind == VALUE_OUTPUT_FILE);
    }
}

TEST(rows_name_only_options_that_exist) {
    for (const struct option *option = MAZESOLVE.options; option->name; option++) {
        for (const char *const *other = option->clashes; other && *other; other++)
            assert_non_null(option_named(&MAZESOLVE, *other));
        if (option->needs)
            assert_non_null(option_named(&MAZESOLVE, option->needs));
    }
}

RUN_TESTS(T(names_and_letters_are_unique), T(each_row_is_complete), T(rows_name_only_options_that_exist))
