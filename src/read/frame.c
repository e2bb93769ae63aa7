/* Tells the rows of a maze from the lines around them: titles, sizes and coordinates. It works inward from
 * each end and stops at the first line that could be a row, so that a row with a typo stays a row. */
#include "read/reading.h"

#include <inttypes.h>

enum { SAMPLE_LINES = 64, SAMPLE_CHARACTERS = 256, CHARACTER_CLASSES = 512, MOST_NUMBERS = 4 };

/* Rows are alike in this: their number of fields if they are lists of numbers, otherwise their width. */
struct outline {
    size_t fields, width;
};

/* What the lines are mostly like. Characters that share a class are counted together, which does no harm. */
struct profile {
    const maze_reader *options;
    size_t counts[CHARACTER_CLASSES], total, digits;
    struct outline outline;
};

static bool is_separator(uint32_t c) {
    return is_blank(c) || c == ',' || c == ';' || c == '"';
}

static struct outline outline_of(struct line line) {
    struct outline outline = {0, count_characters(line)};
    for (size_t i = 0; i < line.size; i++)
        outline.fields +=
            !is_separator((uint8_t)line.text[i]) && (i == 0 || is_separator((uint8_t)line.text[i - 1]));
    return outline;
}

static void count_sample(struct profile *profile, struct line line) {
    for (size_t i = 0; i < SAMPLE_CHARACTERS && line.size; i++) {
        const uint32_t c = take_character(&line);
        profile->counts[c % CHARACTER_CLASSES]++;
        profile->total += !is_separator(c);
        profile->digits += is_digit(c);
    }
}

static void take_profile(const struct reading *reading, struct profile *profile) {
    const size_t samples = MIN(reading->lines.count, SAMPLE_LINES);
    struct outline outlines[SAMPLE_LINES];
    for (size_t i = 0; i < samples; i++) {
        const struct line line = reading->lines.items[i * reading->lines.count / samples];
        outlines[i] = outline_of(line);
        count_sample(profile, line);
    }
    size_t most_alike[2] = {0, 0};
    for (size_t i = 0; i < samples; i++) {
        size_t alike[2] = {0, 0};
        for (size_t j = 0; j < samples && outlines[i].fields; j++) {
            alike[0] += outlines[j].fields == outlines[i].fields ? outlines[j].width : 0;
            alike[1] += outlines[j].width == outlines[i].width;
        }
        if (alike[0] > most_alike[0]) {
            most_alike[0] = alike[0];
            profile->outline.fields = outlines[i].fields;
        }
        if (alike[1] > most_alike[1] ||
            (alike[1] == most_alike[1] && outlines[i].width > profile->outline.width)) {
            most_alike[1] = alike[1];
            profile->outline.width = outlines[i].width;
        }
    }
}

enum kinship { NEUTRAL, OWN, FOREIGN };

static enum kinship take_kinship(const struct profile *profile, struct line *line) {
    enum { ONE_IN = 8, LEAST_TO_FILL = 4 };
    const char *first = line->text;
    const uint32_t c = take_character(line);
    if (is_separator(c) || is_digit(c))
        return NEUTRAL;
    const size_t count = profile->counts[c % CHARACTER_CLASSES];
    char symbol[5] = "";
    memcpy(symbol, first, (size_t)(line->text - first));
    if (c == '.' || c == '#')
        return OWN;
    if (symbol_usual_role(symbol) != ROLE_UNKNOWN || c == 'B')
        return NEUTRAL;
    const enum wallness wallness = symbol_wallness(symbol);
    if (symbol_is_given(profile->options, symbol) || (wallness >= STAR && !is_letter(c)))
        return OWN;
    const bool fills = count * ONE_IN >= profile->total && (count >= LEAST_TO_FILL || wallness != UNRANKED);
    return fills && c != '`' ? OWN : FOREIGN;
}

/* Whether a line has most of a table row's fields, as numbers or single characters, and little else. */
static bool fits_table(const struct profile *profile, struct line line) {
    size_t cells = 0;
    for (size_t i = 0; i < line.size; i++)
        cells += !is_separator((uint8_t)line.text[i]) &&
                 (i == 0 || is_separator((uint8_t)line.text[i - 1])) &&
                 (is_digit((uint8_t)line.text[i]) || i + 1 == line.size ||
                  is_separator((uint8_t)line.text[i + 1]));
    return profile->outline.fields >= 3 &&
           3 * cells >= 2 * MAX(profile->outline.fields, outline_of(line).fields);
}

