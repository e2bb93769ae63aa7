/* An item is the bytes of one number, as they lie in the file. Most arrays have few different items, so each
 * is decoded and spelled once, and after that only looked up. As in a table, costs that come after the
 * symbols have run short share one symbol, and go straight into the grid's prices. */
#include "read/cells/numbers.h"
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/table/tokens.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Calls a SPECIALISED function with the size of an item as its first argument, and a constant. */
#define FOR_SIZE(size, function, ...)                                                                        \
    ((size) == 1   ? function(1, __VA_ARGS__)                                                                \
     : (size) == 2 ? function(2, __VA_ARGS__)                                                                \
     : (size) == 4 ? function(4, __VA_ARGS__)                                                                \
                   : function(8, __VA_ARGS__))

/* Items. Every buffer of them has slack after it, so that an item can be loaded as a word. */

SPECIALISED uint64_t item_at(size_t size, const uint8_t *items, size_t index) {
    return load_word(items + index * size) & low_bits(8 * size);
}

/* The item as an integer of 64 bits, with any sign extended. */
SPECIALISED uint64_t integer_of(struct number_type type, uint64_t item) {
    const uint64_t bits = type.is_big_endian ? reverse_bytes(item) >> (64 - 8 * type.size) : item;
    const uint64_t sign = (uint64_t)(type.kind == SIGNED_NUMBER) << (8 * type.size - 1);
    return (bits ^ sign) - sign;
}

SPECIALISED double value_of(struct number_type type, uint64_t item) {
    const uint64_t bits = integer_of(type, item);
    if (type.kind != FLOAT_NUMBER)
        return type.kind == UNSIGNED_NUMBER && type.size == 8 ? (double)bits : (double)(int64_t)bits;
    if (type.size == 8)
        return double_of_bits(bits);
    if (type.size == 4) {
        float single = 0;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return (double)single;
    }
    /* A half has a sign, 5 bits of exponent and 10 of fraction. It is counted in its least step, 2^-24. */
    const uint64_t exponent = bits >> 10 & 31;
    const uint64_t fraction = bits & 1023;
    const uint64_t steps = exponent ? (1024 + fraction) << (exponent - 1) : fraction;
    const double magnitude =
        exponent < 31 ? (double)(int64_t)steps * 0x1p-24 : (double)(fraction ? NAN : INFINITY);
    return bits >> 15 ? -magnitude : magnitude;
}

/* Spells an item as a table's symbol: in the fewest digits that give the same double. */
static void spell_item(struct number_type type, uint64_t item, char text[LONGEST_NUMBER]) {
    const double value = value_of(type, item);
    if (type.kind == BOOLEAN_NUMBER) {
        snprintf(text, LONGEST_NUMBER, "%s", item ? "True" : "False");
    } else if (type.kind != FLOAT_NUMBER) {
        const uint64_t bits = integer_of(type, item);
        snprintf(text, LONGEST_NUMBER, "%s%" PRIu64, value < 0 ? "-" : "", value < 0 ? 0 - bits : bits);
    } else if (!isfinite(value)) {
        snprintf(text, LONGEST_NUMBER, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    } else {
        double parsed = (double)NAN;
        for (int digits = 15; digits <= 17 && parsed != value; digits++) {
            snprintf(text, LONGEST_NUMBER, "%.*g", digits, value);
            char *comma = strchr(text, ','); /* the locale may have put one for the point */
            if (comma)
                *comma = '.';
            (void)scan_number(slice_of(text), '.', &parsed);
        }
        spell_whole_number(value, text, LONGEST_NUMBER);
    }
}

/* A dictionary gives a code of one byte for each item that it knows. It is a hash table with linear probing,
 * and so sparse that the inner loops need only try an item's first slot. */

enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS, MOST_ENTRIES = SLOTS / 4 };

struct dictionary {
    uint64_t items[SLOTS];
    uint8_t codes[SLOTS];
    bool is_used[SLOTS];
    size_t count;
    uint8_t of_byte[256]; /* one more than the code of each item below 256, or 0, for the translate kernel */
};

static inline size_t first_slot(uint64_t item) {
    return (size_t)(item * HASH_MULTIPLIER >> (64 - SLOT_BITS));
}

