#include "read/tokens.h"

#include "read/text/text.h"

#include <math.h>

struct tokens tokens_of_lines(const struct reading *reading, size_t first, size_t end, char separator) {
    assert(first <= end && end <= line_count(reading));
    return (struct tokens){
        .reading = reading, .rest = {"", 0}, .place = {first, 1}, .end = end, .separator = separator};
}

struct tokens tokens_of_graph(const struct reading *reading, size_t first) {
    struct tokens tokens = tokens_of_lines(reading, first, line_count(reading), NO_SEPARATOR);
    tokens.is_graph = true;
    return tokens;
}

static bool next_line(struct tokens *tokens) {
    if (tokens->failed || tokens->place.line >= tokens->end)
        return false;
    tokens->rest = text_line(tokens->reading, tokens->place.line);
    tokens->place = (struct place){tokens->place.line + 1, 1};
    return true;
}

struct tokens tokens_of_list(const struct reading *reading, size_t first) {
    struct tokens tokens = tokens_of_lines(reading, first, line_count(reading), BRACKETS);
    next_line(&tokens);
    return tokens;
}

void tokens_resume(struct tokens *tokens) {
    if (tokens->rest.size) {
        const struct slice line = text_line(tokens->reading, tokens->place.line - 1);
        tokens->rest.text = line.text + line.size - tokens->rest.size;
    }
}

static bool fail(struct tokens *tokens, const char *why) {
    tokens->failed = true;
    tokens->in_record = false;
    return FAIL_AT(tokens->reading->error, tokens->place, "%s", why);
}

/* How many bytes at the start of the text are in the set, or are not. */
static inline size_t span(struct slice text, const char *set, bool are_in) {
    size_t size = 0;
    while (size < text.size && is_among(text.text[size], set) == are_in)
        size++;
    return size;
}

static struct slice past(struct slice text, size_t size) {
    assert(size <= text.size);
    return (struct slice){text.text + size, text.size - size};
}

static char move(struct tokens *tokens, const char *set, bool are_in) {
    do
        tokens_advance(tokens, span(tokens->rest, set, are_in));
    while (!tokens->rest.size && next_line(tokens));
    return (char)(tokens->rest.size ? tokens->rest.text[0] : '\0');
}

char tokens_skip(struct tokens *tokens, const char *set) {
    return move(tokens, set, true);
}

char tokens_seek(struct tokens *tokens, const char *set) {
    return move(tokens, set, false);
}

/* Lists */

/* A row ends at a semicolon, a comment or the end of its line, unless three dots carry it on to the next. */
static bool ends_matlab_row(struct tokens *tokens) {
    do
        tokens_advance(tokens, span(tokens->rest, " \t,", true));
    while (starts_with_word(tokens->rest, "...") && next_line(tokens));
    return !tokens->rest.size || is_among(tokens->rest.text[0], ";%]");
}

static bool next_matlab_row(struct tokens *tokens) {
    char c = tokens_skip(tokens, " \t;");
    for (; c == '%' || starts_with_word(tokens->rest, "..."); c = tokens_skip(tokens, " \t;"))
        tokens->rest.size = 0;
    tokens->in_record = c && c != ']';
    if (c)
        tokens_advance(tokens, c == ']');
    return c ? tokens->in_record : fail(tokens, "the list is never closed");
}

static bool take_item(struct tokens *tokens, struct field *field) {
    if (tokens->is_matlab && ends_matlab_row(tokens))
        return tokens->in_record = false;
    const char c = (char)(tokens->quote ? tokens->rest.text[0] : tokens_skip(tokens, " \t,"));
    struct slice rest = tokens->rest;
    *field = (struct field){rest, tokens->place};
    if (!c)
        return fail(tokens, "the list is never closed");
    if (tokens->quote ? c == tokens->quote : is_among(c, "]}")) {
        tokens_advance(tokens, 1);
        tokens->in_record = false;
        return false;
    }
    if (tokens->quote) {
        take_character(&rest);
        field->text.size -= rest.size;
    } else if (is_among(c, "[{")) {
        return fail(tokens, "lists may nest only 2 deep: rows, and their cells");
    } else if (is_among(c, "\"'")) {
        const char *close = memchr(rest.text + 1, c, rest.size - 1);
        if (!close)
            return fail(tokens, "this quote is never closed");
        field->text = (struct slice){rest.text + 1, (size_t)(close - rest.text) - 1};
        tokens_advance(tokens, field->text.size + 2);
        return true;
    } else {
        field->text.size = span(rest, tokens->is_matlab ? " \t,;[]{}" : " \t,[]{}", false);
    }
    tokens_advance(tokens, field->text.size);
    return true;
}

static const char ELIDED[] = "'...' stands for cells that were not printed; save the whole array, as with "
                             "numpy.savetxt";

