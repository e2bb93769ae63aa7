/* The input as text, in three steps:
 *
 *     lines       valid UTF-8, packed as it streams past (text.c), or squeezed if it is numbers (numerals.c)
 *     the frame   the lines that are rows of the maze, without titles, sizes and coordinates (frame.c)
 *     characters  the frame's rows with a byte for each character (characters.c) */
#ifndef READ_TEXT_TEXT_H
#define READ_TEXT_TEXT_H

#include "read/reading.h"
#include "read/text/numerals.h"

/* Slices */

static inline struct slice slice_of(const char *text) {
    return (struct slice){text, strlen(text)};
}

/* The text without its first `size` bytes. */
static inline struct slice slice_after(struct slice text, size_t size) {
    assert(size <= text.size);
    return (struct slice){text.text + size, text.size - size};
}

static inline bool slices_equal(struct slice a, struct slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.text, b.text, a.size) == 0);
}

/* Takes the first character off a text that is not empty, and returns its bytes. */
static inline struct slice take_character_text(struct slice *text) {
    const char *first = text->text;
    take_character(text);
    return (struct slice){first, (size_t)(text->text - first)};
}

/* Unlike strchr, this is false for the 0 byte, and is inlined for the short sets that readers use. */
static inline bool is_among(char c, const char *set) {
    while (*set && *set != c)
        set++;
    return *set != '\0';
}

/* How many bytes at the start of the text are in the set, and how many are not. */
static inline size_t span_of(struct slice text, const char *set) {
    size_t size = 0;
    while (size < text.size && is_among(text.text[size], set))
        size++;
    return size;
}

static inline size_t span_until(struct slice text, const char *set) {
    size_t size = 0;
    while (size < text.size && !is_among(text.text[size], set))
        size++;
    return size;
}

static inline bool starts_with_digit(struct slice text) {
    return text.size && is_digit((uint8_t)text.text[0]);
}

static inline bool starts_with_letter(struct slice text) {
    return text.size && is_letter((uint8_t)text.text[0]);
}

/* A message quotes at most this many bytes of the input. */
enum { LONGEST_QUOTATION = 60 };

/* The precision with which to quote a text as %.*s. */
static inline int quoted_size(struct slice text) {
    return (int)MIN(text.size, LONGEST_QUOTATION);
}

/* Lines */

enum { LINE_BUFFERS = 4 };

struct lines {
    struct packed_rows store;
    struct row_cursor cursor;
    size_t ascii_from;  /* the lines from this index on are all ASCII */
    size_t longest;     /* of the lines as text */
    size_t text_bytes;  /* of them all */
    uint8_t *buffers;   /* room for LINE_BUFFERS unpacked lines, which text_line fills in turn */
    size_t last_buffer; /* the buffer that was filled last */
    size_t last_line;   /* the number, from 1, of the line in that buffer */
    size_t last_size;   /* of that line */

    /* The bytes of the packed lines. If some line is not packed, the text may hold any byte. */
    uint8_t alphabet[256 / 8];
    bool has_unpacked_line;

    struct numeral_patterns patterns; /* of the lines that are squeezed */
    LIST(uint8_t) squeezed;           /* room for one of those */
    bool was_squeezed;                /* the latest line was */
};

/* Reads the rest of the source into the reading's lines, and drops blank lines at the end. It fails if no
 * line is left, so the last line is never blank. With `holds_lines` the lines are stored unpacked, so that
 * what text_line returns stays valid. */
bool text_load(struct reading *reading, struct pool *pool, bool holds_lines);
/* Unpacks lines that were loaded without `holds_lines`. */
bool text_hold(struct reading *reading);
/* Replaces the lines with a selection of them. */
void text_replace(struct reading *reading, struct packed_rows some);
/* Writes the numbers of the line at `index` over the lines up to it, which can then not be read. They go at
 * the start of the store's memory, after the `before` numbers that are kept there. Later lines may move. */
bool text_overwrite(struct reading *reading, size_t index, size_t before, const double *numbers,
                    size_t count);