static struct dictionary *dictionary_new(struct pool *pool) {
    struct dictionary *dictionary = pool_zeroed(pool, 1, sizeof *dictionary);
    if (dictionary) /* An unused slot must not hold an item that is looked for there. */
        dictionary->items[first_slot(0)] = 1;
    return dictionary;
}

/* The slot that has the item, or else the unused one where it belongs. */
static inline size_t slot_of(const struct dictionary *dictionary, uint64_t item) {
    size_t slot = first_slot(item);
    while (dictionary->is_used[slot] && dictionary->items[slot] != item)
        slot = (slot + 1) % SLOTS;
    return slot;
}

/* Does nothing if the dictionary is crowded, as it can be by the many items that mean nan. */
static void dictionary_add(struct dictionary *dictionary, uint64_t item, uint8_t code) {
    const size_t slot = slot_of(dictionary, item);
    if (dictionary->count == MOST_ENTRIES)
        return;
    dictionary->items[slot] = item;
    dictionary->codes[slot] = code;
    dictionary->is_used[slot] = true;
    dictionary->count++;
    if (item < COUNT_OF(dictionary->of_byte))
        dictionary->of_byte[item] = (uint8_t)(code + 1);
}

/* Stores the code of each item up to the first that is unknown, and returns how many it stored. */
SPECIALISED size_t encode(size_t size, const struct dictionary *dictionary, const uint8_t *items,
                          size_t count, uint8_t *restrict codes) {
    size_t i = size == 1 ? machine_kernels()->translate(items, count, dictionary->of_byte, codes) : 0;
    for (; i < count; i++) {
        const uint64_t item = item_at(size, items, i);
        size_t slot = first_slot(item);
        if (RARELY(dictionary->items[slot] != item) && !dictionary->is_used[slot = slot_of(dictionary, item)])
            break;
        codes[i] = dictionary->codes[slot];
    }
    return i;
}

/* From rows of items to rows of symbols */

struct number_reader {
    struct reading *reading;
    struct number_type type;
    size_t width, rows; /* the rows are those of all the floors */
    struct grid flat;   /* the geometry of those rows as one floor */

    /* If the items have been narrowed to codes of one byte, this has the item for each code. */
    const uint64_t *originals;
    struct dictionary *symbols;
    LIST(uint8_t) row;
    LIST(struct table_line) lines;

    int number_symbol;                  /* the symbol that costs share, or 0 until the symbols run short */
    struct number_filter named_numbers; /* those that may be more than costs */
    LIST(double) prices;                /* by the nodes of `flat`; set for the cells that hold that symbol */
};

static size_t item_size(const struct number_reader *reader) {
    return reader->originals ? 1 : reader->type.size;
}

/* Returns the symbol of an item that is not in the dictionary, or -1 on failure. */
static int intern_item(struct number_reader *reader, uint64_t item, struct place place) {
    struct reading *reading = reader->reading;
    const uint64_t original = reader->originals ? reader->originals[item] : item;
    const double value = value_of(reader->type, original);
    char text[LONGEST_NUMBER];
    spell_item(reader->type, original, text);
    const bool is_given = symbol_is_given(reading->options, text);
    if (is_cost(value) && !is_given && reading->maze->sheet.symbols.count >= MOST_SYMBOLS_FOR_NUMBERS) {
        if (!reader->number_symbol) {
            add_given_numbers(reading->options, &reader->named_numbers);
            number_filter_add(&reader->named_numbers, 1); /* it may be a wall */
            reader->number_symbol = symbol_intern(reading, OTHER_NUMBERS, strlen(OTHER_NUMBERS), place);
        }
        /* Such costs must leave room in the dictionary for the walls that come later. */
        if (reader->symbols->count < MOST_ENTRIES / 2)
            dictionary_add(reader->symbols, item, (uint8_t)reader->number_symbol);
        return reader->number_symbol;
    }
    const struct slice missing = given_missing_value(reading->options);
    const struct slice word = isnan(value) && !is_given && missing.size ? missing : slice_of(text);
    const int symbol = symbol_intern(reading, word.text, word.size, place);
    if (symbol >= 0)
        dictionary_add(reader->symbols, item, (uint8_t)symbol);
    return symbol;
}

