/* The tiles dialect: a character a cell. */
#include "read/cells.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/in_place.h"
#include "read/plain.h"

static bool read_tiles(struct reading *reading) {
    const bool has_sheet = fits_in_place(reading) ? sheet_in_place(reading) : characters_to_sheet(reading);
    return has_sheet && cells_make_grid(reading) && ends_find(reading);
}

const struct dialect tiles_dialect = {
    .choice = {"tiles", .summary = "a symbol a cell"},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .is_fallback = true,
    .evidence = "no other dialect fits",
    .read = read_tiles,
    .stream = stream_plain,
    /* Listing the required cells needs a sheet with a symbol for each cell, which streaming does not make. */
    .stream_options = SYMBOL_OPTIONS & ~OPTION_REQUIRE,
};