static bool next_row(struct tokens *tokens) {
    for (struct field unused; tokens_next_field(tokens, &unused);)
        continue;
    if (tokens->failed)
        return false;
    tokens->taken = 0;
    if (tokens->is_matlab)
        return next_matlab_row(tokens);
    char c = tokens_skip(tokens, " \t,");
    for (; is_among(c, "/#"); c = tokens_skip(tokens, " \t,"))
        tokens->rest.size = 0; /* a comment between rows */
    if (!c)
        return !tokens->is_bare && fail(tokens, "the list is never closed");
    if (!is_among(c, "[{]}\"'"))
        return fail(tokens, starts_with_word(tokens->rest, "...")
                                ? ELIDED
                                : "a row is expected here, in brackets or quotes");
    tokens->quote = (char)(is_among(c, "\"'") ? c : '\0');
    if (tokens->quote && !memchr(tokens->rest.text + 1, c, tokens->rest.size - 1))
        return fail(tokens, "this quote is never closed");
    tokens_advance(tokens, 1);
    tokens->in_record = !is_among(c, "]}");
    return tokens->in_record;
}

/* Lines */

/* The size of a tuple or dictionary at the start of the text, which is how networkx writes some names and all
 * attributes; or 0. */
static size_t size_of_group(struct slice text) {
    size_t depth = 0;
    for (size_t i = 0; i < text.size && (depth || is_among(text.text[i], "({")); i++) {
        depth = depth + is_among(text.text[i], "({") - is_among(text.text[i], ")}");
        if (!depth)
            return i + 1;
    }
    return 0;
}

/* Whether a line begins like "1,2 3,4". Its commas then belong to names that are points. */
static bool starts_with_two_points(struct slice text) {
    for (int word = 0; word < 2; word++) {
        const size_t size = span(text, "0123456789(),-", true);
        if (!size || !memchr(text.text, ',', size - 1) || text.text[size - 1] == ',' ||
            (size < text.size && text.text[size] != ' '))
            return false;
        text = without_indent(past(text, size));
    }
    return true;
}

static bool starts_with_digit(struct slice text) {
    return text.size && is_digit((uint8_t)text.text[0]);
}

/* How many bytes at the start are ASCII that cannot quote, group, separate or begin a comment. Most fields
 * have nothing else, and so need none of the rules. */
static inline size_t plain_size(struct slice text) {
    size_t size = 0;
    while (size < text.size && text.text[size] > ',' && text.text[size] < '{' && text.text[size] != ';')
        size++;
    return size;
}

static char separator_of(struct slice text, char before) {
    /* Every separator is below 64, so one word can be the set of those that are seen outside quotes. Blanks
     * wait in their own set until something follows them, since those before a comment separate nothing. */
    uint64_t seen = 0;
    uint64_t blanks = 0;
    bool quoted = false;
    bool may_group = true;
    for (size_t i = 0; i < text.size && !(seen >> before & 1); i++) {
        const uint8_t c = (uint8_t)text.text[i];
        /* A # may be in the first name of a CSV row, so the separator may come after it. */
        if (c == '#' && !quoted && blanks && seen && before != ',' && before != ';' &&
            !starts_with_digit(past(text, i + 1)))
            break;
        if ((c == '(' || c == '{') && !quoted && (blanks || !i) && may_group) {
            const size_t group = size_of_group(past(text, i));
            may_group = group > 0; /* or a line of open brackets would take quadratic time */
            i += group - may_group;
        }
        quoted ^= c == '"';
        const uint64_t bit = c < 64 && !quoted ? (uint64_t)1 << c : 0;
        seen |= is_blank(c) ? 0 : blanks | bit;
        blanks = is_blank(c) ? blanks | bit : 0;
    }
    if (seen >> before & 1)
        return before;
    const char *separator = "\t;, ";
    while (*separator != ' ' &&
           (!(seen >> *separator & 1) || (*separator == ',' && starts_with_two_points(text))))
        separator++;
    return *separator;
}

/* Whether the # at that offset, which follows a blank, begins a comment. Where names may have spaces it can
 * be part of one, as in "Gate #1". It is if a number ends the name, or if the row would be cut short without
 * it. */
static bool begins_comment(struct tokens *tokens, size_t offset) {
    const struct slice after = past(tokens->rest, offset + 1);
    const struct slice before = trimmed((struct slice){tokens->rest.text, offset});
    const bool is_tight = after.size && !is_blank((uint8_t)after.text[0]);
    double number = 0;
    if (tokens->separator == BLANKS || parse_finite(before, &number) || (!before.size && tokens->taken > 2))
        return true;
    const bool would_be_short = tokens->taken == 1 || (tokens->taken < tokens->last_taken && after.size &&
                                                       is_digit((uint8_t)after.text[after.size - 1]));
    const size_t digits = span(after, "0123456789", true);
    if ((digits && digits == trimmed(after).size) ||
        ((is_tight || would_be_short) && memchr(after.text, tokens->separator, after.size)))
        return false;
    if (is_tight && tokens->separator != '\t')
        tokens->doubtful_remark = tokens->place;
    return true;
}