SPECIALISED void decode(size_t size, struct number_type type, const uint8_t *items, size_t count,
                        double *restrict values) {
    type.size = size;
    /* The usual floats get a loop of their own, which has no tests. */
    const struct number_type usual = {FLOAT_NUMBER, size, false};
    const bool is_usual = type.kind == usual.kind && !type.is_big_endian;
    for (size_t i = 0; is_usual && i < count; i++)
        values[i] = value_of(usual, item_at(size, items, i));
    for (size_t i = 0; !is_usual && i < count; i++)
        values[i] = value_of(type, item_at(size, items, i));
}

/* Gives the number symbol to each of up to 64 values that can only be a cost, and returns a bit for each of
 * the others. Walls and costs may come in any order, so this has no branch. */
static uint64_t mark_costs(const struct number_reader *reader, const double *values, size_t count,
                           uint8_t *codes) {
    const uint64_t least = bits_of_double(1 / MOST_COST);
    const uint64_t range = bits_of_double(MOST_COST) - least;
    uint64_t others = 0;
    for (size_t i = count; i-- > 0;)
        others = 2 * others + ((uint64_t)(bits_of_double(values[i]) - least > range) |
                               (uint64_t)number_filter_has(&reader->named_numbers, values[i]));
    memset(codes, reader->number_symbol, count);
    return others;
}

/* Stores the values of the row that is being added among the prices, and returns them or NULL. */
static const double *store_values(struct number_reader *reader, const uint8_t *items) {
    const size_t first = grid_node_xy(&reader->flat, 0, (int32_t)reader->lines.count);
    if (!LIST_RESERVE(&reader->reading->maze->pool, &reader->prices, first + reader->width))
        return NULL;
    double *values = reader->prices.items + first;
    if (!reader->originals)
        FOR_SIZE(reader->type.size, decode, reader->type, items, reader->width, values);
    for (size_t x = 0; reader->originals && x < reader->width; x++)
        values[x] = value_of(reader->type, reader->originals[items[x]]);
    return values;
}

/* Stores the symbol of one item of the row that is being added. */
static inline bool add_item(struct number_reader *reader, const uint8_t *items, size_t x) {
    const uint64_t item = item_at(item_size(reader), items, x);
    const size_t slot = slot_of(reader->symbols, item);
    const int symbol = reader->symbols->is_used[slot]
                           ? reader->symbols->codes[slot]
                           : intern_item(reader, item, (struct place){reader->lines.count + 1, x + 1});
    reader->row.items[x] = (uint8_t)symbol;
    return symbol >= 0;
}

static bool add_row(struct number_reader *reader, const uint8_t *items) {
    struct reading *reading = reader->reading;
    const size_t size = item_size(reader);
    const size_t width = reader->width;
    if (!LIST_RESERVE(&reading->scratch, &reader->row, width + ROW_SLACK))
        return false;
    uint8_t *row = reader->row.items;
    size_t x = 0;
    while (x < width && (size == 1 || !reader->number_symbol)) {
        x += FOR_SIZE(size, encode, reader->symbols, items + x * size, width - x, row + x);
        if (x < width && !add_item(reader, items, x++))
            return false;
    }
    const double *values = reader->number_symbol ? store_values(reader, items) : NULL;
    if (reader->number_symbol && !values)
        return false;
    for (; x < width; x += 64)
        for (uint64_t others = mark_costs(reader, values + x, MIN(width - x, 64), row + x); others;
             others &= others - 1)
            if (!add_item(reader, items, x + lowest_bit(others)))
                return false;
    const struct table_line line = {.line = (uint32_t)reader->lines.count + 1, .column = 1, .pitch = 1};
    return LIST_PUSH(&reading->maze->pool, &reader->lines, line) &&
           packed_rows_add(&reading->cell_store, row, width);
}

/* Consumes `count` items that follow the first `done`, and returns them or NULL. They last until the source
 * is next used. */
static const uint8_t *take_items(const struct number_reader *reader, size_t done, size_t count) {
    struct source *source = &reader->reading->source;
    const size_t size = reader->type.size;
    if (!source_want(source, count * size))
        return NULL;
    if (source_size(source) < count * size) {
        message_set(reader->reading->error, MAZE_BAD_INPUT, NOWHERE,
                    "the file is cut short: it has %zu of the array's %zu numbers",
                    done + source_size(source) / size, reader->width * reader->rows);
        return NULL;
    }
    source->taken += count * size;
    return (const uint8_t *)source_bytes(source) - count * size;
}

