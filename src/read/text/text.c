/* Splits the source into lines, checks that they are UTF-8 text, and packs them as they stream past. */
#include "read/text/text.h"
#include "base/kernels/kernels.h"

#include <inttypes.h>

static bool refuse_size(const struct reading *reading, size_t line, const char *what, uint64_t limit,
                        const char *unit) {
    message_set(reading->error, MAZE_OVER_LIMIT, (struct place){line, 0},
                "%s is over the limit of %" PRIu64 " %s", what, limit, unit);
    return false;
}

static bool refuse_binary(const struct reading *reading) {
    return FAIL_AT(reading->error, NOWHERE, "this is a binary file or UTF-16, not UTF-8 text");
}

/* Makes the source hold a whole line, and stores its size with the LF. The limit is checked after each
 * read, so that an endless line is refused early. */
static bool want_line(struct reading *reading, size_t *size) {
    struct source *source = &reading->source;
    for (size_t checked = 0;;) {
        const char *end = memchr(source_bytes(source) + checked, '\n', source_size(source) - checked);
        *size = end ? (size_t)(end - source_bytes(source)) + 1 : source_size(source);
        if (*size - (end != NULL) > MOST_LINE_BYTES)
            return refuse_size(reading, line_count(reading) + 1, "this line", MOST_LINE_BYTES, "bytes");
        if (end || source->ended)
            return true;
        if (memchr(source_bytes(source) + checked, '\0', *size - checked))
            return refuse_binary(reading);
        checked = *size;
        if (!source_want(source, checked + 1))
            return false;
    }
}

/* The size of the line end at `at`. Converting LF to CR LF twice leaves CR CR LF, which counts as one. */
static size_t line_end_size(const char *at, const char *end) {
    size_t returns = 0;
    while (returns < 2 && at + returns < end && at[returns] == '\r')
        returns++;
    if (at + returns < end && at[returns] == '\n')
        return returns + 1;
    return at < end ? 1 : 0;
}

/* A line of the source that is being tidied in place. Bytes are read at `from` and written at `to`. */
struct tidying {
    char *first, *from, *to;
    const char *end;
};

/* Checks and copies the rest of the line. A no-break space becomes a space, and the selector that asks for
 * an emoji's coloured form is dropped, since the author can see neither. */
static bool tidy_line(const struct reading *reading, struct tidying *line) {
    enum { NO_BREAK_SPACE = 0xa0, EMOJI_SELECTOR = 0xfe0f };
    while (line->from < line->end && *line->from != '\n' && *line->from != '\r') {
        uint32_t code = 0;
        const size_t size = utf8_decode(line->from, (size_t)(line->end - line->from), &code);
        if (size == 0 || (is_control(code) && code != '\t')) {
            const struct place place = {
                line_count(reading) + 1,
                count_characters((struct slice){line->first, (size_t)(line->to - line->first)}) + 1};
            if (memchr(source_bytes(&reading->source), '\0', source_size(&reading->source)))
                return refuse_binary(reading);
            if (size == 0)
                return FAIL_AT(reading->error, place,
                               "byte 0x%02" PRIX32 " is not UTF-8; save the file as UTF-8", code);
            return FAIL_AT(reading->error, place, "control character U+%04" PRIX32 " in the text", code);
        }
        if (code == NO_BREAK_SPACE)
            *line->to++ = ' ';
        for (size_t i = 0; code != NO_BREAK_SPACE && code != EMOJI_SELECTOR && i < size; i++)
            *line->to++ = line->from[i];
        line->from += size;
    }
    return true;
}

/* Lines that are held must stay as text. So must a huge one, since expanding it takes as much memory again.
 */