/* Takes a field that begins with a quote, and returns its size in the line, or 0 if the quote is only a
 * character. The text is copied only if it has doubled quotes. */
static size_t take_quoted(struct tokens *tokens, struct slice *text) {
    const struct slice rest = tokens->rest;
    size_t end = 1;
    size_t doubled = 0;
    for (; end < rest.size && (rest.text[end] != '"' || (end + 1 < rest.size && rest.text[end + 1] == '"'));
         end++) {
        doubled += rest.text[end] == '"';
        end += rest.text[end] == '"';
    }
    if (end == rest.size)
        return 0;
    const size_t size = end - 1 - doubled;
    char *copy = doubled && tokens->pool ? pool_alloc(tokens->pool, size, 1) : NULL;
    for (size_t i = 0, from = 1; copy && i < size; i++) {
        copy[i] = rest.text[from];
        from += rest.text[from] == '"' ? 2 : 1;
    }
    tokens->failed |= doubled && tokens->pool && !copy;
    *text = (struct slice){copy ? copy : rest.text + 1, size};
    return end + 1;
}

static bool take_separated(struct tokens *tokens, struct field *field) {
    const char separator = tokens->separator;
    const char other = (char)(separator == BLANKS ? '\t' : separator);
    /* In a graph a tab may be an indent, so an empty corner shows only in the lengths of the rows. */
    const bool tabs_separate =
        separator == '\t' && (tokens->taken > 1 || !tokens->is_graph || tokens->tab_begins_with_empty);
    tokens_advance(tokens, span(tokens->rest, tabs_separate ? " " : " \t", true));
    const struct slice rest = tokens->rest;
    struct slice unquoted = {"", 0};
    const size_t quoted = rest.size && rest.text[0] == '"' ? take_quoted(tokens, &unquoted) : 0;
    size_t size = quoted || !tokens->is_graph ? quoted : size_of_group(rest);
    for (; size < rest.size && rest.text[size] != separator && rest.text[size] != other; size++) {
        /* A line that begins with # is no record, so some byte comes before this one. */
        if (RARELY(rest.text[size] == '#') && tokens->is_graph && is_blank((uint8_t)(rest.text + size)[-1]) &&
            begins_comment(tokens, size)) {
            tokens->rest.size = size;
            break;
        }
    }
    tokens->in_record = size < tokens->rest.size;
    *field = (struct field){{rest.text, size}, tokens->place};
    while (field->text.size && is_blank((uint8_t)rest.text[field->text.size - 1]))
        field->text.size--;
    tokens->was_quoted = quoted && quoted == field->text.size;
    if (tokens->was_quoted)
        field->text = unquoted;
    tokens_advance(tokens, size + tokens->in_record);
    return size || separator != BLANKS;
}

static bool take_every_second(struct tokens *tokens, struct field *field) {
    struct slice rest = tokens->rest;
    take_character(&rest);
    const size_t size = tokens->rest.size - rest.size;
    *field = (struct field){trimmed((struct slice){tokens->rest.text, size}), tokens->place};
    tokens->in_record = rest.size > 1;
    tokens_advance(tokens, size + tokens->in_record);
    return true;
}

bool tokens_next_record(struct tokens *tokens) {
    if (tokens->separator == BRACKETS)
        return next_row(tokens);
    tokens->last_taken = tokens->taken;
    tokens->taken = 0;
    while (next_line(tokens)) {
        tokens->in_record = tokens->rest.size > 0;
        if (!tokens->is_graph)
            return true;
        const struct slice after = past(tokens->rest, plain_size(tokens->rest));
        if (after.size < tokens->rest.size && after.size > 1 && after.text[0] == tokens->separator &&
            after.text[1] > '#')
            return true;
        const struct slice text = past(tokens->rest, span(tokens->rest, " \t", true));
        const bool states_separator = tokens->place.line == 1 && starts_with_word(text, "sep=");
        if (span(text, ",;", true) < text.size && text.text[0] != '#' && !states_separator) {
            const bool has_empty_first = tokens->tab_begins_with_empty && tokens->rest.text[0] == '\t';
            tokens->separator = (char)(has_empty_first ? '\t' : separator_of(text, tokens->separator));
            return true;
        }
    }
    tokens->in_record = false;
    return false;
}

struct tokens tokens_of_comment(const struct reading *reading, size_t line) {
    struct tokens tokens = tokens_of_lines(reading, line, line + 1, NO_SEPARATOR);
    next_line(&tokens);
    tokens.in_record = starts_with_word(tokens.rest, "#");
    tokens_advance(&tokens, span(tokens.rest, "# \t", true));
    tokens.separator = separator_of(tokens.rest, NO_SEPARATOR);
    return tokens;
}