static bool read_by_rows(struct number_reader *reader) {
    for (size_t y = 0; y < reader->rows; y++) {
        const uint8_t *items = take_items(reader, y * reader->width, reader->width);
        if (!items || !add_row(reader, items))
            return false;
    }
    return true;
}

/* Column-major order. No row is whole until the file ends, so the array is held and then transposed. While it
 * has no more than 256 different items, each is held as a code of one byte. */

struct held_array {
    LIST(uint8_t) bytes;
    struct dictionary *codes; /* NULL if the items are held as they are */
    uint64_t originals[256];
};

/* Stores the codes of the items, and returns whether there were enough codes for them. */
static bool narrow(struct held_array *held, size_t size, const uint8_t *items, size_t count, uint8_t *codes) {
    for (size_t i = 0;
         (i += FOR_SIZE(size, encode, held->codes, items + i * size, count - i, codes + i)) < count;) {
        const size_t code = held->codes->count;
        if (code == COUNT_OF(held->originals))
            return false;
        held->originals[code] = item_at(size, items, i);
        dictionary_add(held->codes, held->originals[code], (uint8_t)code);
    }
    return true;
}

/* Turns the first `count` codes back into items, in place. */
static void widen(struct held_array *held, size_t size, size_t count) {
    while (count--) {
        uint8_t item[sizeof(uint64_t)];
        store_word(item, held->originals[held->bytes.items[count]]);
        memcpy(held->bytes.items + count * size, item, size);
    }
    held->codes = NULL;
}

static bool hold_array(const struct number_reader *reader, struct held_array *held) {
    enum { ITEMS_AT_ONCE = 2048 };
    struct pool *scratch = &reader->reading->scratch;
    const size_t size = reader->type.size;
    const size_t total = reader->width * reader->rows;
    if (!LIST_RESERVE(scratch, &held->bytes, ITEMS_AT_ONCE) ||
        (size > 1 && !(held->codes = dictionary_new(scratch))))
        return false;
    for (size_t done = 0; done < total; done += ITEMS_AT_ONCE) {
        const size_t count = MIN(total - done, ITEMS_AT_ONCE);
        const uint8_t *items = take_items(reader, done, count);
        if (!items || !LIST_RESERVE(scratch, &held->bytes, done + count))
            return false;
        if (held->codes && narrow(held, size, items, count, held->bytes.items + done))
            continue;
        if (!LIST_RESERVE(scratch, &held->bytes, (done + count) * size))
            return false;
        if (held->codes)
            widen(held, size, done);
        memcpy(held->bytes.items + done * size, items, count * size);
    }
    return true;
}

/* A tile is 8 rows by 8 columns. Its columns are `step` bytes apart, and its rows are copied to `stride`
 * bytes apart. `firsts` says where each row is in its first column. Rows are adjacent there unless the array
 * has floors. */
enum { TILE = 8 };

SPECIALISED void copy_tile(size_t size, const uint8_t *from, const size_t firsts[TILE], bool are_adjacent,
                           size_t step, uint8_t *restrict to, size_t stride) {
    uint64_t words[TILE];
    if (size > 1 || !are_adjacent) {
        for (size_t y = 0; y < TILE; y++)
            for (size_t x = 0; x < TILE; x++)
                memcpy(to + y * stride + x * size, from + firsts[y] + x * step, size);
        return;
    }
    /* Each column is one word. Swapping the far corners of ever larger squares transposes them. */
    static const uint64_t masks[] = {0x00ff00ff00ff00ffU, 0x0000ffff0000ffffU, 0x00000000ffffffffU};
    UNROLLED
    for (size_t x = 0; x < TILE; x++)
        words[x] = load_word(from + firsts[0] + x * step);
    UNROLLED
    for (unsigned level = 0; level < COUNT_OF(masks); level++) {
        UNROLLED
        for (size_t x = 0; x < TILE; x++) {
            const size_t partner = x | 1U << level;
            const uint64_t differing =
                partner == x ? 0 : (words[x] >> (8U << level) ^ words[partner]) & masks[level];
            words[x] ^= differing << (8U << level);
            words[partner] ^= differing;
        }
    }
    UNROLLED
    for (size_t y = 0; y < TILE; y++)
        store_word(to + y * stride, words[y]);
}

/* Rows are gathered a band at a time, so that each line of the cache is fetched about once. The rows and
 * columns that do not fill a tile are copied an item at a time. */