static bool store_line(struct reading *reading, struct slice line) {
    enum { LONGEST_SQUEEZED = 1 << 22 };
    struct lines *lines = reading->lines;
    size_t size = 0;
    if (!lines->store.is_unpacked && line.size <= LONGEST_SQUEEZED &&
        (lines->was_squeezed || numerals_look_wide(line))) {
        if (!LIST_RESERVE(&reading->scratch, &lines->squeezed, line.size + ROW_SLACK))
            return false;
        size = numerals_squeeze(&lines->patterns, line, lines->squeezed.items);
    }
    lines->was_squeezed = size > 0;
    lines->longest = MAX(lines->longest, line.size);
    if (size ? !packed_rows_add_unpacked(&lines->store, lines->squeezed.items, size)
             : !packed_rows_add(&lines->store, (const uint8_t *)line.text, line.size))
        return false;
    const struct band *band = &lines->store.bands.items[lines->store.bands.count - 1];
    lines->has_unpacked_line |= line.size && !band->planes;
    for (size_t i = 0; i < COUNT_OF(band->codes); i++)
        set_bit(lines->alphabet, band->codes[i]);
    return true;
}

/* Takes the first line of the source's next `size` bytes, which hold several if lines end in CR alone. */
static bool take_line(struct reading *reading, size_t size) {
    struct source *source = &reading->source;
    char *const first = source_bytes(source);
    char *const printable = first + machine_kernels()->span_printable((const uint8_t *)first, size);
    struct tidying line = {first, printable, printable, first + size};
    char *last = first + size;
    while (last > printable && (last[-1] == '\n' || last[-1] == '\r'))
        last--;
    /* Most lines that go beyond ASCII need no tidying, and a kernel can tell that at once. */
    if (printable < last && last < line.end && *printable != '\r' &&
        machine_kernels()->is_ordinary((const uint8_t *)printable, (size_t)(last - printable)))
        line.from = line.to = last;
    if (!tidy_line(reading, &line))
        return false;
    source->taken += (size_t)(line.from - first) + line_end_size(line.from, line.end);
    while (line.to > first && is_blank((uint8_t)line.to[-1]))
        line.to--;
    if (printable < line.to && first_beyond_ascii((struct slice){printable, (size_t)(line.to - printable)}))
        reading->lines->ascii_from = line_count(reading) + 1;
    return store_line(reading, (struct slice){first, (size_t)(line.to - first)});
}

/* Takes the following lines for as long as each is as long as the last line, and holds only bytes that occur
 * in that line. If the last line was ASCII then such a line is valid too, so it needs only to be packed. */
static bool take_like_lines(struct reading *reading) {
    struct source *source = &reading->source;
    struct packed_rows *store = &reading->lines->store;
    if (store->bands.count == 0)
        return true;
    const struct band band = store->bands.items[store->bands.count - 1];
    bool is_alike = band.planes && reading->lines->ascii_from < store->rows;
    while (is_alike && source_size(source) >= band.size + sizeof "\r") {
        const uint8_t *line = (const uint8_t *)source_bytes(source);
        const size_t end = band.size + (line[band.size] == '\r');
        if (line[end] != '\n' || is_blank(line[band.size - 1]))
            break;
        if (!packed_rows_add_alike(store, line, &is_alike))
            return false;
        source->taken += is_alike ? end + 1 : 0;
    }
    return true;
}

static bool take_lines(struct reading *reading) {
    enum { MOST_BYTES_A_CELL = 64, BYTES_AROUND_CELLS = 1 << 20 };
    struct source *source = &reading->source;
    const uint64_t most_bytes =
        MIN(MIN(reading->options->max_cells, MOST_TEXT_BYTES) * MOST_BYTES_A_CELL + BYTES_AROUND_CELLS,
            MOST_TEXT_BYTES);
    for (uint64_t bytes = 0;;) {
        size_t size = 0;
        if (!want_line(reading, &size))
            return false;
        reading->lines->text_bytes = (size_t)bytes;
        if (size == 0)
            return true;
        const size_t before = source->taken;
        while (source->taken < before + size)
            if (!take_line(reading, before + size - source->taken))
                return false;
        if (!take_like_lines(reading))
            return false;
        bytes += source->taken - before;
        if (line_count(reading) > MOST_LINES)
            return refuse_size(reading, 0, "the text", MOST_LINES, "lines");
        if (bytes > most_bytes)
            return refuse_size(reading, 0, "the text", most_bytes, "bytes");
    }
}

