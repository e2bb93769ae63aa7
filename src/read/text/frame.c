/* Tells the rows of a maze from the lines around them: titles, sizes and coordinates.
 *
 * A sample of the lines shows what a typical row is like. The search then works inward from each end of
 * the file, and stops at the first line that could be a row. So a row with a typo stays a row, and the
 * typo is reported instead of changing the maze. */
#include "read/cells/symbols.h"
#include "read/text/text.h"

#include <inttypes.h>

/* Annotations */

/* Whether a character can stand between two numbers, or between two cells of a table. */
static bool is_separator(uint32_t c) {
    return is_blank(c) || c == ',' || c == ';' || c == '"';
}

/* Whether the line holds any separator. memchr keeps this quick on a long line. */
static bool has_separator(struct slice line) {
    for (const char *separator = " \t,;\""; *separator; separator++)
        if (memchr(line.text, *separator, line.size))
            return true;
    return false;
}

size_t parse_numbers(struct slice line, uint64_t numbers[MOST_NUMBERS]) {
    enum { MOST_DIGITS = 10 };
    size_t count = 0;
    for (size_t i = 0, digits = 0; i < line.size; i++) {
        const uint8_t c = (uint8_t)line.text[i];
        digits = is_digit(c) ? digits + 1 : 0;
        if (digits == 0 && !is_separator(c) && c != '(' && c != ')' && !(c == 'x' && count == 1))
            return 0;
        if (digits > MOST_DIGITS || (digits == 1 && count == MOST_NUMBERS))
            return 0;
        if (digits == 1)
            numbers[count++] = 0;
        if (digits)
            numbers[count - 1] = numbers[count - 1] * 10 + (c - '0');
    }
    return count;
}

static bool starts_with_an_end(struct slice line) {
    static const char *const words[] = {"start", "entry", "entrance", "end", "goal", "exit", "finish"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        struct slice rest = line;
        if (!take_word(&rest, words[i]))
            continue;
        if (starts_with_digit(slice_after(rest, span_of(rest, " :=(["))))
            return true;
    }
    return false;
}

bool states_an_end(struct slice line) {
    bool is_word_start = true;
    while (line.size) {
        if (is_word_start && is_letter((uint8_t)line.text[0]) && starts_with_an_end(line))
            return true;
        const uint32_t c = take_character(&line);
        is_word_start = !is_letter(c);
    }
    return false;
}

/* The lines in some range that parse_numbers accepts. Two lone numbers are a size that is written on two
 * lines, and count as one line. */
struct number_lines {
    size_t lines;
    size_t first_line, second_line; /* from 1, or 0 if there is none */
    size_t count;                   /* of the numbers on the first line */
    uint64_t first[MOST_NUMBERS];
};

/* The number of the first line in the range that states an end, or 0. */
static size_t find_stated_end(const struct reading *reading, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (states_an_end(text_line(reading, i)))
            return i + 1;
    return 0;
}

static struct number_lines find_number_lines(const struct reading *reading, size_t first, size_t end) {
    struct number_lines seen = {0};
    for (size_t index = first; index < end; index++) {
        uint64_t numbers[MOST_NUMBERS] = {0};
        const size_t count = parse_numbers(text_line(reading, index), numbers);
        if (count == 0)
            continue;
        seen.lines++;
        if (seen.lines == 1) {
            seen.first_line = index + 1;
            seen.count = count;
            memcpy(seen.first, numbers, sizeof numbers);
        } else if (seen.lines == 2 && seen.count == 1 && count == 1) {
            seen.first[seen.count++] = numbers[0]; /* a size on two lines */
            seen.lines = 1;
        } else if (seen.lines == 2) {
            seen.second_line = index + 1;
        }
    }
    return seen;
}

/* The frame */

