/* Splits text into records and fields. Most fields are plain, and tokens_next_field takes those at once.
 * The rest of the file has the rules for the others: brackets, quotes, comments and
 * separators that change. */
#include "read/table/tokens.h"
#include "read/cells/symbols.h"

#include <math.h>
#include <stdio.h>

struct tokens tokens_of_lines(const struct reading *reading, size_t first, size_t end, char separator) {
    assert(first <= end && end <= line_count(reading));
    return (struct tokens){
        .reading = reading, .rest = {"", 0}, .place = {first, 1}, .end = end, .separator = separator};
}

struct tokens tokens_of_line(const struct reading *reading, size_t index, char separator) {
    struct tokens tokens = tokens_of_lines(reading, index, index + 1, separator);
    tokens_next_record(&tokens);
    return tokens;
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
    tokens->place = line_start(tokens->place.line + 1);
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

char tokens_skip(struct tokens *tokens, const char *set) {
    do
        tokens_advance(tokens, span_of(tokens->rest, set));
    while (!tokens->rest.size && next_line(tokens));
    return (char)(tokens->rest.size ? tokens->rest.text[0] : '\0');
}

char tokens_seek(struct tokens *tokens, const char *set) {
    do
        tokens_advance(tokens, span_until(tokens->rest, set));
    while (!tokens->rest.size && next_line(tokens));
    return (char)(tokens->rest.size ? tokens->rest.text[0] : '\0');
}

/* Records in brackets */

static const char UNCLOSED_LIST[] = "the list is never closed";
static const char UNCLOSED_QUOTE[] = "this quote is never closed";
static const char ELIDED[] = "'...' stands for cells that were not printed; "
                             "save the whole array, as with numpy.savetxt";

/* Moves to the next field of a MATLAB row, and returns whether the row ends there instead. A row ends at a
 * semicolon, a comment or the end of its line, unless three dots carry it on to the next line. */
static bool ends_matlab_row(struct tokens *tokens) {
    do
        tokens_advance(tokens, span_of(tokens->rest, " \t,"));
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
    return c ? tokens->in_record : fail(tokens, UNCLOSED_LIST);
}

/* Takes a field of a record in brackets, or one character of a record that is a string. */
static bool take_item(struct tokens *tokens, struct table_field *field) {
    if (tokens->is_matlab && ends_matlab_row(tokens))
        return tokens->in_record = false;
    const char c = (char)(tokens->quote ? tokens->rest.text[0] : tokens_skip(tokens, " \t,"));
    struct slice rest = tokens->rest;
    *field = (struct table_field){rest, tokens->place};
    if (!c)
        return fail(tokens, UNCLOSED_LIST);
    if (tokens->quote ? c == tokens->quote : is_among(c, "]}")) {
        tokens_advance(tokens, 1);
        return tokens->in_record = false;
    }
    if (tokens->quote) {
        field->text = take_character_text(&rest);
    } else if (c == '.' && !tokens->is_matlab && starts_with_word(rest, "...")) {
        return fail(tokens, ELIDED);
    } else if (is_among(c, "[{")) {
        return fail(tokens, "lists may nest only 2 deep: rows, and their cells");
    } else if (is_among(c, "\"'")) {
        const char *close = memchr(rest.text + 1, c, rest.size - 1);
        if (!close)
            return fail(tokens, UNCLOSED_QUOTE);
        field->text = (struct slice){rest.text + 1, (size_t)(close - rest.text) - 1};
        tokens_advance(tokens, field->text.size + 2);
        return true;
    } else {
        field->text.size = span_until(rest, tokens->is_matlab ? " \t,;[]{}" : " \t,[]{}");
    }
    tokens_advance(tokens, field->text.size);
    return true;
}

/* Passes the rest of this record, and begins the next. */
static bool next_row(struct tokens *tokens) {
    for (struct table_field unused; tokens_next_field(tokens, &unused);)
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
        return !tokens->is_bare && fail(tokens, UNCLOSED_LIST);
    if (!is_among(c, "[{]}\"'"))
        return fail(tokens, starts_with_word(tokens->rest, "...")
                                ? ELIDED
                                : "a row is expected here, in brackets or quotes");
    tokens->quote = (char)(is_among(c, "\"'") ? c : '\0');
    if (tokens->quote && !memchr(tokens->rest.text + 1, c, tokens->rest.size - 1))
        return fail(tokens, UNCLOSED_QUOTE);
    tokens_advance(tokens, 1);
    tokens->in_record = !is_among(c, "]}");
    return tokens->in_record;
}

/* Records that are lines */

/* The size of a tuple or a dictionary at the start of the text, or 0 if there is none. networkx writes
 * attributes and some names in those forms, and a separator inside them does not end the field. */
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
        const size_t size = span_of(text, "0123456789(),-");
        if (!size || !memchr(text.text, ',', size - 1) || text.text[size - 1] == ',' ||
            (size < text.size && text.text[size] != ' '))
            return false;
        text = without_indent(slice_after(text, size));
    }
    return true;
}