bool text_load(struct reading *reading, struct pool *pool, bool holds_lines) {
    struct source *source = &reading->source;
    if (source_begins(source, "\xff\xfe") || source_begins(source, "\xfe\xff"))
        return FAIL_AT(reading->error, NOWHERE, "this file is UTF-16; save it as UTF-8");
    struct lines *lines = reading->lines = pool_zeroed(&reading->scratch, 1, sizeof *lines);
    if (!lines)
        return false;
    lines->store = (struct packed_rows){pool, .is_unpacked = holds_lines};
    lines->cursor.store = &lines->store;
    if (!take_lines(reading))
        return false;
    size_t count = line_count(reading);
    while (count && packed_line(reading, count - 1).size == 0)
        count--;
    packed_rows_truncate(&lines->store, count);
    lines->cursor.band = 0;
    if (count == 0)
        return FAIL_AT(reading->error, NOWHERE, "the file is empty");
    lines->buffers = pool_alloc(&reading->scratch, LINE_BUFFERS, lines->longest + ROW_SLACK);
    return lines->buffers != NULL;
}

void text_replace(struct reading *reading, struct packed_rows some) {
    struct lines *lines = reading->lines;
    assert(some.rows > 0 && some.longest <= lines->longest);
    lines->ascii_from = lines->ascii_from ? some.rows : 0;
    packed_rows_release(&lines->store);
    lines->store = some;
    lines->cursor.band = lines->last_line = 0;
}

bool text_overwrite(struct reading *reading, size_t index, size_t before, const double *numbers,
                    size_t count) {
    struct packed_rows *store = &reading->lines->store;
    const struct packed_row row = packed_line(reading, index);
    const size_t room = (size_t)(row.at - store->bytes.items) + row_bytes_of(row.band);
    if (before + count > room / sizeof *numbers) {
        /* The later lines probably have as many numbers each, so room is made for them all, or for as many as
         * the text could hold. The margin keeps the moves few if that forecast is too low. */
        const size_t rows = MIN(store->rows - index, reading->lines->text_bytes / (count + 1) + 1);
        const size_t margin = store->bytes.count / sizeof *numbers / 64;
        if ((uint64_t)before + margin + (uint64_t)rows * count > PTRDIFF_MAX / sizeof *numbers)
            return FAIL(reading->error, MAZE_NO_MEMORY, "out of memory");
        if (!packed_rows_prepare_overwrite(store, index, rows, (before + margin + count) * sizeof *numbers,
                                           count * sizeof *numbers, 0))
            return false;
    }
    memcpy(store->bytes.items + before * sizeof *numbers, numbers, count * sizeof *numbers);
    return true;
}

bool text_hold(struct reading *reading) {
    struct packed_rows held = {reading->lines->store.pool, .is_unpacked = true};
    for (size_t i = 0; i < line_count(reading); i++) {
        const struct slice line = text_line(reading, i);
        if (!packed_rows_add(&held, (const uint8_t *)line.text, line.size))
            return false;
    }
    text_replace(reading, held);
    return true;
}

struct slice text_line(const struct reading *reading, size_t index) {
    struct lines *lines = reading->lines;
    const struct packed_row row = packed_line(reading, index);
    if (row.band->planes == 0 && (row.size == 0 || row.at[0] != SQUEEZED_MARK))
        return (struct slice){(const char *)row.at, row.size};
    /* The line is unpacked again even if an older buffer holds it, since that buffer may be the next
     * to be overwritten. */
    const bool is_last = lines->last_line == index + 1;
    lines->last_buffer = (lines->last_buffer + !is_last) % LINE_BUFFERS;
    lines->last_line = index + 1;
    uint8_t *buffer = lines->buffers + lines->last_buffer * (lines->longest + ROW_SLACK);
    if (!is_last && row.band->planes) {
        row_unpack(row, buffer);
        lines->last_size = row.size;
    } else if (!is_last) {
        lines->last_size = numerals_expand(&lines->patterns, row.at, row.size, buffer);
    }
    return (struct slice){(const char *)buffer, lines->last_size};
}

bool text_may_hold(const struct reading *reading, const char *bytes) {
    while (*bytes && !bit_at(reading->lines->alphabet, (uint8_t)*bytes))
        bytes++;
    return *bytes || reading->lines->has_unpacked_line;
}

size_t first_filled_line(const struct reading *reading) {
    /* The scan needs no bound, because the last line is not blank. */
    size_t first = 0;
    while (packed_line(reading, first).size == 0)
        first++;
    return first;
}