bool frame_set(struct reading *reading, size_t first, size_t end) {
    assert(first < end && end <= line_count(reading));
    const struct number_lines before = find_number_lines(reading, 0, first);
    const struct number_lines after = find_number_lines(reading, end, line_count(reading));
    struct frame *frame = &reading->frame;
    *frame = (struct frame){.first = first, .count = end - first};
    /* The first line of numbers above the maze is its size, unless there are just two such lines and the
     * first is a pair. Two such lines would be a start and a goal. */
    if (before.lines && before.count <= 2 && (before.lines != 2 || before.count == 1)) {
        frame->size_count = before.count;
        frame->size_line = before.first_line;
        memcpy(frame->sizes, before.first, sizeof frame->sizes);
    }
    frame->coordinates_line = frame->size_count ? before.second_line : before.first_line;
    if (!frame->coordinates_line && after.count > 1)
        frame->coordinates_line = after.first_line;
    if (!frame->coordinates_line)
        frame->coordinates_line = find_stated_end(reading, 0, first);
    if (!frame->coordinates_line)
        frame->coordinates_line = find_stated_end(reading, end, line_count(reading));
    return frame->count == line_count(reading) ||
           explain(reading, "rows: lines %zu to %zu; the others cannot be rows", first + 1, end);
}

bool frame_check_size(const struct reading *reading, int32_t width, int32_t height) {
    const struct frame *frame = &reading->frame;
    const uint64_t a = frame->sizes[0];
    const uint64_t b = frame->sizes[1];
    const struct place place = {frame->size_line, 1};
    if (frame->size_count == 1 && a != (uint64_t)width && a != (uint64_t)height)
        return FAIL_AT(reading->error, place,
                       "the stated size is %" PRIu64 ", but the maze is %" PRId32 " wide and %" PRId32
                       " high",
                       a, width, height);
    if (frame->size_count == 2 &&
        !(MIN(a, b) == (uint64_t)MIN(width, height) && MAX(a, b) == (uint64_t)MAX(width, height)))
        return FAIL_AT(reading->error, place,
                       "the stated size is %" PRIu64 " by %" PRIu64 ", but the maze is %" PRId32
                       " wide and %" PRId32 " high",
                       a, b, width, height);
    return true;
}

/* The rows of a band have one size, so only the first of each band is looked at. */
bool frame_has_blank_row(const struct reading *reading) {
    const struct lines *lines = reading->lines;
    for (size_t y = 0; y < reading->frame.count;
         y = band_end(&lines->store, lines->cursor.band) - reading->frame.first)
        if (frame_row_is_blank(reading, y))
            return true;
    return false;
}

/* What a typical row is like */

enum { SAMPLE_LINES = 64, SAMPLE_CHARACTERS = 256, CHARACTER_CLASSES = 512, LONGEST_ANNOTATION = 200 };

/* The rows of a table have the same number of fields, and the rows of a drawing have the same width. */
struct line_shape {
    size_t fields, width;
    size_t commas; /* semicolons and tabs count too */
};

/* What the sampled lines are mostly like. */
struct row_profile {
    const maze_reader *options;
    /* How often each character occurs, by its code modulo the size. Collisions are rare, and can only make a
     * title look more like a row. */
    size_t counts[CHARACTER_CLASSES];
    size_t total, digits;    /* separators are not counted */
    struct line_shape shape; /* the commonest */
};

static struct line_shape shape_of(struct slice line) {
    if (!has_separator(line))
        return (struct line_shape){line.size > 0, count_characters(line), 0};
    struct line_shape shape = {0, count_characters(line), 0};
    for (size_t i = 0; i < line.size; i++) {
        shape.commas += line.text[i] == ',' || line.text[i] == ';' || line.text[i] == '\t';
        shape.fields +=
            !is_separator((uint8_t)line.text[i]) && (i == 0 || is_separator((uint8_t)line.text[i - 1]));
    }
    return shape;
}

static void count_sample(struct row_profile *profile, struct slice line) {
    for (size_t i = 0; i < SAMPLE_CHARACTERS && line.size; i++) {
        const uint32_t c = take_character(&line);
        profile->counts[c % CHARACTER_CLASSES]++;
        profile->total += !is_separator(c);
        profile->digits += is_digit(c);
    }
}