static bool take_by_the_rules(struct tokens *tokens, struct field *field) {
    if (tokens->separator == EVERY_SECOND)
        return take_every_second(tokens, field);
    if (tokens->separator != BRACKETS)
        return take_separated(tokens, field);
    const bool is_elided = !tokens->quote && !tokens->is_matlab && tokens_skip(tokens, " \t,") == '.' &&
                           starts_with_word(tokens->rest, "...");
    return is_elided ? fail(tokens, ELIDED) : take_item(tokens, field);
}

bool tokens_next_field(struct tokens *tokens, struct field *field) {
    if (!tokens->in_record)
        return false;
    tokens->taken++;
    tokens->was_quoted = false;
    const struct slice rest = tokens->rest;
    const size_t size =
        tokens->separator == BRACKETS || tokens->separator == EVERY_SECOND ? 0 : plain_size(rest);
    if (RARELY(!size || (size < rest.size && rest.text[size] != tokens->separator))) {
        const bool is_taken = take_by_the_rules(tokens, field);
        tokens->taken -= !is_taken;
        return is_taken;
    }
    *field = (struct field){{rest.text, size}, tokens->place};
    tokens->in_record = size < rest.size;
    tokens->place.column += size + tokens->in_record;
    tokens->rest = past(rest, size + tokens->in_record);
    return true;
}

size_t tokens_take_fields(struct tokens *tokens, struct field *fields, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < most && tokens_next_field(tokens, &fields[i]); i++)
        count = fields[i].text.size ? i + 1 : count;
    return count;
}

/* Numbers */

/* Most fields are numbers or single symbols, and need not be compared with any word. */
static bool could_be_word(struct slice text) {
    return text.size > 1 && !is_digit((uint8_t)text.text[0]);
}

bool is_infinity(struct slice text) {
    if (!could_be_word(text))
        return false;
    (void)(take_word(&text, "+") || take_word(&text, "np.") || take_word(&text, "math."));
    return slice_is(text, "inf") || slice_is(text, "infinity") || slice_is(text, "∞") ||
           slice_is(text, "float('inf')") || slice_is(text, "float(\"inf\")");
}

bool is_missing(struct slice text) {
    static const char *const words[] = {"nan", "na", "n/a", "#n/a", "<na>", "none", "null", "float('nan')"};
    if (!could_be_word(text) || !is_among(text.text[0], "nN-m#<f"))
        return false;
    (void)(take_word(&text, "-") || take_word(&text, "np.") || take_word(&text, "math."));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (slice_is(text, words[i]))
            return true;
    return false;
}

/* Whether the mark, a point or a comma, stands where one between thousands would. */
static bool could_mark_thousands(struct slice text, char mark, double number) {
    return text.size > 4 && text.text[text.size - 4] == mark && fabs(number) >= 1 && fabs(number) < 1000 &&
           span(past(text, text.size - 3), "0123456789", true) == 3;
}

bool tokens_number(struct tokens *tokens, struct field field, double *number) {
    const struct slice text = field.text;
    if (parse_finite(text, number)) {
        if (could_mark_thousands(text, '.', *number) && !tokens->doubtful_point.line)
            tokens->doubtful_point = field.place;
        return true;
    }
    /* NumPy prints a lone number as np.float64(3.0). */
    const size_t open = span(text, "(", false);
    if (starts_with_word(text, "np.") && open + 1 < text.size && text.text[text.size - 1] == ')')
        return parse_finite((struct slice){text.text + open + 1, text.size - open - 2}, number);
    char digits[64];
    const size_t comma = span(text, ",", false);
    *number = (double)INFINITY;
    if (comma == text.size || text.size > sizeof digits)
        return is_infinity(text);
    memcpy(digits, text.text, text.size);
    digits[comma] = '.';
    if (!parse_finite((struct slice){digits, text.size}, number))
        return false;
    /* Semicolons are the separator just where the comma is the decimal point. */
    if (tokens->separator == ';' || !could_mark_thousands(text, ',', *number))
        tokens->has_decimal_comma = true;
    else if (!tokens->doubtful_comma.line)
        tokens->doubtful_comma = field.place;
    return true;
}

bool tokens_finish(const struct tokens *tokens) {
    const struct place doubt = tokens->has_decimal_comma ? tokens->doubtful_point : tokens->doubtful_comma;
    return !tokens->failed &&
           (!doubt.line ||
            FAIL_AT(tokens->reading->error, doubt,
                    "the %s in this number could mark thousands or decimals; remove it, or write a %s",
                    tokens->has_decimal_comma ? "point" : "comma",
                    tokens->has_decimal_comma ? "comma" : "point"));
}