static bool is_title(const struct profile *profile, struct line line) {
    enum { SHORTEST_WORD = 3, ENOUGH = 200 };
    const size_t width = count_characters(line);
    size_t kin[3] = {0};
    size_t letters = 0;
    bool has_word = false;
    bool word_is_foreign = false;
    for (size_t i = 0; i < ENOUGH && line.size; i++) {
        const bool letter = is_letter((uint8_t)line.text[0]);
        const enum kinship kinship = take_kinship(profile, &line);
        kin[kinship]++;
        letters = letter ? letters + 1 : 0;
        word_is_foreign = letter && (word_is_foreign || kinship == FOREIGN);
        has_word |= letters >= SHORTEST_WORD && word_is_foreign;
    }
    if (width == profile->outline.width)
        return has_word && kin[FOREIGN] > 2 * kin[OWN];
    return kin[FOREIGN] > kin[OWN] || (has_word && kin[FOREIGN] > 1);
}

/* How many whole numbers the line holds, if it holds a few and nothing else; otherwise 0. */
static size_t parse_numbers(struct line line, uint64_t numbers[MOST_NUMBERS]) {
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

static bool numbers_are_a_row(const struct profile *profile, struct line line, const uint64_t *numbers,
                              size_t count) {
    const struct outline outline = outline_of(line);
    if (line.text[0] == ',' || line.text[0] == ';') /* its first field is empty */
        return true;
    if (profile->outline.fields == 1)
        return outline.fields == 1 && outline.width == profile->outline.width;
    if (2 * profile->digits < profile->total)
        return outline.width == profile->outline.width && count == 1;
    /* Three or four bits are a row cut short, not coordinates. */
    bool all_bits = count > 2;
    for (size_t i = 0; i < count; i++)
        all_bits &= numbers[i] <= 1;
    return all_bits || outline.fields == profile->outline.fields;
}

struct numbers_seen {
    size_t lines, first_line, second_line, count;
    uint64_t first[MOST_NUMBERS];
};

static struct numbers_seen numbers_among(const struct reading *reading, size_t first, size_t end) {
    struct numbers_seen seen = {0};
    for (size_t index = first; index < end; index++) {
        uint64_t numbers[MOST_NUMBERS] = {0};
        const size_t count = parse_numbers(reading->lines.items[index], numbers);
        if (count == 0)
            continue;
        if (++seen.lines == 1) {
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

bool frame_set(struct reading *reading, size_t first, size_t end) {
    const struct numbers_seen before = numbers_among(reading, 0, first);
    const struct numbers_seen after = numbers_among(reading, end, reading->lines.count);
    struct frame *frame = &reading->frame;
    *frame = (struct frame){.first = first, .count = end - first};
    /* Coordinates come two to a maze, so two lines of numbers state no size. */
    if (before.lines && before.count <= 2 && (before.lines != 2 || before.count == 1)) {
        frame->size_count = before.count;
        frame->size_line = before.first_line;
        memcpy(frame->sizes, before.first, sizeof frame->sizes);
    }
    frame->coordinates_line = frame->size_count ? before.second_line : before.first_line;
    if (!frame->coordinates_line && after.count > 1)
        frame->coordinates_line = after.first_line;
    return frame->count == reading->lines.count ||
           explain(reading, "rows: lines %zu to %zu; the others cannot be rows", first + 1, end);
}

static bool is_row(const struct profile *profile, struct line line) {
    uint64_t numbers[MOST_NUMBERS] = {0};
    const size_t count = parse_numbers(line, numbers);
    if (take_word(&(struct line){line.text, line.size}, "sep=")) /* a spreadsheet's note of its separator */
        return false;
    return count ? numbers_are_a_row(profile, line, numbers, count)
                 : outline_of(line).fields && (fits_table(profile, line) || !is_title(profile, line));
}

bool frame_find(struct reading *reading) {
    struct profile profile = {.options = reading->options};
    take_profile(reading, &profile);
    size_t first = 0;
    size_t end = reading->lines.count;
    while (first < end && !is_row(&profile, reading->lines.items[first]))
        first++;
    if (first == end)
        return FAIL_AT(reading->error, NOWHERE, "no line of this file looks like a row of a maze");
    while (!is_row(&profile, reading->lines.items[end - 1]))
        end--;
    /* A lone number is no coordinate: after a maze of digits it is a row cut short. */
    const struct numbers_seen after = numbers_among(reading, end, reading->lines.count);
    return frame_set(reading, first,
                     after.count == 1 && 2 * profile.digits >= profile.total ? after.first_line : end);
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
