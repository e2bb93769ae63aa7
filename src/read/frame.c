/* Tells the rows of a maze from the lines around them: titles, sizes and coordinates. It works inward from
 * each end and stops at the first line that could be a row, so that a row with a typo stays a row. */
#include "read/remarks.h"

enum { SAMPLE_LINES = 64, SAMPLE_CHARACTERS = 256, CHARACTER_CLASSES = 512, LONGEST_REMARK = 200 };

/* Rows are alike in this: their number of fields if they are lists of numbers, otherwise their width. */
struct outline {
    size_t fields, width;
    size_t commas; /* and semicolons and tabs */
};

/* What the lines are mostly like. Characters that share a class are counted together, which does no harm. */
struct profile {
    const maze_reader *options;
    size_t counts[CHARACTER_CLASSES], total, digits;
    struct outline outline;
};

static struct outline outline_of(struct line line) {
    struct outline outline = {0, count_characters(line), 0};
    for (size_t i = 0; i < line.size; i++) {
        outline.commas += line.text[i] == ',' || line.text[i] == ';' || line.text[i] == '\t';
        outline.fields +=
            !is_separator((uint8_t)line.text[i]) && (i == 0 || is_separator((uint8_t)line.text[i - 1]));
    }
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
            profile->outline.commas = outlines[i].commas;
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

static bool is_made_of(struct line line, const char *characters) {
    while (line.size && strchr(characters, line.text[0]))
        take_character(&line);
    return line.size == 0;
}

static bool numbers_are_a_row(const struct profile *profile, struct line line, const uint64_t *numbers,
                              size_t count) {
    const struct outline outline = outline_of(line);
    if (line.text[0] == ',' || line.text[0] == ';') /* its first field is empty */
        return true;
    /* A spreadsheet pads every line with empty fields, even a size. */
    const bool is_padded_size =
        count == 2 && MIN(numbers[0], numbers[1]) > 1 && is_separator((uint8_t)line.text[line.size - 1]);
    if (outline.commas > 1 && outline.commas == profile->outline.commas)
        return !is_padded_size;
    if (outline.width == profile->outline.width && outline.width > 3 &&
        (is_made_of(line, "0 ") || is_made_of(line, "1 ")))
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

static bool is_row(const struct profile *profile, struct line line) {
    uint64_t numbers[MOST_NUMBERS] = {0};
    const size_t count = parse_numbers(line, numbers);
    if (take_word(&(struct line){line.text, line.size}, "sep=")) /* a spreadsheet's note of its separator */
        return false;
    if (line.size <= LONGEST_REMARK && states_an_end(line))
        return false;
    if (take_word(&(struct line){line.text, line.size}, "\" \"")) /* a cell that is said to be blank */
        return true;
    return count ? numbers_are_a_row(profile, line, numbers, count)
                 : outline_of(line).fields && (fits_table(profile, line) || !is_title(profile, line));
}

/* A title's underline, or the bare # of a block of comments. */
static bool decorates_title(const struct reading *reading, const struct profile *profile, size_t index) {
    const struct line *line = &reading->lines.items[index];
    const bool is_last = index + 1 == reading->lines.count;
    if (line_is(*line, "#") && profile->outline.width > 2)
        return (index && line[-1].size && line[-1].text[0] == '#') ||
               (!is_last && line[1].size && line[1].text[0] == '#' && !is_row(profile, line[1]));
    return index && line[-1].size && !is_last && (is_made_of(*line, "=") || is_made_of(*line, "-")) &&
           (line[1].size == 0 || line->size != profile->outline.width);
}

bool frame_find(struct reading *reading) {
    struct profile profile = {.options = reading->options};
    take_profile(reading, &profile);
    size_t first = 0;
    size_t end = reading->lines.count;
    while (first < end &&
           (!is_row(&profile, reading->lines.items[first]) || decorates_title(reading, &profile, first)))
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
