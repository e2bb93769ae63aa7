/* A sample of the lines shows what a typical row is like. The search then works inward from each end of the
 * file, and stops at the first line that could be a row. So a row with a typo stays a row, and the typo is
 * reported instead of changing the maze. */
#include "read/rows.h"

#include "read/annotations.h"
#include "read/cells/symbols.h"
#include "read/frame.h"
#include "read/reading.h"
#include "read/text/text.h"
#include "read/tokens.h"

enum { SAMPLE_LINES = 64, SAMPLE_CHARACTERS = 256, CHARACTER_CLASSES = 512, LONGEST_ANNOTATION = 200 };

/* The rows of a table have the same number of fields, and the rows of a drawing have the same width. */
struct shape {
    size_t fields, width;
    size_t commas; /* semicolons and tabs count too */
};

/* What the sampled lines are mostly like. */
struct profile {
    const maze_reader *options;
    /* How often each character occurs, by its code modulo the size. Collisions are rare, and can only make a
     * title look more like a row. */
    size_t counts[CHARACTER_CLASSES];
    size_t total, digits; /* separators are not counted */
    struct shape shape;   /* the commonest */
};

static struct shape shape_of(struct slice line) {
    if (!has_separator(line))
        return (struct shape){line.size > 0, count_characters(line), 0};
    struct shape shape = {0, count_characters(line), 0};
    for (size_t i = 0; i < line.size; i++) {
        shape.commas += line.text[i] == ',' || line.text[i] == ';' || line.text[i] == '\t';
        shape.fields +=
            !is_separator((uint8_t)line.text[i]) && (i == 0 || is_separator((uint8_t)line.text[i - 1]));
    }
    return shape;
}

static void count_sample(struct profile *profile, struct slice line) {
    for (size_t i = 0; i < SAMPLE_CHARACTERS && line.size; i++) {
        const uint32_t c = take_character(&line);
        profile->counts[c % CHARACTER_CLASSES]++;
        profile->total += !is_separator(c);
        profile->digits += is_digit(c);
    }
}