static void build_profile(const struct reading *reading, struct row_profile *profile) {
    const size_t samples = MIN(line_count(reading), SAMPLE_LINES);
    profile->total = 0;
    struct line_shape shapes[SAMPLE_LINES];
    for (size_t i = 0; i < samples; i++) {
        const struct slice line = text_line(reading, sample_index(i, samples, line_count(reading)));
        shapes[i] = shape_of(line);
        count_sample(profile, line);
    }
    /* The lines vote on the number of fields and on the width. For fields, a longer line has more votes, so
     * that a few short annotations cannot outvote the rows of a small table. */
    size_t most_field_votes = 0;
    size_t most_width_votes = 0;
    for (size_t i = 0; i < samples; i++) {
        if (i && memcmp(&shapes[i], &shapes[i - 1], sizeof *shapes) == 0)
            continue;
        size_t field_votes = 0;
        size_t width_votes = 0;
        for (size_t j = 0; j < samples && shapes[i].fields; j++) {
            field_votes += shapes[j].fields == shapes[i].fields ? shapes[j].width : 0;
            width_votes += shapes[j].width == shapes[i].width;
        }
        if (field_votes > most_field_votes) {
            most_field_votes = field_votes;
            profile->shape.fields = shapes[i].fields;
            profile->shape.commas = shapes[i].commas;
        }
        if (width_votes > most_width_votes ||
            (width_votes == most_width_votes && shapes[i].width > profile->shape.width)) {
            most_width_votes = width_votes;
            profile->shape.width = shapes[i].width;
        }
    }
}

/* Whether a line is a row */

/* What one character suggests about the line that holds it. */
enum line_evidence { NEUTRAL, FOR_ROW, FOR_TITLE, KINDS_OF_EVIDENCE };

/* Judges the first character of `line`. Walls, floors and whatever fills the file suggest a row. Digits
 * and marks occur in rows and titles alike. */
static enum line_evidence evidence_of_first(const struct row_profile *profile, struct slice line) {
    enum { ONE_IN = 8, LEAST_TO_FILL = 4 }; /* the share and the count of a character that fills the file */
    struct slice rest = line;
    const uint32_t c = take_character(&rest);
    if (is_separator(c) || is_digit(c))
        return NEUTRAL;
    if (c == '.' || c == '#')
        return FOR_ROW;
    const struct symbol_text character = symbol_text_of(take_character_text(&line));
    const char *symbol = character.text;
    if (symbol_usual_role(symbol) != ROLE_UNKNOWN || c == 'B')
        return NEUTRAL;
    const enum wall_rank rank = symbol_wall_rank(symbol);
    /* With keys any letter may be a cell, but is as likely to be prose. */
    const bool may_be_prose = profile->options->has_keys && is_letter(c);
    if ((symbol_is_given(profile->options, symbol) && !may_be_prose) || (rank >= RANK_STAR && !is_letter(c)))
        return FOR_ROW;
    const size_t count = profile->counts[c % CHARACTER_CLASSES];
    const bool fills = count * ONE_IN >= profile->total && (count >= LEAST_TO_FILL || rank != UNRANKED);
    /* Backquotes are the fence of a Markdown code block, however small the maze inside it. */
    return fills && c != '`' ? FOR_ROW : FOR_TITLE;
}

/* Whether a line could be a row of a table. Its numbers, value words and single characters must make up
 * two thirds of its own fields, and two thirds of a typical row's. */
static bool fits_table(const struct row_profile *profile, struct slice line) {
    size_t cells = 0;
    for (size_t i = 0; i < line.size; i++) {
        struct slice field = {line.text + i, 0};
        for (; i < line.size && !is_separator((uint8_t)line.text[i]); i++)
            field.size++;
        cells += field.size == 1 || starts_with_digit(field) || is_value_word(field);
    }
    return profile->shape.fields >= 3 && 3 * cells >= 2 * MAX(profile->shape.fields, shape_of(line).fields);
}

