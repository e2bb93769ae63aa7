/* The maze format: the maze in its own symbols with the path drawn in, such that it reads back as the same
 * maze. glyphs.h says what each cell shows. This file lays the cells out as the maze's file did: in plain
 * rows, between ruled lines, or as hex digits. */
#include "base/kernels/kernels.h"
#include "write/text/glyphs.h"
#include "write/text/text.h"

/* ---- A cache of drawn text ----
 *
 * The rows of a drawing are made of the same few groups of cells, over and over. So each group is drawn a
 * cell at a time only once, and its text is copied from then on. */

/* Draws the cell in column x of the current row. */
typedef void cell_drawer(void *context, int32_t x);

struct text_cache {
    struct drawing *drawing;
    cell_drawer *draw_cell;
    void *context;
    struct cached_text *texts; /* a hash table in which a new text replaces an old */
    unsigned hash_shift;       /* a 64-bit hash shifted right by this is an index into the table */
    unsigned cells;      /* cells in a group: 8, or fewer if there prove to be too many different groups */
    int64_t miss_budget; /* falls with each miss and rises with each row; below 0, groups are halved */
};

/* A row to be drawn. Unless a cell has a bit in `is_special`, its text must depend only on its symbol, its
 * bit in `on_path`, and whether it is first in the row. Eight bytes are read past the last symbol. */
struct symbol_row {
    const uint8_t *symbols, *on_path, *is_special;
    int32_t width;
};

enum {
    SHORT_TEXT = 32,   /* most texts fit in one copy of this many bytes */
    LONGEST_TEXT = 48, /* a longer text is not cached; this makes an entry 64 bytes */
    LONGEST_DRAWN = 8 * (2 * SYMBOL_BYTES + 64), /* eight cells, with separators and changes of style */
    CELLS_PER_MISS = 64                          /* if misses are more frequent, smaller groups are quicker */
};

struct cached_text {
    uint64_t symbols;
    uint32_t state; /* everything else that the text depends on; never 0 */
    uint16_t size, style_after;
    char text[LONGEST_TEXT];
};

static size_t table_size(const struct text_cache *cache) {
    return (size_t)1 << (64 - cache->hash_shift);
}

/* `cells` is how many cells will be drawn in all, and decides the size of the table. Returns false when
 * memory runs out. */
static bool cache_begin(struct text_cache *cache, struct drawing *drawing, uint64_t cells,
                        cell_drawer *draw_cell, void *context) {
    enum { FEWEST_BITS = 6, MOST_BITS = 14, CELLS_PER_TEXT = 256 };
    unsigned bits = FEWEST_BITS;
    while (bits < MOST_BITS && cells / CELLS_PER_TEXT >> bits)
        bits++;
    *cache = (struct text_cache){drawing, draw_cell, context, .hash_shift = 64 - bits, .cells = 8};
    cache->miss_budget = (int64_t)table_size(cache) * CELLS_PER_MISS;
    cache->texts = pool_zeroed(&drawing->writer->scratch, table_size(cache), sizeof *cache->texts);
    return cache->texts;
}

static void draw_cells(const struct text_cache *cache, size_t first, size_t count) {
    for (size_t x = first; x < first + count; x++)
        cache->draw_cell(cache->context, (int32_t)x);
}

static void draw_and_cache(struct text_cache *cache, size_t first, size_t count, uint64_t symbols,
                           uint32_t state, struct cached_text *known) {
    struct out *out = &cache->drawing->writer->out;
    const char *text = out_reserve(out, LONGEST_DRAWN);
    draw_cells(cache, first, count);
    const size_t size = (size_t)(out->buffer + out->used - text);
    assert(size <= LONGEST_DRAWN);
    cache->miss_budget -= CELLS_PER_MISS;
    if (size > LONGEST_TEXT)
        return;
    *known = (struct cached_text){symbols, state, (uint16_t)size, (uint16_t)cache->drawing->style, {0}};
    memcpy(known->text, text, size);
}