static void build_profile(const struct reading *reading, struct profile *profile) {
    const size_t samples = MIN(line_count(reading), SAMPLE_LINES);
    profile->total = 0;
    struct shape shapes[SAMPLE_LINES];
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

/* What one character suggests about the line that holds it. */
enum evidence { NEUTRAL, FOR_ROW, FOR_TITLE, KINDS_OF_EVIDENCE };

/* Walls, floors and whatever fills the file suggest a row. Digits and marks occur in rows and
 * titles alike. */
static enum evidence evidence_of_first(const struct profile *profile, struct slice line) {
    enum { ONE_IN = 8, LEAST_TO_FILL = 4 };
    const char *first = line.text;
    const uint32_t c = take_character(&line);
    if (is_separator(c) || is_digit(c))
        return NEUTRAL;
    if (c == '.' || c == '#')
        return FOR_ROW;
    char symbol[CHARACTER_BYTES] = "";
    memcpy(symbol, first, (size_t)(line.text - first));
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

/* Whether a line has most of a table row's fields, as numbers, truths or single characters, and little else.
 */
static bool fits_table(const struct profile *profile, struct slice line) {
    size_t cells = 0;
    for (size_t i = 0; i < line.size; i++) {
        struct slice field = {line.text + i, 0};
        for (; i < line.size && !is_separator((uint8_t)line.text[i]); i++)
            field.size++;
        cells += field.size && (field.size == 1 || is_digit((uint8_t)field.text[0]) || is_truth(field) ||
                                is_missing(field) || is_infinity(field));
    }
    return profile->shape.fields >= 3 && 3 * cells >= 2 * MAX(profile->shape.fields, shape_of(line).fields);
}

static bool is_title(const struct profile *profile, struct slice line) {
    enum { SHORTEST_WORD = 3, MOST_EXAMINED = 200 };
    const size_t width = count_characters(line);
    size_t counts[KINDS_OF_EVIDENCE] = {0};
    size_t letters = 0;
    bool has_word = false; /* a run of letters, not all of which could be cells */
    bool run_is_prose = false;
    for (size_t i = 0; i < MOST_EXAMINED && line.size; i++) {
        const bool letter = is_letter((uint8_t)line.text[0]);
        const enum evidence evidence = evidence_of_first(profile, line);
        take_character(&line);
        counts[evidence]++;
        letters = letter ? letters + 1 : 0;
        run_is_prose = letter && (run_is_prose || evidence == FOR_TITLE);
        has_word |= letters >= SHORTEST_WORD && run_is_prose;
    }
    /* A line that is just as wide as the rows is probably one of them, so it takes more to call it
     * a title. */
    if (width == profile->shape.width && profile->options->has_keys && counts[FOR_ROW] > 0)
        return false;
    if (width == profile->shape.width)
        return has_word && counts[FOR_TITLE] > 2 * counts[FOR_ROW];
    return counts[FOR_TITLE] > counts[FOR_ROW] || (has_word && counts[FOR_TITLE] > 1);
}

static bool is_made_of(struct slice line, const char *characters) {
    while (line.size && strchr(characters, line.text[0]))
        take_character(&line);
    return line.size == 0;
}

/* A line of a few numbers may be a size or a point, but may also be a row of a narrow maze of numbers. */
static bool numbers_are_a_row(const struct profile *profile, struct slice line, const uint64_t *numbers,
                              size_t count) {
    const struct shape shape = shape_of(line);
    if (line.text[0] == ',' || line.text[0] == ';') /* its first field is empty */
        return true;
    if (count == 2 && numbers[1] > 1 && memchr(line.text, 'x', line.size) && !profile->shape.commas &&
        shape.fields == 3) /* 3 x 3 */
        return false;
    /* A spreadsheet pads every line with empty fields, even a size. */
    const bool is_padded_size =
        count == 2 && MIN(numbers[0], numbers[1]) > 1 && is_separator((uint8_t)line.text[line.size - 1]);
    if (shape.commas > 1 && shape.commas == profile->shape.commas)
        return !is_padded_size;
    /* A row of walls and spaces, where the wall is a digit. */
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

static bool is_row(const struct profile *profile, struct slice line) {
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

/* Whether a line is a title's underline, or a bare # in a block of comments. Either is made of symbols
 * that walls are made of, so only its neighbours tell it from a row. */
static bool decorates_title(const struct reading *reading, const struct profile *profile, size_t index) {
    const bool is_last = index + 1 == line_count(reading);
    const struct slice line[] = {index ? text_line(reading, index - 1) : (struct slice){0},
                                 text_line(reading, index),
                                 is_last ? (struct slice){0} : text_line(reading, index + 1)};
    if (slice_is(line[1], "#") && profile->shape.width > 2)
        return (index && line[0].size && line[0].text[0] == '#') ||
               (!is_last && line[2].size && line[2].text[0] == '#' && !is_row(profile, line[2]));
    return index && line[0].size && !is_last && (is_made_of(line[1], "=") || is_made_of(line[1], "-")) &&
           (line[2].size == 0 || line[1].size != profile->shape.width);
}

/* Whether a row is the edge of open ground. Nothing beyond an outer wall can be a part of the maze, but the
 * line beside open ground may well be. */
static bool is_open_edge(struct slice row) {
    size_t walls = 0;
    const size_t width = count_characters(row);
    for (struct slice rest = row; rest.size;) {
        char symbol[CHARACTER_BYTES] = "";
        const char *first = rest.text;
        take_character(&rest);
        memcpy(symbol, first, (size_t)(rest.text - first));
        const enum wall_rank rank = symbol_wall_rank(symbol);
        walls += rank >= RANK_STAR && rank != RANK_ONE;
    }
    return 3 * walls < 2 * width;
}

/* Whether a line begins like Maze or Input, with a capital and two small letters. */
static bool is_capitalised(struct slice line) {
    return line.size > 2 && line.text[0] >= 'A' && line.text[0] <= 'Z' && line.text[1] >= 'a' &&
           line.text[2] >= 'a';
}

/* Whether a line that looks like a title is a row of keys after all, because it is as wide as the open ground
 * beside it. Other lines of that width, and shorter lines of keys, are in doubt. */
static bool continues_ground(struct reading *reading, const struct profile *profile, size_t index,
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
    for (size_t i = 0; i < line.size; i++)
        could_be_keys &= is_letter((uint8_t)line.text[i]) || is_among(line.text[i], " .#");
    const bool is_as_wide = width == profile->shape.width && !has_separator(line);
    if (is_as_wide && could_be_keys)
        return true;
    if (could_be_keys)
        doubt(reading, (struct place){index + 1, 1},
              "this line could be a title or a row of keys; remove it, or fill it out with dots");
    else if (is_as_wide && !is_capitalised(line))
        doubt(reading, (struct place){index + 1, 1},
              "this line could be a title or a row; remove it, or name its symbols with --walls, --open or "
              "--cost");
    return false;
}

/* Knowing what fills the file can only make a line more like a row, unless it is numbers or a bare #. */
static bool is_row_in_any_file(const struct profile *unbuilt, struct slice line) {
    uint64_t numbers[MOST_NUMBERS] = {0};
    return line.size > 1 && !parse_numbers(line, numbers) && is_row(unbuilt, line);
}

bool rows_find(struct reading *reading) {
    struct profile profile = {.options = reading->options,
                              .total = SIZE_MAX}; /* so that nothing fills it yet */
    if (is_row_in_any_file(&profile, text_line(reading, 0)) &&
        is_row_in_any_file(&profile, text_line(reading, line_count(reading) - 1)))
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