static bool is_title(const struct row_profile *profile, struct slice line) {
    enum { SHORTEST_WORD = 3, MOST_EXAMINED = 200 };
    const size_t width = count_characters(line);
    size_t counts[KINDS_OF_EVIDENCE] = {0};
    size_t letters = 0;
    bool has_word = false; /* a run of letters, not all of which could be cells */
    bool run_is_prose = false;
    enum line_evidence evidence = NEUTRAL;
    for (uint32_t i = 0, last = 0; i < MOST_EXAMINED && line.size; i++) {
        const struct slice rest = line;
        const uint32_t c = take_character(&line);
        const bool letter = is_letter(c);
        evidence = c == last ? evidence : evidence_of_first(profile, rest);
        last = c;
        counts[evidence]++;
        letters = letter ? letters + 1 : 0;
        run_is_prose = letter && (run_is_prose || evidence == FOR_TITLE);
        has_word |= letters >= SHORTEST_WORD && run_is_prose;
    }
    /* A line that is just as wide as the rows is probably one of them, so it takes more evidence to call
     * it a title. */
    if (width == profile->shape.width && profile->options->has_keys && counts[FOR_ROW] > 0)
        return false;
    if (width == profile->shape.width)
        return has_word && counts[FOR_TITLE] > 2 * counts[FOR_ROW];
    return counts[FOR_TITLE] > counts[FOR_ROW] || (has_word && counts[FOR_TITLE] > 1);
}

static bool is_made_of(struct slice line, const char *characters) {
    return span_of(line, characters) == line.size;
}

/* A line of a few numbers may be a size or a point, but may also be a row of a narrow maze of numbers. */
static bool numbers_are_a_row(const struct row_profile *profile, struct slice line, const uint64_t *numbers,
                              size_t count) {
    const struct line_shape shape = shape_of(line);
    if (line.text[0] == ',' || line.text[0] == ';') /* its first field is empty */
        return true;
    const bool is_spaced_size = count == 2 && numbers[1] > 1 && shape.fields == 3 &&
                                memchr(line.text, 'x', line.size); /* as in 3 x 3 */
    if (is_spaced_size && !profile->shape.commas)
        return false;
    /* A spreadsheet pads every line with empty fields, even a size. */
    const bool is_padded_size =
        count == 2 && MIN(numbers[0], numbers[1]) > 1 && is_separator((uint8_t)line.text[line.size - 1]);
    if (shape.commas > 1 && shape.commas == profile->shape.commas)
        return !is_padded_size;
    /* The line is a row of walls and spaces, in a maze whose wall is a digit. */
    if (shape.width == profile->shape.width && shape.width > 3 &&
        (is_made_of(line, "0 ") || is_made_of(line, "1 ")))
        return true;
    if (profile->shape.fields == 1)
        return shape.fields == 1 && shape.width == profile->shape.width;
    if (2 * profile->digits < profile->total) /* the maze is not made of numbers */
        return shape.width == profile->shape.width && count == 1;
    /* Three or four bits are a row cut short, not coordinates. */
    bool all_bits = count > 2;
    for (size_t i = 0; i < count; i++)
        all_bits &= numbers[i] <= 1;
    return all_bits || shape.fields == profile->shape.fields;
}

static bool is_row(const struct row_profile *profile, struct slice line) {
    uint64_t numbers[MOST_NUMBERS] = {0};
    const size_t count = parse_numbers(line, numbers);
    if (starts_with_word(line, "sep=")) /* a spreadsheet's note of its separator */
        return false;
    if (line.size <= LONGEST_ANNOTATION && states_an_end(line))
        return false;
    if (starts_with_word(line, "\" \"")) /* a quoted space is a cell */
        return true;
    return count ? numbers_are_a_row(profile, line, numbers, count)
                 : shape_of(line).fields && (fits_table(profile, line) || !is_title(profile, line));
}

/* Whether a line is a title's underline, or a bare # in a block of comments. Walls are made of the same
 * symbols, so only the neighbouring lines tell such a line from a row. */
static bool decorates_title(const struct reading *reading, const struct row_profile *profile, size_t index) {
    const struct slice none = {"", 0};
    const bool is_last = index + 1 == line_count(reading);
    const struct slice above = index ? text_line(reading, index - 1) : none;
    const struct slice line = text_line(reading, index);
    const struct slice below = is_last ? none : text_line(reading, index + 1);
    if (slice_is(line, "#") && profile->shape.width > 2)
        return starts_with_word(above, "#") || (starts_with_word(below, "#") && !is_row(profile, below));
    const bool is_rule = is_made_of(line, "=") || is_made_of(line, "-");
    return is_rule && above.size && !is_last && (below.size == 0 || line.size != profile->shape.width);
}

/* Whether the outermost row is open ground, and not a wall. Nothing beyond an outer wall can be a part of
 * the maze, but the line beside open ground may well be. */