/* Draws the groups of `count` cells that begin from `x` on and before `end`. */
SPECIALISED void draw_groups(struct text_cache *cache, struct symbol_row row, size_t x, size_t end,
                             unsigned count, bool has_color) {
    struct drawing *drawing = cache->drawing;
    struct out *out = &drawing->writer->out;
    struct cached_text *const texts = cache->texts;
    const unsigned hash_shift = cache->hash_shift;
    const uint32_t kind = count << 8 | (uint32_t)(x == 0) << 12;
    /* These are copied to locals, because the compiler must assume that storing text could
     * change anything else. */
    size_t used = out->used;
    uint32_t style = drawing->style;
    for (; x < end; x += count) {
        const uint64_t symbols = load_word(row.symbols + x) & low_bits(8 * (size_t)count);
        const uint32_t state =
            (uint32_t)(row.on_path[x / 8] >> x % 8 & low_bits(count)) | kind | (has_color ? style << 16 : 0);
        struct cached_text *known =
            &texts[(symbols * HASH_MULTIPLIER + state * 0xc2b2ae3d27d4eb4fU) >> hash_shift];
        const bool is_special = row.is_special[x / 8] >> x % 8 & low_bits(count);
        if (RARELY(is_special || known->symbols != symbols || known->state != state ||
                   used > OUT_BYTES - LONGEST_TEXT)) {
            out->used = used;
            drawing->style = (enum text_style)style;
            if (is_special)
                draw_cells(cache, x, count);
            else
                draw_and_cache(cache, x, count, symbols, state, known);
            used = out->used;
            style = drawing->style;
            continue;
        }
        const size_t size = known->size;
        style = known->style_after;
        memcpy(out->buffer + used, known->text, SHORT_TEXT);
        if (size > SHORT_TEXT)
            memcpy(out->buffer + used, known->text, LONGEST_TEXT);
        used += size;
    }
    out->used = used;
    drawing->style = (enum text_style)style;
}

/* Calls a copy of draw_groups that is compiled for the case at hand. Without colour, a group's text does not
 * depend on the group before, so the processor can look up several at once. */
static void draw_any_groups(struct text_cache *cache, struct symbol_row row, size_t x, size_t end,
                            unsigned count) {
    if (cache->drawing->writer->color)
        draw_groups(cache, row, x, end, count, true);
    else if (count == 8)
        draw_groups(cache, row, x & ~(size_t)7, end, 8, false);
    else
        draw_groups(cache, row, x, end, count, false);
}

static void draw_cached_row(struct text_cache *cache, struct symbol_row row) {
    const size_t width = (size_t)row.width;
    const size_t whole = width - width % cache->cells;
    const size_t first_group = MIN(whole, cache->cells);
    draw_any_groups(cache, row, 0, first_group, cache->cells);
    draw_any_groups(cache, row, first_group, whole, cache->cells);
    draw_any_groups(cache, row, whole, width, (unsigned)(width - whole));
    end_row(cache->drawing);
    cache->miss_budget += row.width;
    if (cache->miss_budget < 0 && cache->cells > 1) {
        cache->cells /= 2;
        cache->miss_budget = (int64_t)table_size(cache) * CELLS_PER_MISS;
    }
}

/* ---- Cells in plain rows: tiles, wide tiles or a table ---- */

/* The rows must be drawn from the top down, because the sheet's outliers are taken in order. */
struct row_drawing {
    struct drawing *drawing;
    uint8_t *row;        /* a byte for each cell of the current row */
    uint8_t *open;       /* room for a bit for each cell of a row */
    uint8_t *is_special; /* a row of bits that are all set or all clear, as are_all_special says */
    size_t next_outlier;
    int32_t y; /* the current row, whose symbols are in `symbols` */
    const uint8_t *symbols;
    struct text_cache cache;
};

/* Fills rows->row from the grid's bitmap, with the given bytes for wall, floor and path. This is for a plain
 * sheet, which stores no symbol for each cell. */
static void spell_row(struct row_drawing *rows, int32_t y, uint8_t wall, uint8_t floor, uint8_t path) {
    const maze *m = rows->drawing->maze;
    const size_t first = grid_row(&m->drawn, y) / 8;
    const size_t blocks = (size_t)m->drawn.width / 32 + 1;
    const uint8_t *open = m->drawn.bits + first;
    /* In a maze that was read from text, the margin is drawn as floor, as its author wrote it. */
    if (m->margin && !m->is_picture) {
        for (size_t i = 0; i < 4 * blocks; i++)
            rows->open[i] = open[i] | m->margin[first + i];
        open = rows->open;
    }
    machine_kernels()->spell(open, rows->drawing->on_path + first, blocks,
                             (const uint8_t[]){wall, floor, wall, path}, rows->row);
}

