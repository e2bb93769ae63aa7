#include "write/runs.h"

enum {
    SHORT_TEXT = 32,
    LONGEST_TEXT = 48,
    LONGEST_DRAWN = 8 * (2 * SYMBOL_BYTES + 64), /* eight cells, with separators and changes of ink */
    CELLS_PER_MISS = 64                          /* with more misses than this, shorter runs are quicker */
};

struct run_text {
    uint64_t symbols;
    uint32_t setting; /* all else that the text depends on; never 0 */
    uint16_t size, ink_after;
    char text[LONGEST_TEXT];
};

static size_t table_size(const struct runs *runs) {
    return (size_t)1 << (64 - runs->hash_shift);
}

bool runs_begin(struct runs *runs, struct drawing *drawing, uint64_t cells, cell_drawer *draw_cell,
                void *context) {
    enum { FEWEST_BITS = 6, MOST_BITS = 14, CELLS_PER_TEXT = 256 };
    unsigned bits = FEWEST_BITS;
    while (bits < MOST_BITS && cells / CELLS_PER_TEXT >> bits)
        bits++;
    *runs = (struct runs){drawing, draw_cell, context, .hash_shift = 64 - bits, .cells = 8};
    runs->patience = (int64_t)table_size(runs) * CELLS_PER_MISS;
    runs->texts = pool_zeroed(&drawing->writer->scratch, table_size(runs), sizeof *runs->texts);
    return runs->texts;
}

static void draw_cells(const struct runs *runs, size_t first, size_t count) {
    for (size_t x = first; x < first + count; x++)
        runs->draw_cell(runs->context, (int32_t)x);
}

static void learn(struct runs *runs, size_t first, size_t count, uint64_t symbols, uint32_t setting,
                  struct run_text *known) {
    struct out *out = &runs->drawing->writer->out;
    const char *text = out_reserve(out, LONGEST_DRAWN);
    draw_cells(runs, first, count);
    const size_t size = (size_t)(out->buffer + out->used - text);
    assert(size <= LONGEST_DRAWN);
    runs->patience -= CELLS_PER_MISS;
    if (size > LONGEST_TEXT)
        return;
    *known = (struct run_text){symbols, setting, (uint16_t)size, (uint16_t)runs->drawing->ink, {0}};
    memcpy(known->text, text, size);
}

/* Draws the runs from `x` on, each of `count` cells, that begin before `end`. */
SPECIALISED void draw_runs(struct runs *runs, struct run_row row, size_t x, size_t end, unsigned count,
                           bool has_color) {
    struct drawing *drawing = runs->drawing;
    struct out *out = &drawing->writer->out;
    struct run_text *const texts = runs->texts;
    const unsigned hash_shift = runs->hash_shift;
    const uint32_t kind = count << 8 | (uint32_t)(x == 0) << 12;
    /* Kept in locals, which a store of text cannot change. */
    size_t used = out->used;
    uint32_t ink = drawing->ink;
    for (; x < end; x += count) {
        const uint64_t symbols = load_word(row.symbols + x) & low_bits(8 * (size_t)count);
        const uint32_t setting =
            (uint32_t)(row.on_path[x / 8] >> x % 8 & low_bits(count)) | kind | (has_color ? ink << 16 : 0);
        struct run_text *known =
            &texts[(symbols * 0x9e3779b97f4a7c15U + setting * 0xc2b2ae3d27d4eb4fU) >> hash_shift];
        const bool is_special = row.is_special[x / 8] >> x % 8 & low_bits(count);
        if (RARELY(is_special || known->symbols != symbols || known->setting != setting ||
                   used > OUT_BYTES - LONGEST_TEXT)) {
            out->used = used;
            drawing->ink = (enum ink)ink;
            if (is_special)
                draw_cells(runs, x, count);
            else
                learn(runs, x, count, symbols, setting, known);
            used = out->used;
            ink = drawing->ink;
            continue;
        }
        const size_t size = known->size;
        ink = known->ink_after;
        memcpy(out->buffer + used, known->text, SHORT_TEXT);
        if (size > SHORT_TEXT)
            memcpy(out->buffer + used, known->text, LONGEST_TEXT);
        used += size;
    }
    out->used = used;
    drawing->ink = (enum ink)ink;
}

/* Without colour a run does not depend on the one before, so the processor can look up several at once. */
static void draw_any_runs(struct runs *runs, struct run_row row, size_t x, size_t end, unsigned count) {
    if (runs->drawing->writer->color)
        draw_runs(runs, row, x, end, count, true);
    else if (count == 8)
        draw_runs(runs, row, x & ~(size_t)7, end, 8, false);
    else
        draw_runs(runs, row, x, end, count, false);
}

void runs_draw(struct runs *runs, struct run_row row) {
    const size_t width = (size_t)row.width;
    const size_t whole = width - width % runs->cells;
    const size_t first_run = MIN(whole, runs->cells);
    draw_any_runs(runs, row, 0, first_run, runs->cells);
    draw_any_runs(runs, row, first_run, whole, runs->cells);
    draw_any_runs(runs, row, whole, width, (unsigned)(width - whole));
    end_row(runs->drawing);
    runs->patience += row.width;
    if (runs->patience < 0 && runs->cells > 1) {
        runs->cells /= 2;
        runs->patience = (int64_t)table_size(runs) * CELLS_PER_MISS;
    }
}