static bool is_open_edge(struct slice row) {
    size_t walls = 0;
    const size_t width = count_characters(row);
    for (struct slice rest = row; rest.size;) {
        const enum wall_rank rank = symbol_wall_rank(symbol_text_of(take_character_text(&rest)).text);
        walls += rank >= RANK_STAR && rank != RANK_ONE;
    }
    return 3 * walls < 2 * width;
}

/* Whether a line begins like Maze or Input, with a capital and two small letters. */
static bool is_capitalised(struct slice line) {
    return line.size > 2 && line.text[0] >= 'A' && line.text[0] <= 'Z' && line.text[1] >= 'a' &&
           line.text[2] >= 'a';
}

/* Whether the line at `index`, which looks like a title, is a row of keys after all. The line counts as a row
 * if it is as wide as the open ground in the neighbouring `row`. Other lines of that width, and shorter lines
 * of keys, raise a doubt. */
static bool continues_ground(struct reading *reading, const struct row_profile *profile, size_t index,
                             size_t row) {
    if (index >= line_count(reading) || profile->shape.fields > 2 || profile->shape.commas)
        return false;
    const struct slice line = text_line(reading, index);
    uint64_t numbers[MOST_NUMBERS] = {0};
    if (!line.size || parse_numbers(line, numbers) || states_an_end(line) || line.text[0] == '`' ||
        !is_open_edge(text_line(reading, row)))
        return false;
    const size_t width = count_characters(line);
    bool could_be_keys = reading->options->has_keys && width <= profile->shape.width;
    const bool is_as_wide = width == profile->shape.width && !has_separator(line);
    const char *const others = is_as_wide ? ".#123456789" : " .#";
    for (size_t i = 0; i < line.size; i++)
        could_be_keys &= is_letter((uint8_t)line.text[i]) || is_among(line.text[i], others);
    if (is_as_wide && could_be_keys)
        return true;
    if (could_be_keys)
        doubt(reading, line_start(index + 1),
              "this line could be a title or a row of keys; remove it, or fill it out with dots");
    else if (is_as_wide && !is_capitalised(line))
        doubt(reading, line_start(index + 1),
              "this line could be a title or a row; "
              "remove it, or name its symbols with --walls, --open or --cost");
    return false;
}

/* Whether a line is a row whatever the rest of the file holds, so that no profile need be built. A profile
 * can only make a line more like a row, unless the line is numbers or a bare #. */
static bool is_row_in_any_file(const struct reading *reading, const struct row_profile *empty_profile,
                               size_t index) {
    uint64_t numbers[MOST_NUMBERS] = {0};
    if (packed_line(reading, index).size > 1 && is_made_of(line_alphabet(reading, index), "#. SE"))
        return true;
    const struct slice line = text_line(reading, index);
    return line.size > 1 && !parse_numbers(line, numbers) && is_row(empty_profile, line);
}

bool frame_find(struct reading *reading) {
    /* With so large a total, no character counts as filling the file. */
    struct row_profile profile = {.options = reading->options, .total = SIZE_MAX};
    if (is_row_in_any_file(reading, &profile, 0) &&
        is_row_in_any_file(reading, &profile, line_count(reading) - 1))
        return frame_set(reading, 0, line_count(reading));
    build_profile(reading, &profile);
    size_t first = 0;
    size_t end = line_count(reading);
    while (first < end &&
           (!is_row(&profile, text_line(reading, first)) || decorates_title(reading, &profile, first)))
        first++;
    if (first == end)
        return FAIL_AT(reading->error, NOWHERE, "no line of this file looks like a row of a maze");
    while (!is_row(&profile, text_line(reading, end - 1))) {
        end--;
        assert(end > first); /* the line at `first` is a row, so the scan stops there at the latest */
    }
    while (continues_ground(reading, &profile, first - 1, first))
        first--;
    while (continues_ground(reading, &profile, end, end - 1))
        end++;
    /* A lone number cannot be a point. After a maze of digits it is a row that was cut short, so it is kept
     * and will be reported. */
    const struct number_lines after = find_number_lines(reading, end, line_count(reading));
    return frame_set(reading, first,
                     after.count == 1 && 2 * profile.digits >= profile.total ? after.first_line : end);
}