static bool has_outlier(const struct row_drawing *rows, int32_t y) {
    const struct sheet *sheet = rows->drawing->sheet;
    return rows->next_outlier < sheet->outliers.count && sheet->outliers.items[rows->next_outlier].y == y;
}

/* Returns the symbol of each cell of a row. A plain sheet stores only its outliers, the few cells that are
 * neither plain wall nor plain floor, so its rows are rebuilt. */
static const uint8_t *load_symbols(struct row_drawing *rows, int32_t y) {
    const struct sheet *sheet = rows->drawing->sheet;
    if (sheet->cells)
        return sheet_row(sheet, y);
    spell_row(rows, y, (uint8_t)sheet->wall, (uint8_t)sheet->floor, (uint8_t)sheet->floor);
    for (; has_outlier(rows, y); rows->next_outlier++) {
        const struct outlier *outlier = &sheet->outliers.items[rows->next_outlier];
        assert(outlier->x < sheet->width);
        rows->row[outlier->x] = outlier->symbol;
    }
    return rows->row;
}

static bool is_end_style(enum text_style style) {
    return style == START_STYLE || style == GOAL_STYLE;
}

/* Draws a cell that is two columns wide. An emoji fills both columns, the mark of an end is followed by a
 * space, and any other glyph is doubled. */
static void draw_wide(struct drawing *drawing, struct glyph glyph) {
    draw_glyph(drawing, glyph);
    if (!is_emoji(glyph.text, strlen(glyph.text)))
        draw_glyph(drawing, (struct glyph){is_end_style(glyph.style) ? " " : glyph.text, glyph.style});
}

/* Draws a field of a table. A cost keeps its value, and gains a star if it is on the path. */
static void draw_field(struct drawing *drawing, struct glyph glyph, uint8_t index, int32_t x, int32_t y) {
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *symbol = &sheet->symbols.items[index];
    const struct grid *grid = &drawing->maze->drawn;
    const bool is_mark = drawing->marks_ends && is_end_style(glyph.style);
    /* Where spaces are both the separator and the floor, a star would push the row out of line. */
    const bool is_spaced_out = sheet->separator[0] == ' ' && sheet->symbols.items[SPACE_SYMBOL].count > 0;
    const bool is_cost = !is_mark && !is_spaced_out && !symbol_is_kept(symbol) && grid->prices &&
                         symbol->role == ROLE_FLOOR &&
                         (symbol->is_any_number || strspn(symbol->text, "0123456789") > 0);
    if (x > 0)
        draw_glyph(drawing, (struct glyph){sheet->separator, PLAIN_STYLE});
    if (!is_cost) {
        draw_glyph(drawing, glyph);
        return;
    }
    use_style(drawing, glyph.style);
    if (symbol->is_any_number)
        out_trimmed_number(&drawing->writer->out, grid_price(grid, grid_row(grid, y) + (node_id)x));
    else
        out_text(&drawing->writer->out, symbol->text);
    if (glyph.style != PLAIN_STYLE && glyph.style < FIRST_SCENE_STYLE)
        out_char(&drawing->writer->out, '*');
}

static void draw_cell(void *context, int32_t x) {
    const struct row_drawing *rows = context;
    struct drawing *drawing = rows->drawing;
    const uint8_t symbol = rows->symbols[x];
    const struct glyph glyph =
        glyph_at(drawing, grid_row(&drawing->maze->drawn, rows->y) + (node_id)x, symbol);
    if (drawing->sheet->layout == TILED)
        draw_glyph(drawing, glyph);
    else if (drawing->sheet->layout == WIDE)
        draw_wide(drawing, glyph);
    else
        draw_field(drawing, glyph, symbol, x, rows->y);
}

static bool are_all_special(const struct drawing *drawing) {
    return drawing->shows_explored || drawing->sheet->has_numbers;
}

static void draw_row(struct row_drawing *rows, int32_t y) {
    const struct drawing *drawing = rows->drawing;
    const size_t first = grid_row(&drawing->maze->drawn, y) / 8;
    const bool are_some_special = bit_at(drawing->has_special, (size_t)y) && !are_all_special(drawing);
    rows->y = y;
    rows->symbols = load_symbols(rows, y);
    draw_cached_row(&rows->cache,
                    (struct symbol_row){rows->symbols, drawing->on_path + first,
                                        are_some_special ? drawing->is_special + first : rows->is_special,
                                        drawing->sheet->width});
}