/* How many bytes at the start are ASCII that cannot quote, group, separate or begin a comment. Most fields
 * have nothing else, and so need none of the rules. */
static inline size_t plain_size(struct slice text) {
    size_t size = 0;
    while (size < text.size && text.text[size] > ',' && text.text[size] < '{' && text.text[size] != ';')
        size++;
    return size;
}

/* Chooses the separator of one line of a graph. `previous` is that of the line before, and wins
 * if it occurs. */
static char separator_of(struct slice text, char previous) {
    /* Every separator is below 64 in ASCII, so one word can be the set of those that are seen outside
     * quotes. Blanks wait in a set of their own until something follows them, since blanks before a
     * comment separate nothing. */
    uint64_t seen = 0;
    uint64_t blanks = 0;
    bool quoted = false;
    bool may_group = true;
    for (size_t i = 0; i < text.size && !(seen >> previous & 1); i++) {
        const uint8_t c = (uint8_t)text.text[i];
        /* A # after a blank ends the search, unless it may be in the first name of a CSV row. */
        if (c == '#' && !quoted && blanks && seen) {
            const bool may_be_name =
                previous == ',' || previous == ';' || starts_with_digit(slice_after(text, i + 1));
            if (!may_be_name)
                break;
        }
        if ((c == '(' || c == '{') && !quoted && (blanks || !i) && may_group) {
            const size_t group = size_of_group(slice_after(text, i));
            may_group = group > 0; /* or a line of open brackets would take quadratic time */
            i += group - may_group;
        }
        quoted ^= c == '"';
        const uint64_t bit = c < 64 && !quoted ? (uint64_t)1 << c : 0;
        seen |= is_blank(c) ? 0 : blanks | bit;
        blanks = is_blank(c) ? blanks | bit : 0;
    }
    if (seen >> previous & 1)
        return previous;
    for (const char *separator = "\t;,"; *separator; separator++)
        if (seen >> *separator & 1 && !(*separator == ',' && starts_with_two_points(text)))
            return *separator;
    return BLANKS;
}

/* Whether the # at that offset, which follows a blank, begins a comment. Where names may have spaces, a #
 * can be part of a name instead, as in "Gate #1". */
static bool begins_comment(struct tokens *tokens, size_t offset) {
    const struct slice before = trimmed((struct slice){tokens->rest.text, offset});
    const struct slice after = slice_after(tokens->rest, offset + 1);
    double number = 0;
    const bool follows_weight = parse_finite(before, &number) || (!before.size && tokens->taken > 2);
    if (tokens->separator == BLANKS || follows_weight)
        return true;
    const size_t digits = span_of(after, "0123456789");
    if (digits && digits == trimmed(after).size) /* a number ends the name */
        return false;
    /* If more fields follow, the # is in a name when it touches the next word, or when the row would be
     * too short without those fields. */
    const bool touches_word = after.size && !is_blank((uint8_t)after.text[0]);
    const bool ends_in_digit = after.size && is_digit((uint8_t)after.text[after.size - 1]);
    const bool would_be_short = tokens->taken == 1 || (tokens->taken < tokens->last_taken && ends_in_digit);
    if ((touches_word || would_be_short) && memchr(after.text, tokens->separator, after.size))
        return false;
    if (touches_word && tokens->separator != '\t')
        tokens->doubtful_comment = tokens->place;
    return true;
}