static bool read_by_columns(struct number_reader *reader) {
    enum { BYTE_BAND_ROWS = 256, WIDE_BAND_ROWS = 64 };
    struct pool *scratch = &reader->reading->scratch;
    struct held_array held = {0};
    if (!hold_array(reader, &held))
        return false;
    reader->originals = held.codes ? held.originals : NULL;
    const size_t size = item_size(reader);
    const size_t width = reader->width;
    const size_t floors = MAX(reader->reading->floors, 1);
    const size_t height = reader->rows / floors;
    const size_t band_rows = MIN(size == 1 ? BYTE_BAND_ROWS : WIDE_BAND_ROWS, reader->rows);
    const size_t step = reader->rows * size;
    const size_t stride = width * size + ROW_SLACK;
    uint8_t *band = pool_zeroed(scratch, band_rows, stride);
    bool is_read = band != NULL;
    for (size_t top = 0; is_read && top < reader->rows; top += band_rows) {
        const size_t count = MIN(band_rows, reader->rows - top);
        size_t firsts[BYTE_BAND_ROWS];
        for (size_t y = 0; y < count; y++)
            firsts[y] = ((top + y) % height * floors + (top + y) / height) * size;
        for (size_t x = 0; x + TILE <= width; x += TILE)
            for (size_t y = 0; y + TILE <= count; y += TILE)
                FOR_SIZE(size, copy_tile, held.bytes.items + x * step, firsts + y, floors == 1, step,
                         band + y * stride + x * size, stride);
        for (size_t y = 0; is_read && y < count; y++) {
            for (size_t x = y < count / TILE * TILE ? width / TILE * TILE : 0; x < width; x++)
                memcpy(band + y * stride + x * size, held.bytes.items + firsts[y] + x * step, size);
            is_read = add_row(reader, band + y * stride);
        }
    }
    reader->originals = NULL;
    pool_release(scratch, held.bytes.items);
    return is_read;
}

/* The whole array */

/* Gives the prices to the grid. Floors have wall between them, so their rows move forward, the last first. */
static bool hand_over_prices(const struct number_reader *reader, const struct grid *grid) {
    maze *m = reader->reading->maze;
    struct symbol *symbol = &m->sheet.symbols.items[reader->number_symbol];
    symbol->role = ROLE_FLOOR;
    symbol->is_any_number = m->sheet.has_numbers = true;
    double *prices = m->grid.prices =
        pool_resize(&m->pool, reader->prices.items, grid->nodes, sizeof *prices);
    for (int32_t y = reader->flat.height; prices && grid->layer && y-- > 0;)
        memmove(prices + grid_row(grid, y), prices + grid_row(&reader->flat, y),
                reader->width * sizeof *prices);
    return prices != NULL;
}

bool numbers_to_sheet(struct reading *reading, const struct number_array *array) {
    struct sheet *sheet = &reading->maze->sheet;
    struct number_reader reader = {.reading = reading, .type = array->type};
    struct grid grid;
    const uint64_t floors = MAX(array->floors, 1);
    assert(array->width > 0 && array->height > 0);
    if (!check_cell_count(reading, array->height, floors) ||
        !check_cell_count(reading, array->width, array->height * floors) ||
        !grid_lay_out(&reader.flat, array->width, array->height * floors, reading->error) ||
        !grid_lay_out(&grid, array->width, array->height, reading->error) ||
        (array->floors && !grid_stack(&grid, floors, reading->error)))
        return false;
    if (array->width * array->height * floors > PTRDIFF_MAX / array->type.size)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "the array is too large for this machine's addresses");
    reader.width = (size_t)reader.flat.width;
    reader.rows = (size_t)reader.flat.height;
    reading->floors = (size_t)array->floors;
    if (!(reader.symbols = dictionary_new(&reading->scratch)) ||
        symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL ||
        !(array->is_column_major ? read_by_columns : read_by_rows)(&reader))
        return false;
    sheet->layout = TABULAR;
    sheet->separator = ",";
    sheet->table_lines = reader.lines.items;
    return histogram_take(reading,
                          (struct coded_rows){&reading->cell_store, 0, reader.rows, reader.width, NULL},
                          false) &&
           (!reader.number_symbol || hand_over_prices(&reader, &grid));
}