/* Whether each cell is one byte that stands for wall, floor or path, apart from the ends and the outliers. */
static bool has_simple_rows(const struct drawing *drawing) {
    const struct sheet *sheet = drawing->sheet;
    return !sheet->cells && sheet->layout == TILED && !drawing->writer->color && sheet->wall >= 0 &&
           !sheet->symbols.items[sheet->wall].text[1] && !sheet->symbols.items[sheet->floor].text[1] &&
           !drawing->path_text[1];
}

/* Writes what draw_row would, but many cells at a time. */
static void draw_simple_row(struct row_drawing *rows, int32_t y) {
    const struct drawing *drawing = rows->drawing;
    const struct sheet *sheet = drawing->sheet;
    assert(sheet->wall >= 0 && sheet->floor >= 0);
    const struct symbol *symbols = sheet->symbols.items;
    spell_row(rows, y, (uint8_t)symbols[sheet->wall].text[0], (uint8_t)symbols[sheet->floor].text[0],
              (uint8_t)drawing->path_text[0]);
    rows->row[sheet->width] = '\n';
    out_bytes(&drawing->writer->out, rows->row, (size_t)sheet->width + 1);
}

/* Returns false when memory runs out. */
static bool draw_rows(struct drawing *drawing) {
    maze_writer *writer = drawing->writer;
    const struct sheet *sheet = drawing->sheet;
    struct row_drawing rows = {.drawing = drawing};
    rows.row = pool_zeroed(&writer->scratch, (size_t)sheet->width + ROW_SLACK, 1);
    rows.open = pool_alloc(&writer->scratch, (size_t)sheet->width / 8 + 4, 1);
    const bool is_simple = has_simple_rows(drawing);
    rows.is_special = pool_alloc(&writer->scratch, plane_bytes((size_t)sheet->width), 1);
    if (!rows.row || !rows.open || !rows.is_special ||
        !cache_begin(&rows.cache, drawing, is_simple ? 0 : drawing->maze->drawn.nodes, draw_cell, &rows))
        return false;
    memset(rows.is_special, are_all_special(drawing) ? 0xff : 0, plane_bytes((size_t)sheet->width));
    for (int32_t y = 0; y < sheet->height && !writer->out.failed; y++) {
        separate_floors(writer, drawing->maze, y);
        if (is_simple && !bit_at(drawing->has_special, (size_t)y) && !has_outlier(&rows, y))
            draw_simple_row(&rows, y);
        else
            draw_row(&rows, y);
    }
    return true;
}

/* ---- Cells between ruled lines ----
 *
 * The file's own characters are copied, except where a table of edits says to replace one. */

/* What is done to a character of the file. The values with the high bit set are the ones whose text
 * cannot be cached. */
enum edit { KEEP, SHOW_PATH, ERASE, SHOW_CELL };

struct ruled_drawing {
    struct drawing *drawing;
    uint8_t *edits[2]; /* the low and the high bit of an enum edit for each character, row by row */
    size_t row_bytes;  /* the size of one row of edits */
    int32_t y;         /* the current row, whose characters are in `row` */
    uint8_t *row;
    uint8_t *is_shown; /* a bit for each cell whose glyph has a place already */
};

static inline size_t edit_index(const struct ruled_drawing *ruled, int32_t x, int32_t y) {
    assert(x >= 0 && x < ruled->drawing->sheet->ruling.width && y >= 0 &&
           y < ruled->drawing->sheet->ruling.height);
    return (size_t)y * 8 * ruled->row_bytes + (size_t)x;
}

static inline enum edit edit_at(const struct ruled_drawing *ruled, int32_t x, int32_t y) {
    const size_t index = edit_index(ruled, x, y);
    return (enum edit)(bit_at(ruled->edits[0], index) | bit_at(ruled->edits[1], index) << 1);
}

/* Only a bit that changes is written, because pages of memory that are never written cost nothing. */
static inline void set_edit(const struct ruled_drawing *ruled, int32_t x, int32_t y, enum edit edit) {
    const size_t index = edit_index(ruled, x, y);
    const unsigned changes = edit ^ edit_at(ruled, x, y);
    for (size_t bit = 0; bit < 2; bit++)
        if (changes >> bit & 1)
            ruled->edits[bit][index / 8] ^= (uint8_t)(1U << index % 8);
}

