#include "read/vision/pieces.h"

#include "base/algorithms.h"

/* Until the pieces are numbered, a run's `piece` is an earlier run of the same piece, or else itself. */
static uint32_t first_run_of_piece(struct run *runs, uint32_t run) {
    while (runs[run].piece != run)
        run = runs[run].piece = runs[runs[run].piece].piece;
    return run;
}

static uint32_t list_row(struct mask mask, int32_t y, struct run *runs, uint32_t count) {
    const uint8_t *row = mask.bits + grid_node_xy(mask.grid, 0, y) / 8;
    bool is_in_run = false;
    /* The clear bit after the row ends its last run. */
    for (int32_t x = 0; x <= mask.grid->width; x += 64) {
        const uint64_t word = load_word(row + x / 8);
        uint64_t changes = (word ^ (word << 1 | is_in_run)) & low_bits((size_t)(mask.grid->width + 1 - x));
        for (; changes; changes &= changes - 1, is_in_run = !is_in_run) {
            const int32_t at = x + (int32_t)lowest_bit(changes);
            if (is_in_run)
                runs[count++].end = at;
            else
                runs[count] = (struct run){at, at, count};
        }
    }
    assert(!is_in_run);
    return count;
}

/* Returns how many fewer pieces there then are. */
static uint32_t join_to_row_above(const struct pieces *pieces, int32_t y, enum joining joining) {
    struct run *runs = pieces->runs;
    const int32_t slack = joining == BY_CORNERS;
    uint32_t joins = 0;
    for (uint32_t above = pieces->rows[y - 1], run = pieces->rows[y];
         above < pieces->rows[y] && run < pieces->rows[y + 1];) {
        if (runs[above].first < runs[run].end + slack && runs[run].first < runs[above].end + slack) {
            const uint32_t a = first_run_of_piece(runs, above);
            const uint32_t b = first_run_of_piece(runs, run);
            runs[MAX(a, b)].piece = MIN(a, b);
            joins += a != b;
        }
        if (runs[above].end < runs[run].end)
            above++;
        else
            run++;
    }
    return joins;
}

static uint32_t count_in_run(struct mask mask, int32_t y, struct run run) {
    uint32_t count = 0;
    for (int32_t x = run.first; x < run.end; x += BITS_PER_LOAD)
        count += count_bits(bits_from(mask.bits, grid_node_xy(mask.grid, x, y)) &
                            low_bits((size_t)MIN(run.end - x, BITS_PER_LOAD)));
    return count;
}

static void number_and_measure(struct pieces *pieces, struct mask mask) {
    struct run *runs = pieces->runs;
    for (int32_t y = 0; y < mask.grid->height; y++) {
        for (uint32_t i = pieces->rows[y]; i < pieces->rows[y + 1]; i++) {
            const struct box box = {runs[i].first, y, runs[i].end, y + 1};
            const bool is_first = runs[i].piece == i;
            runs[i].piece = is_first ? (uint32_t)pieces->count++ : runs[runs[i].piece].piece;
            struct piece *piece = &pieces->items[runs[i].piece];
            if (is_first)
                *piece = (struct piece){.box = box, .is_chosen = true};
            const uint32_t length = (uint32_t)(box.right - box.left);
            piece->box = box_union(piece->box, box);
            piece->area += length;
            piece->perimeter += 2 * (1 + length - count_in_run(mask, y - 1, runs[i]));
        }
    }
}

bool pieces_find(struct pieces *pieces, struct pool *pool, struct mask mask, enum joining joining) {
    const struct grid *grid = mask.grid;
    size_t count = (size_t)mask_count_runs(mask);
    *pieces = (struct pieces){.grid = grid,
                              .runs = pool_alloc(pool, count + 1, sizeof *pieces->runs),
                              .rows = pool_zeroed(pool, (size_t)grid->height + 1, sizeof *pieces->rows)};
    if (!pieces->runs || !pieces->rows)
        return false;
    for (int32_t y = 0; y < grid->height; y++) {
        pieces->rows[y + 1] = list_row(mask, y, pieces->runs, pieces->rows[y]);
        count -= y ? join_to_row_above(pieces, y, joining) : 0;
    }
    pieces->items = pool_alloc(pool, count + 1, sizeof *pieces->items);
    if (!pieces->items)
        return false;
    number_and_measure(pieces, mask);
    assert(pieces->count == count);
    return true;
}

