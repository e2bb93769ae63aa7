/* Tells a table of bit masks from a table of costs, once its fields have become cells. */
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/text/text.h"
#include "read/walls/walls.h"

#include <stdlib.h>

/* Parses a small whole number: in decimal, after 0x or 0b, or as one hex digit. */
static bool parse_mask(struct slice text, uint32_t *mask) {
    const uint32_t base = take_word(&text, "0b") ? 2 : take_word(&text, "0x") || text.size == 1 ? 16 : 10;
    *mask = 0;
    for (size_t i = 0; i < text.size; i++) {
        const uint32_t digit = (uint32_t)hex_value(text.text[i]);
        if (digit >= base || *mask > UINT16_MAX)
            return false;
        *mask = *mask * base + digit;
    }
    return text.size > 0;
}

unsigned sides_of_masks(unsigned varying_bits) {
    return count_bits(varying_bits) == 2 ? varying_bits : ALL_SIDES;
}

bool may_take_for_masks(const struct reading *reading) {
    return reading->polarity ||
           (reading->may_have_masks && !first_option_outside(reading->options, OPTION_LABELS));
}

/* Stores the flags of the rows from `first` up to the walls' height. `masks` has those of each symbol. */
static bool unpack_rows(struct reading *reading, struct cell_walls *walls, const uint8_t *masks,
                        size_t first) {
    struct row_cursor cursor = {reading->cells.store, 0};
    walls->flags = pool_resize(&reading->scratch, walls->flags, walls->width * walls->height + ROW_SLACK, 1);
    for (size_t y = first; walls->flags && y < walls->height; y++) {
        uint8_t *row = walls->flags + y * walls->width;
        cells_unpack_row(reading, &cursor, y, row);
        for (size_t x = 0; x < walls->width; x++)
            row[x] = masks[row[x]];
    }
    return walls->flags != NULL;
}

/* Whether the symbols are flags that are written out, such as 1011. */
static bool are_binary(const struct sheet *sheet) {
    bool has_four_digits = false;
    EACH_SYMBOL (symbol, sheet) {
        const size_t digits = strlen(symbol->text);
        if (symbol->count && (strspn(symbol->text, "01") != digits || digits > SIDES))
            return false;
        has_four_digits |= symbol->count && digits == SIDES;
    }
    return has_four_digits;
}

/* A large table of costs must not be slowed, so it is ruled out by its histogram or by its first rows. */
bool masks_find(struct reading *reading) {
    enum { SAMPLE_CELLS = 4096, MOST_STRAY_FLAGS = 8 };
    const struct sheet *sheet = &reading->maze->sheet;
    const size_t height = (size_t)sheet->height;
    const size_t cells = (size_t)sheet->width * height;
    struct cell_walls walls = {.width = (size_t)sheet->width,
                               .height = MIN(height, SAMPLE_CELLS / (size_t)sheet->width + 2)};
    uint8_t masks[MOST_SYMBOLS] = {0};
    unsigned used_bits = 0;
    unsigned constant_bits = ALL_SIDES;
    size_t set_flags = 0;
    if (!may_take_for_masks(reading))
        return true;
    const bool is_binary = are_binary(sheet);
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        uint32_t mask = 0;
        if (symbol->count && !parse_mask(slice_of(symbol->text), &mask))
            return !reading->polarity ||
                   FAIL_AT(reading->error, symbol->places[0], "'%s' is not a bit mask", symbol->text);
        mask = is_binary ? (uint32_t)strtoul(symbol->text, NULL, 2) : mask;
        masks[i] = mask & ALL_SIDES;
        constant_bits &= symbol->count ? masks[i] : ALL_SIDES;
        used_bits |= masks[i];
        set_flags += symbol->count * count_bits(masks[i]);
        walls.high_bits += mask > ALL_SIDES ? symbol->count : 0;
    }
    walls.stored = sides_of_masks(count_bits(used_bits) == 2 ? used_bits : used_bits & ~constant_bits);
    /* If each passage of a perfect maze is flagged only once, about one flag a cell is set, or else clear. */
    const size_t rarer_flags = MIN(set_flags, count_bits(used_bits) * cells - set_flags);
    const bool may_be_perfect =
        MAX(rarer_flags, cells) - MIN(rarer_flags, cells) <= MOST_STRAY_FLAGS + walls.width + height;
    if (!reading->polarity &&
        (reading->padding || (walls.stored == ALL_SIDES ? used_bits != ALL_SIDES : !may_be_perfect)))
        return true;
    if (!unpack_rows(reading, &walls, masks, 0))
        return false;
    if (!reading->polarity && !may_be_perfect && !walls_may_agree(&walls))
        return true;
    const size_t sampled = walls.height;
    walls.height = height;
    if (!unpack_rows(reading, &walls, masks, sampled) || !walls_fit(reading, &walls))
        return false;
    if (!walls_are_plausible(reading, &walls))
        return true;
    /* A table's doubts are about whether its lines are a grid, and their agreement has settled that. */
    reading->doubt = (maze_message){0};
    return frame_check_size(reading, sheet->width, sheet->height) && walls_keep(reading, &walls);
}