static const struct symbol *character_at(const struct ruled_drawing *ruled, int32_t x) {
    return &ruled->drawing->sheet->symbols.items[ruled->row[x]];
}

/* Decides about a character that is neither blank nor a line. If it is the symbol of a cell, the cell is
 * shown in its place. A mark in the outer wall is kept if its cell still shows that mark, and
 * erased if not. */
static void place_symbol(struct ruled_drawing *ruled, int32_t x, int32_t y, const char *text) {
    const struct drawing *drawing = ruled->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct site site = ruling_site(sheet, x, y);
    const node_id node = grid_node_xy(&drawing->maze->grid, site.x, site.y);
    const uint8_t symbol = symbol_of_node(drawing->maze, node);
    const struct symbol *own = &sheet->symbols.items[symbol];
    const bool is_own = strncmp(text, own->text, strlen(own->text)) == 0;
    const bool is_inside = site.side == MOVE_COUNT;
    const bool is_other_writing = !is_own && (is_inside || site.is_crossing);
    if (site.is_between || symbol == SPACE_SYMBOL || is_other_writing)
        return;
    if (is_inside) {
        set_edit(ruled, x, y, SHOW_CELL);
        set_bit(ruled->is_shown, node);
    } else if (glyph_at(drawing, node, symbol).text == own->text) {
        set_edit(ruled, x, y, KEEP);
        set_bit(ruled->is_shown, node);
    } else {
        set_edit(ruled, x, y, ERASE);
    }
}

/* Shows the path at a character, unless a cell's own glyph is already shown there. */
static inline void show_path(const struct ruled_drawing *ruled, size_t index) {
    if (RARELY(bit_at(ruled->edits[1], index)) && !bit_at(ruled->edits[0], index))
        clear_bit(ruled->edits[1], index);
    set_bit(ruled->edits[0], index);
}

/* Shows a cell at its middle. If its glyph has a place elsewhere, the middle shows only the path. */
static void place_cell(struct ruled_drawing *ruled, node_id node) {
    const struct drawing *drawing = ruled->drawing;
    const maze_point at = grid_point(&drawing->maze->grid, node);
    const maze_point middle = ruling_middle(&drawing->sheet->ruling, at.x, at.y);
    if (bit_at(ruled->is_shown, node))
        show_path(ruled, edit_index(ruled, middle.x, middle.y));
    else
        set_edit(ruled, middle.x, middle.y, SHOW_CELL);
    set_bit(ruled->is_shown, node);
}

/* Shows the path at the middle of each of its cells, and on the characters between one cell and the next.
 * There are no such characters after a diagonal step, or in a maze that is ruled with underscores. */
static void place_path(struct ruled_drawing *ruled) {
    const struct drawing *drawing = ruled->drawing;
    const struct ruling ruling = drawing->sheet->ruling;
    const struct path *path = &drawing->result->path;
    for (struct path_walk walk = walk_of(path, drawing->result->problem.space); walk_next(&walk);) {
        const maze_point at = grid_point(&drawing->maze->grid, walk.node);
        const maze_point middle = ruling_middle(&ruling, at.x, at.y);
        const struct glyph glyph = glyph_at(drawing, walk.node, symbol_of_node(drawing->maze, walk.node));
        size_t index = edit_index(ruled, middle.x, middle.y);
        if (glyph.text == drawing->path_text && glyph.style == PATH_STYLE)
            show_path(ruled, index);
        else
            place_cell(ruled, walk.node);
        const way_id way = walk_is_over(&walk) ? MOVE_COUNT : path_way(path, walk.visited - 1);
        if (way > WEST || ruling.underscored)
            continue;
        const size_t step = (size_t)MOVES[way].dy * 8 * ruled->row_bytes + (size_t)MOVES[way].dx;
        for (int32_t left = MOVES[way].dx ? ruling.across : ruling.down; --left;)
            show_path(ruled, index += step);
    }
}