void pieces_release(struct pieces *pieces, struct pool *pool) {
    pool_release(pool, pieces->items);
    pool_release(pool, pieces->runs);
    pool_release(pool, pieces->rows);
    *pieces = (struct pieces){0};
}

/* The first run of the row that ends after `x`, or the first of the next row. */
static uint32_t run_from(const struct pieces *pieces, int32_t x, int32_t y) {
    const uint32_t first = pieces->rows[y];
    return first + (uint32_t)lower_bound(pieces->runs + first, pieces->rows[y + 1] - first,
                                         sizeof(struct run), offsetof(struct run, end),
                                         (uint32_t)MAX(x + 1, 0));
}

struct piece *piece_at(const struct pieces *pieces, maze_point at) {
    assert(grid_contains(pieces->grid, at));
    const uint32_t run = run_from(pieces, at.x, at.y);
    const bool is_held = run < pieces->rows[at.y + 1] && pieces->runs[run].first <= at.x;
    return is_held ? &pieces->items[pieces->runs[run].piece] : NULL;
}

const struct piece *longest_piece(const struct pieces *pieces) {
    const struct piece *longest = NULL;
    for (const struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++)
        if (piece->is_chosen && (!longest || piece->perimeter > longest->perimeter))
            longest = piece;
    return longest;
}

void choose_touching(const struct pieces *pieces, struct mask mask) {
    for (size_t i = 0; i < pieces->count; i++)
        pieces->items[i].is_chosen = false;
    for (int32_t y = 0; y < pieces->grid->height; y++)
        for (uint32_t i = pieces->rows[y]; i < pieces->rows[y + 1]; i++)
            if (count_in_run(mask, y, pieces->runs[i]))
                pieces->items[pieces->runs[i].piece].is_chosen = true;
}

struct mask chosen_pixels(struct pool *pool, const struct pieces *pieces) {
    const struct mask mask = mask_new(pool, pieces->grid);
    for (int32_t y = 0; mask.bits && y < pieces->grid->height; y++)
        for (uint32_t i = pieces->rows[y]; i < pieces->rows[y + 1]; i++)
            if (pieces->items[pieces->runs[i].piece].is_chosen)
                mask_add_run(mask, y, pieces->runs[i].first, pieces->runs[i].end);
    return mask;
}

bool nearest_chosen_pixel(const struct pieces *pieces, maze_point at, int32_t reach, maze_point *nearest) {
    const int64_t too_far = (int64_t)reach * reach + 1;
    int64_t least = too_far;
    /* Rows are taken nearest first: 0, -1, 1, -2 and so on. */
    for (int32_t dy = 0; (int64_t)dy * dy < least; dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t y = at.y + dy;
        if (y < 0 || y >= pieces->grid->height)
            continue;
        for (uint32_t i = run_from(pieces, at.x - reach, y);
             i < pieces->rows[y + 1] && pieces->runs[i].first <= at.x + reach; i++) {
            const struct run run = pieces->runs[i];
            const maze_point pixel = {MIN(MAX(at.x, run.first), run.end - 1), y, 0};
            if (pieces->items[run.piece].is_chosen && square_distance(at, pixel) < least) {
                least = square_distance(at, pixel);
                *nearest = pixel;
            }
        }
    }
    return least < too_far;
}

void mask_add_box(struct mask mask, struct box box) {
    for (int32_t y = MAX(box.top, 0); y < MIN(box.bottom, mask.grid->height); y++)
        mask_add_run(mask, y, MAX(box.left, 0), MIN(box.right, mask.grid->width));
}

struct piece total_of(const struct pieces *pieces) {
    struct piece total = {.box = {INT32_MAX, INT32_MAX, 0, 0}};
    for (const struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++)
        if (piece->is_chosen)
            total = (struct piece){box_union(total.box, piece->box), total.area + piece->area,
                                   total.perimeter + piece->perimeter, true};
    return total;
}