static inline size_t line_count(const struct reading *reading) {
    return reading->lines->store.rows;
}

/* A line as it is stored. If it is squeezed, its size is not that of its text, though it is not 0. */
static inline struct packed_row packed_line(const struct reading *reading, size_t index) {
    return row_cursor_read(&reading->lines->cursor, index);
}

/* A line without its line end and trailing blanks. ROW_SLACK readable bytes follow it. Unless the lines
 * are held, the text stays valid only while up to three other lines are asked for. */
struct slice text_line(const struct reading *reading, size_t index);

/* Returns some bytes, in no order, that include every byte of the line. A packed line has only a few
 * different bytes, so searching these is a quick way to rule the line out without unpacking it. */
static inline struct slice line_alphabet(const struct reading *reading, size_t index) {
    const struct packed_row row = packed_line(reading, index);
    return row.band->planes ? (struct slice){(const char *)row.band->codes, sizeof row.band->codes}
                            : text_line(reading, index);
}

/* Returns false only if no line has any of the bytes. */
bool text_may_hold(const struct reading *reading, const char *bytes);

/* The index of the first line that is not blank. */
size_t first_filled_line(const struct reading *reading);

/* 2^32 divided by the golden ratio. Multiplying by it scatters similar numbers (Fibonacci hashing). */
#define GOLDEN_HASH 0x9e3779b1U

/* The index of one of `samples` lines that are spread over `count`. The spacing is uneven on purpose,
 * because even steps might meet only the rows of walls, or only the rows of cells. */
static inline size_t sample_index(size_t sample, size_t samples, size_t count) {
    return sample * count / samples + ((uint32_t)(sample * GOLDEN_HASH) >> 16) % (count / samples);
}

/* Annotations, which are the lines around a maze that state its size or its ends */

enum { MOST_NUMBERS = 4 };

/* Parses a line that holds up to MOST_NUMBERS whole numbers and nothing else, such as "21x11" or "(1, 2)".
 * Returns how many it holds, or 0 for any other line. */
size_t parse_numbers(struct slice line, uint64_t numbers[MOST_NUMBERS]);
/* Whether the line has the name of an end and then a number, as in "start: 2,0". */
bool states_an_end(struct slice line);

/* The frame */

/* Sets the frame by telling rows from other lines. It fails if no line could be a row. */
bool frame_find(struct reading *reading);

/* Makes the lines from `first` up to `end` the rows, and notes any size or coordinates on the others. */
bool frame_set(struct reading *reading, size_t first, size_t end);

/* Fails if the file states some other size. The width and height may be stated in either order. */
bool frame_check_size(const struct reading *reading, int32_t width, int32_t height);

static inline struct slice frame_row(const struct reading *reading, size_t y) {
    assert(y < reading->frame.count);
    return text_line(reading, reading->frame.first + y);
}

static inline bool frame_row_is_blank(const struct reading *reading, size_t y) {
    assert(y < reading->frame.count);
    return packed_line(reading, reading->frame.first + y).size == 0;
}

bool frame_has_blank_row(const struct reading *reading);

/* Characters, for the dialects that are drawn in columns */

/* Room for one UTF-8 character and a 0 byte. */
enum { CHARACTER_BYTES = 5 };

/* The character for each code. The code of a space is always ' ', and if the rows are all ASCII, every
 * character is its own code. */
struct character_set {
    char characters[256][CHARACTER_BYTES];
    size_t indent;         /* how many blanks began every row, and have been taken off */
    struct place overflow; /* of the first character for which no code was left, or NOWHERE */
};

/* Sets the reading's characters from the frame's rows. It succeeds even if the codes run out, because a
 * table may have any number of different characters. */
bool characters_load(struct reading *reading);
/* The same, unless the rows are plainly numbers, whose characters a table does not need and could only get
 * by a copy. The reading is then left with no rows of characters. */
bool characters_load_unless_numbers(struct reading *reading);
/* Loads the characters if that was put off, and tells the sheet where in the file its corner is. It fails if
 * the codes ran out. */
bool characters_begin_sheet(struct reading *reading);

#endif