/* Calls place_symbol for each character that is neither blank nor a line. `bits` is room for a row. */
static void place_symbols(struct ruled_drawing *ruled, uint8_t *bits) {
    const struct sheet *sheet = ruled->drawing->sheet;
    const struct ruling *ruling = &sheet->ruling;
    uint8_t filter[MOST_SYMBOLS] = {0};
    for (size_t i = 0; i < sheet->symbols.count; i++)
        filter[i] = sheet->symbols.items[i].strokes & INSCRIBED ? WANTED : UNWANTED;
    struct row_cursor cursor = {&ruling->characters, 0};
    for (int32_t y = 0; y < ruling->height; y++) {
        const struct packed_row row = row_cursor_read(&cursor, (size_t)y);
        row_select(row, filter, SPACE_SYMBOL, row.size, bits);
        for (size_t first = 0; first < row.size; first += 64) {
            for (uint64_t found = load_word(bits + first / 8); found; found &= found - 1) {
                const size_t x = first + lowest_bit(found);
                place_symbol(ruled, (int32_t)x, y, sheet->symbols.items[row_byte(row, x)].text);
            }
        }
    }
}

static void place_route(struct ruled_drawing *ruled) {
    const struct drawing *drawing = ruled->drawing;
    const struct grid *grid = &drawing->maze->grid;
    const struct result *result = drawing->result;
    place_path(ruled);
    for (size_t i = 0; i < result->problem.goals.count; i++)
        if (!bit_at(ruled->is_shown, result->problem.goals.items[i]))
            place_cell(ruled, result->problem.goals.items[i]);
    for (size_t i = 0; i < result->cheapest.count; i++)
        if (!bit_at(ruled->is_shown, result->cheapest.items[i]))
            place_cell(ruled, result->cheapest.items[i]);
    if (drawing->shows_explored)
        for (node_id node = 0; node < grid->nodes; node++)
            if (grid_is_open(grid, node) && !bit_at(ruled->is_shown, node) && !bit_at(drawing->on_path, node))
                place_cell(ruled, node);
}

static void draw_character(void *context, int32_t x) {
    const struct ruled_drawing *ruled = context;
    const int32_t y = ruled->y;
    struct drawing *drawing = ruled->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *character = character_at(ruled, x);
    const enum edit edit = edit_at(ruled, x, y);
    struct glyph glyph = {character->text, character->strokes & INSCRIBED ? PLAIN_STYLE : WALL_STYLE};
    if (edit == SHOW_CELL) {
        const struct site site = ruling_site(sheet, x, y);
        const node_id node = grid_node_xy(&drawing->maze->grid, site.x, site.y);
        glyph = glyph_at(drawing, node, symbol_of_node(drawing->maze, node));
    } else if (edit == SHOW_PATH) {
        glyph = (struct glyph){drawing->path_text, PATH_STYLE};
    } else if (edit == ERASE) {
        glyph = (struct glyph){" ", PLAIN_STYLE};
    }
    /* An underscore is the wall below its cell, so whatever replaces it must be underlined. */
    const bool covers_underscore = edit != KEEP && character->strokes & UNDERLINE;
    if (covers_underscore && glyph.text[0] == ' ')
        glyph = (struct glyph){"_", WALL_STYLE};
    draw_glyph(drawing, glyph);
    if (covers_underscore && glyph.text[0] != '_')
        out_text(&drawing->writer->out, LOW_LINE);
}

/* The width of a row without its trailing spaces. */
static int32_t trimmed_width(const struct ruled_drawing *ruled, int32_t y) {
    const struct ruling *ruling = &ruled->drawing->sheet->ruling;
    int32_t width = ruling->width;
    while (width > 0 && character_at(ruled, width - 1)->strokes == 0 && edit_at(ruled, width - 1, y) == KEEP)
        width--;
    return width;
}

