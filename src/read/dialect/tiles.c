/* The tiles dialect: a character a cell. */
#include "read/cells/cells.h"
#include "read/census.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"

static bool read_tiles(struct reading *reading) {
    return characters_begin_sheet(reading) && census_take(reading, reading->characters, true) &&
           cells_make_grid(reading) && ends_find(reading);
}

const struct dialect tiles_dialect = {
    .choice = {"tiles", .summary = "a symbol a cell"},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .is_fallback = true,
    .evidence = "no other dialect fits",
    .read = read_tiles,
};