/* Finds the text of a field that begins with a quote, and returns the field's size in the line. Returns 0
 * if the quote is never closed, and so is an ordinary character. The text is copied only if it
 * has doubled quotes. */
static size_t take_quoted(struct tokens *tokens, struct slice *text) {
    const struct slice rest = tokens->rest;
    size_t end = 1;
    size_t doubled = 0;
    for (; end < rest.size; end++) {
        if (rest.text[end] != '"')
            continue;
        if (end + 1 == rest.size || rest.text[end + 1] != '"')
            break;
        doubled++;
        end++;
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

/* Takes a field that runs up to a separator, a comment or the end of the line. */
static bool take_separated(struct tokens *tokens, struct table_field *field) {
    const char separator = tokens->separator;
    const char other = (char)(separator == BLANKS ? '\t' : separator);
    /* In a graph, a tab at the start of a line is taken for an indent unless the reader
     * has said otherwise. */
    const bool tabs_separate =
        separator == '\t' && (tokens->taken > 1 || !tokens->is_graph || tokens->tab_begins_with_empty);
    tokens_advance(tokens, span_of(tokens->rest, tabs_separate ? " " : " \t"));
    const struct slice rest = tokens->rest;
    struct slice unquoted = {"", 0};
    const size_t quoted = rest.size && rest.text[0] == '"' ? take_quoted(tokens, &unquoted) : 0;
    /* The search for the separator begins after any quotes or brackets. */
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
    *field = (struct table_field){{rest.text, size}, tokens->place};
    while (field->text.size && is_blank((uint8_t)rest.text[field->text.size - 1]))
        field->text.size--;
    tokens->was_quoted = quoted && quoted == field->text.size;
    if (tokens->was_quoted)
        field->text = unquoted;
    tokens_advance(tokens, size + tokens->in_record);
    return size || separator != BLANKS;
}

static bool take_every_second(struct tokens *tokens, struct table_field *field) {
    struct slice rest = tokens->rest;
    const struct slice character = take_character_text(&rest);
    *field = (struct table_field){trimmed(character), tokens->place};
    tokens->in_record = rest.size > 1;
    tokens_advance(tokens, character.size + tokens->in_record);
    return true;
}

/* Whether the line of a graph is a record, and not a comment or an empty row. If so, this
 * sets its separator. */
static bool begin_graph_record(struct tokens *tokens) {
    /* Most lines begin with a plain field and the same separator as before, and go on with another field. */
    const struct slice after = slice_after(tokens->rest, plain_size(tokens->rest));
    if (after.size < tokens->rest.size && after.size > 1 && after.text[0] == tokens->separator &&
        after.text[1] > '#')
        return true;
    const struct slice text = without_indent(tokens->rest);
    const bool is_empty_row = span_of(text, ",;") == text.size;
    const bool states_separator = tokens->place.line == 1 && starts_with_word(text, "sep=");
    if (is_empty_row || text.text[0] == '#' || states_separator)
        return false;
    const bool has_empty_first = tokens->tab_begins_with_empty && tokens->rest.text[0] == '\t';
    /* A row whose values are all missing has lost its tabs, and only its label is left. */
    const bool is_lone_label = tokens->separator == '\t' && span_until(text, " \t,;") == text.size;
    tokens->separator =
        (char)(has_empty_first || is_lone_label ? '\t' : separator_of(text, tokens->separator));
    return true;
}

/* Records and fields of any kind */

bool tokens_next_record(struct tokens *tokens) {
    if (tokens->separator == BRACKETS)
        return next_row(tokens);
    tokens->last_taken = tokens->taken;
    tokens->taken = 0;
    while (next_line(tokens)) {
        tokens->in_record = tokens->rest.size > 0;
        if (!tokens->is_graph || begin_graph_record(tokens))
            return true;
    }
    return tokens->in_record = false;
}

struct tokens tokens_of_comment(const struct reading *reading, size_t line) {
    struct tokens tokens = tokens_of_lines(reading, line, line + 1, NO_SEPARATOR);
    next_line(&tokens);
    tokens.in_record = starts_with_word(tokens.rest, "#");
    tokens_advance(&tokens, span_of(tokens.rest, "# \t"));
    tokens.separator = separator_of(tokens.rest, NO_SEPARATOR);
    return tokens;
}

static bool take_by_the_rules(struct tokens *tokens, struct table_field *field) {
    if (tokens->separator == EVERY_SECOND)
        return take_every_second(tokens, field);
    return tokens->separator == BRACKETS ? take_item(tokens, field) : take_separated(tokens, field);
}

bool tokens_next_field(struct tokens *tokens, struct table_field *field) {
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
    *field = (struct table_field){{rest.text, size}, tokens->place};
    tokens->in_record = size < rest.size;
    tokens->place.column += size + tokens->in_record;
    tokens->rest = slice_after(rest, size + tokens->in_record);
    return true;
}

size_t tokens_take_fields(struct tokens *tokens, struct table_field *fields, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < most && tokens_next_field(tokens, &fields[i]); i++)
        count = fields[i].text.size ? i + 1 : count;
    return count;
}

/* Numbers */

bool tokens_number(struct tokens *tokens, struct table_field field, double *number) {
    const struct slice text = field.text;
    if (parse_finite(text, number)) {
        tokens_note_point(tokens, field, *number);
        return true;
    }
    /* NumPy prints a lone number as np.float64(3.0). */
    const size_t open = span_until(text, "(");
    if (starts_with_word(text, "np.") && open + 1 < text.size && text.text[text.size - 1] == ')')
        return parse_finite((struct slice){text.text + open + 1, text.size - open - 2}, number);
    char digits[64];
    const size_t comma = span_until(text, ",");
    *number = (double)INFINITY;
    if (comma == text.size || text.size > sizeof digits)
        return is_infinity(text);
    memcpy(digits, text.text, text.size);
    digits[comma] = '.';
    if (!parse_finite((struct slice){digits, text.size}, number))
        return false;
    /* Spreadsheets separate with semicolons only in countries where the comma is the decimal point. */
    if (tokens->separator == ';' || !could_mark_thousands(text, ',', *number))
        tokens->has_decimal_comma = true;
    else if (!tokens->doubtful_comma.line)
        tokens->doubtful_comma = field.place;
    return true;
}

void spell_whole_number(double number, char *text, size_t capacity) {
    const double most_exact = 1e15;
    if (number == floor(number) && fabs(number) < most_exact)
        snprintf(text, capacity, "%.0f", number + 0.0); /* adding 0 turns -0 into 0 */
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

/* Finding rows in brackets */

/* Whether the text begins as a JSON object does, with a brace and a quoted key. */
static bool is_object(const struct reading *reading) {
    struct tokens at = tokens_of_list(reading, 0);
    if (tokens_skip(&at, " \t") != '{')
        return false;
    tokens_advance(&at, 1);
    return tokens_skip(&at, " \t") == '"' && memchr(at.rest.text, ':', at.rest.size) != NULL;
}

static bool is_bare_row(struct slice line) {
    return line.size >= 3 && is_among(line.text[0], "[{") && !is_among(line.text[1], "[]{}") &&
           is_among(line.text[line.size - 1], "]},");
}

/* Bare rows are two or more lines that end the file, each in its own brackets with none around them all.
 * Returns the index of the first, or the number of lines if there are none. */
static size_t find_bare_rows(const struct reading *reading) {
    size_t first = line_count(reading);
    while (first && is_bare_row(without_indent(text_line(reading, first - 1))))
        first--;
    return first + 2 <= line_count(reading) ? first : line_count(reading);
}

static bool has_opening_bracket(struct slice text) {
    return memchr(text.text, '[', text.size) || memchr(text.text, '{', text.size);
}

/* The index of the first line near the top that has an opening bracket, or the number of lines. */
static size_t find_bracket(const struct reading *reading, size_t most_lines) {
    for (size_t i = 0; i < MIN(line_count(reading), most_lines); i++)
        if (has_opening_bracket(line_alphabet(reading, i)) && has_opening_bracket(text_line(reading, i)))
            return i;
    return line_count(reading);
}

/* Finds a matrix as MATLAB and Julia write it. Its bracket begins a line or follows an equals sign, and it
 * has two rows or more. */
static bool find_matlab_rows(const struct reading *reading, size_t line, struct tokens *rows) {
    if (line == line_count(reading))
        return false;
    const struct slice text = text_line(reading, line);
    const char *open = memchr(text.text, '[', text.size);
    const struct slice before = trimmed((struct slice){text.text, open ? (size_t)(open - text.text) : 0});
    if (!open || (before.size && before.text[before.size - 1] != '='))
        return false;
    *rows = tokens_of_list(reading, line);
    rows->is_matlab = true;
    tokens_advance(rows, (size_t)(open - text.text) + 1);
    struct tokens ahead = *rows;
    struct table_field field;
    double number = 0;
    bool has_rows = true;
    for (int row = 0; row < 2 && has_rows; row++)
        has_rows = tokens_next_record(&ahead) && tokens_next_field(&ahead, &field) &&
                   (tokens_number(&ahead, field, &number) || is_value_word(field.text));
    tokens_resume(rows);
    return has_rows;
}

/* Searches all of a JSON object. In other text it looks only near the top, and stops at the first list. */
struct brackets brackets_find(const struct reading *reading) {
    enum { MOST_LINES_BEFORE = 16 };
    struct brackets found = {.in_object = is_object(reading)};
    const size_t most_lines = found.in_object ? SIZE_MAX : MOST_LINES_BEFORE;
    /* A bare row such as ["#", "."] looks like a whole list of strings, but is not one. */
    const size_t bare_rows = found.in_object ? line_count(reading) : find_bare_rows(reading);
    const size_t first_bracket = find_bracket(reading, most_lines);
    struct tokens at = tokens_of_list(reading, first_bracket);
    for (size_t depth = 0; found.in_object || !found.lists;) {
        at.end = MIN(bare_rows, most_lines);
        const char bracket = tokens_seek(&at, "[{]}");
        at.end = line_count(reading);
        if (!bracket || at.place.line > MIN(bare_rows, most_lines))
            break;
        tokens_advance(&at, 1);
        const char next = tokens_skip(&at, " \t");
        /* In a JSON object, a list of strings is too likely to be something other than a maze. */
        const bool has_string_rows = bracket == '[' && !found.in_object && is_among(next, "\"'");
        const bool opens = !depth && is_among(bracket, "[{") && (next == bracket || has_string_rows);
        if (opens && !found.lists)
            found.rows = at;
        found.lists += opens;
        if (opens || depth)
            depth = is_among(bracket, "[{") ? depth + 1 : depth - 1;
    }
    if (found.lists) {
        tokens_resume(&found.rows);
    } else if (bare_rows < line_count(reading)) {
        found = (struct brackets){.lists = 1, .rows = tokens_of_list(reading, bare_rows)};
        found.rows.is_bare = true;
    } else if (!found.in_object) {
        found.lists = find_matlab_rows(reading, first_bracket, &found.rows);
    }
    return found;
}