/* Returns false when memory runs out. */
static bool draw_ruled(struct drawing *drawing) {
    assert(drawing->sheet->layout == RULED);
    const struct ruling *ruling = &drawing->sheet->ruling;
    struct pool *scratch = &drawing->writer->scratch;
    struct ruled_drawing ruled = {.drawing = drawing, .row_bytes = plane_bytes((size_t)ruling->width)};
    struct text_cache cache;
    for (size_t bit = 0; bit < 2; bit++)
        ruled.edits[bit] = pool_zeroed(scratch, ruled.row_bytes, (size_t)ruling->height);
    ruled.is_shown = grid_new_bitmap(&drawing->maze->grid, scratch);
    ruled.row = pool_zeroed(scratch, (size_t)ruling->width + ROW_SLACK, 1);
    if (!ruled.row || !ruled.edits[0] || !ruled.edits[1] || !ruled.is_shown ||
        !cache_begin(&cache, drawing, (uint64_t)ruling->width * (uint64_t)ruling->height, draw_character,
                     &ruled))
        return false;
    place_symbols(&ruled, ruled.row);
    place_route(&ruled);
    for (; ruled.y < ruling->height && !drawing->writer->out.failed; ruled.y++) {
        const size_t first = (size_t)ruled.y * ruled.row_bytes;
        ruling_row(ruling, ruled.y, ruled.row);
        draw_cached_row(&cache, (struct symbol_row){ruled.row, ruled.edits[0] + first, ruled.edits[1] + first,
                                                    trimmed_width(&ruled, ruled.y)});
    }
    return true;
}

/* ---- Hex digits ---- */

/* Returns the hex digits of eight cells, one in each byte. The first cell's node must be a multiple of 8. */
static uint64_t hex_digits(const struct grid *grid, node_id first) {
    const uint8_t *east = grid->east + first / 8;
    const uint8_t *south = grid->south + first / 8;
    const uint64_t walls =
        ~(spread_flags(*(south - grid->stride / 8)) << NORTH | spread_flags(*east) << EAST |
          spread_flags(*south) << SOUTH | spread_flags((uint8_t)word_from_west(east)) << WEST) &
        15 * EACH_BYTE;
    /* Adding 6 carries into bit 4 of each byte that is 10 or more. */
    const uint64_t is_letter = (walls + 6 * EACH_BYTE) >> 4 & EACH_BYTE;
    return walls + '0' * EACH_BYTE + ('A' - '0' - 10) * is_letter;
}

/* A hex digit has a bit for each wall of its cell, and no room for a path. The dialect gives the start, the
 * goal and the moves on lines of their own instead. */
static bool write_hex(maze_writer *writer, const maze *m, const struct result *result) {
    if (writer->shows_explored || result->has_all_paths)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "hex digits cannot show --%s; use -o FILE.png or --animate",
                    writer->shows_explored ? "explored" : "all-paths");
    struct out *out = &writer->out;
    for (int32_t y = 0; y < m->grid.height; y++) {
        for (int32_t x = 0; x < m->grid.width; x += 8) {
            store_word((uint8_t *)out_reserve(out, 8), hex_digits(&m->grid, grid_node_xy(&m->grid, x, y)));
            out->used += (size_t)MIN(m->grid.width - x, 8);
        }
        out_char(out, '\n');
    }
    out_char(out, '\n');
    out_point(out, m, point_of_node(m, result->path.start));
    out_char(out, '\n');
    out_point(out, m, point_of_node(m, result_goal(result)));
    out_char(out, '\n');
    out_moves(out, result);
    return true;
}

/* ---- The format ---- */

static bool write_drawing(maze_writer *writer, const struct report *report) {
    const enum layout layout = report->maze->sheet.layout;
    if (report->maze->differs_from_sheet && (layout == RULED || layout == HEXADECIMAL))
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "an edited maze with walls between its cells cannot be drawn in its own symbols; use "
                    "tiles or a picture");
    write_heading(writer);
    if (layout == HEXADECIMAL)
        return write_hex(writer, report->maze, report->result);
    struct drawing drawing;
    if (!drawing_begin(&drawing, writer, report))
        return false;
    return layout == RULED ? draw_ruled(&drawing) : draw_rows(&drawing);
}

/* A drawing cannot show a failure, but a list of analyses or comparisons has a line for each maze. */
static void write_failure(maze_writer *writer, const maze_message *failure) {
    (void)failure;
    if (!writer->labelled || !(writer->analyses || writer->compares))
        return;
    begin_line(writer);
    out_text(&writer->out, "error\t-\t-\n");
}

const struct format drawing_format = {
    .choice = {"maze", .summary = "the maze in its own symbols, with the path drawn in",
               .traits = PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                         TRAIT(COMPARISON) | TRAIT(ANALYSIS) | TRAIT(QUERIES)},
    .write = write_drawing,
    .needs_grid = true,
    .write_comparison = write_comparison_table,
    .write_failure = write_failure,
};
