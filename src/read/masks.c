/* Binary image analysis: connected components, morphology and routes. All of it works on runs or on whole
 * words of a bitmap, because a photo has millions of pixels and is analysed many times over. */
#include "read/masks.h"

#include "base/algorithms.h"

void mask_add_box(struct mask mask, struct box box) {
    for (int32_t y = MAX(box.top, 0); y < MIN(box.bottom, mask.grid->height); y++)
        mask_add_run(mask, y, MAX(box.left, 0), MIN(box.right, mask.grid->width));
}

/* Labelling components. Each row is cut into runs, and a union-find joins each run to those that it touches
 * in the row above. Until the components are numbered, a run's `component` is its parent in the union-find:
 * an earlier run, or the run itself. Keeping the parents there saves an array as long as the runs. */

static uint32_t first_run_of_component(struct run *runs, uint32_t run) {
    while (runs[run].component != run)
        run = runs[run].component = runs[runs[run].component].component;
    return run;
}

/* Appends the runs of a row to the `count` that are already listed, and returns the new count. */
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

/* Returns how many pairs of components were merged. */
static uint32_t join_to_row_above(const struct mask_components *components, int32_t y, enum joining joining) {
    struct run *runs = components->runs;
    const int32_t slack = joining == BY_CORNERS;
    uint32_t joins = 0;
    for (uint32_t above = components->rows[y - 1], run = components->rows[y];
         above < components->rows[y] && run < components->rows[y + 1];) {
        if (runs[above].first < runs[run].end + slack && runs[run].first < runs[above].end + slack) {
            const uint32_t a = first_run_of_component(runs, above);
            const uint32_t b = first_run_of_component(runs, run);
            runs[MAX(a, b)].component = MIN(a, b);
            joins += a != b;
        }
        if (runs[above].end < runs[run].end)
            above++;
        else
            run++;
    }
    return joins;
}

/* Counts the mask's pixels in row `y` that lie in the same columns as the run. */
static uint32_t count_in_run(struct mask mask, int32_t y, struct run run) {
    uint32_t count = 0;
    for (int32_t x = run.first; x < run.end; x += BITS_PER_LOAD)
        count += count_bits(bits_from(mask.bits, grid_node_xy(mask.grid, x, y)) &
                            low_bits((size_t)MIN(run.end - x, BITS_PER_LOAD)));
    return count;
}

uint64_t mask_count_in_box(struct mask mask, struct box box) {
    const struct run columns = {MAX(box.left, 0), MIN(box.right, mask.grid->width), 0};
    uint64_t count = 0;
    for (int32_t y = MAX(box.top, 0); y < MIN(box.bottom, mask.grid->height); y++)
        count += count_in_run(mask, y, columns);
    return count;
}

struct box mask_bounds(struct mask mask, bool value) {
    const uint64_t flip = value ? 0 : UINT64_MAX;
    const struct grid *grid = mask.grid;
    struct box box = NO_BOX;
    for (int32_t y = 0; y < grid->height; y++) {
        const uint8_t *row = mask.bits + grid_node_xy(grid, 0, y) / 8;
        for (int32_t x = 0; x < grid->width; x += 64) {
            const uint64_t word = (load_word(row + x / 8) ^ flip) & low_bits((size_t)(grid->width - x));
            if (word)
                box = box_union(box, (struct box){x + (int32_t)lowest_bit(word), y,
                                                  x + 64 - (int32_t)leading_zeros(word), y + 1});
        }
    }
    return box;
}

/* A run adds its whole perimeter, less twice the length along which it touches the row above. */
static void number_and_measure(struct mask_components *components, struct mask mask) {
    struct run *runs = components->runs;
    for (int32_t y = 0; y < mask.grid->height; y++) {
        for (uint32_t i = components->rows[y]; i < components->rows[y + 1]; i++) {
            const struct box box = {runs[i].first, y, runs[i].end, y + 1};
            const bool is_first = runs[i].component == i;
            runs[i].component = is_first ? (uint32_t)components->count++ : runs[runs[i].component].component;
            struct mask_component *component = &components->items[runs[i].component];
            if (is_first)
                *component = (struct mask_component){.box = box, .is_chosen = true};
            const uint32_t length = (uint32_t)(box.right - box.left);
            component->box = box_union(component->box, box);
            component->area += length;
            component->perimeter += 2 * (1 + length - count_in_run(mask, y - 1, runs[i]));
        }
    }
}

bool components_find(struct mask_components *components, struct pool *pool, struct mask mask,
                     enum joining joining) {
    const struct grid *grid = mask.grid;
    size_t count = (size_t)mask_count_runs(mask);
    *components = (struct mask_components){
        .grid = grid,
        .runs = pool_alloc(pool, count + 1, sizeof *components->runs),
        .rows = pool_zeroed(pool, (size_t)grid->height + 1, sizeof *components->rows)};
    if (!components->runs || !components->rows)
        return false;
    for (int32_t y = 0; y < grid->height; y++) {
        components->rows[y + 1] = list_row(mask, y, components->runs, components->rows[y]);
        count -= y ? join_to_row_above(components, y, joining) : 0;
    }
    components->items = pool_alloc(pool, count + 1, sizeof *components->items);
    if (!components->items)
        return false;
    number_and_measure(components, mask);
    assert(components->count == count);
    return true;
}

void components_release(struct mask_components *components, struct pool *pool) {
    pool_release(pool, components->items);
    pool_release(pool, components->runs);
    pool_release(pool, components->rows);
    *components = (struct mask_components){0};
}

/* Questions about components. */

/* The first run of the row that ends after `x`, or the first of the next row. */
static uint32_t run_from(const struct mask_components *components, int32_t x, int32_t y) {
    const uint32_t first = components->rows[y];
    return first + (uint32_t)lower_bound(components->runs + first, components->rows[y + 1] - first,
                                         sizeof(struct run), offsetof(struct run, end),
                                         (uint32_t)MAX(x + 1, 0));
}

struct mask_component *component_at(const struct mask_components *components, maze_point at) {
    assert(grid_contains(components->grid, at));
    const uint32_t run = run_from(components, at.x, at.y);
    const bool is_held = run < components->rows[at.y + 1] && components->runs[run].first <= at.x;
    return is_held ? &components->items[components->runs[run].component] : NULL;
}

const struct mask_component *longest_component(const struct mask_components *components) {
    const struct mask_component *longest = NULL;
    for (const struct mask_component *component = components->items; component != LIST_END(components);
         component++)
        if (component->is_chosen && (!longest || component->perimeter > longest->perimeter))
            longest = component;
    return longest;
}

struct mask_component total_of(const struct mask_components *components) {
    struct mask_component total = {.box = NO_BOX};
    for (const struct mask_component *component = components->items; component != LIST_END(components);
         component++)
        if (component->is_chosen)
            total =
                (struct mask_component){box_union(total.box, component->box), total.area + component->area,
                                        total.perimeter + component->perimeter, true};
    return total;
}

void choose_touching(const struct mask_components *components, struct mask mask) {
    for (size_t i = 0; i < components->count; i++)
        components->items[i].is_chosen = false;
    for (int32_t y = 0; y < components->grid->height; y++)
        for (uint32_t i = components->rows[y]; i < components->rows[y + 1]; i++)
            if (count_in_run(mask, y, components->runs[i]))
                components->items[components->runs[i].component].is_chosen = true;
}

struct mask chosen_pixels(struct pool *pool, const struct mask_components *components) {
    const struct mask mask = mask_new(pool, components->grid);
    for (int32_t y = 0; mask.bits && y < components->grid->height; y++)
        for (uint32_t i = components->rows[y]; i < components->rows[y + 1]; i++)
            if (components->items[components->runs[i].component].is_chosen)
                mask_add_run(mask, y, components->runs[i].first, components->runs[i].end);
    return mask;
}

bool nearest_chosen_pixel(const struct mask_components *components, maze_point at, int32_t reach,
                          maze_point *nearest) {
    const int64_t too_far = (int64_t)reach * reach + 1;
    int64_t least = too_far;
    /* Rows are taken nearest first: 0, -1, 1, -2 and so on. */
    for (int32_t dy = 0; (int64_t)dy * dy < least; dy = dy < 0 ? -dy : -dy - 1) {
        const int32_t y = at.y + dy;
        if (y < 0 || y >= components->grid->height)
            continue;
        for (uint32_t i = run_from(components, at.x - reach, y);
             i < components->rows[y + 1] && components->runs[i].first <= at.x + reach; i++) {
            const struct run run = components->runs[i];
            const maze_point pixel = {MIN(MAX(at.x, run.first), run.end - 1), y, 0};
            if (components->items[run.component].is_chosen && square_distance(at, pixel) < least) {
                least = square_distance(at, pixel);
                *nearest = pixel;
            }
        }
    }
    return least < too_far;
}

/* Morphology. Dilating by an octagon is the same as dilating by four line segments in turn, and each of those
 * takes only a few shifts of the whole bitmap. */

/* A copy of a mask within a blank rim. The rim is wider than the disc's radius, so that no shift carries a
 * pixel from the end of one row into the picture's part of the next. */
struct padded_mask {
    struct pool *pool;
    struct grid grid;
    struct mask mask, spare;
    int32_t rim;
};

static uint8_t *padded_row(const struct padded_mask *padded, int32_t y) {
    return padded->mask.bits + grid_node_xy(&padded->grid, padded->rim, padded->rim + y) / 8;
}

static bool pad(struct padded_mask *padded, struct pool *pool, struct mask mask, int32_t radius) {
    const struct grid *grid = mask.grid;
    *padded = (struct padded_mask){.pool = pool, .rim = radius / 8 * 8 + 8};
    const uint64_t rims = 2 * (uint64_t)padded->rim;
    if (!grid_lay_out(&padded->grid, (uint64_t)grid->width + rims, (uint64_t)grid->height + rims,
                      pool->error))
        return false;
    padded->mask = mask_new(pool, &padded->grid);
    padded->spare = mask_new(pool, &padded->grid);
    if (!padded->mask.bits || !padded->spare.bits)
        return false;
    for (int32_t y = 0; y < grid->height; y++)
        memcpy(padded_row(padded, y), mask.bits + grid_node_xy(grid, 0, y) / 8, grid->stride / 8);
    return true;
}

/* Returns the mask without its rim, and releases the padded copy. */
static struct mask unpad(struct padded_mask *padded, const struct grid *grid) {
    const struct mask mask = mask_new(padded->pool, grid);
    for (int32_t y = 0; mask.bits && y < grid->height; y++) {
        uint8_t *row =
            memcpy(mask.bits + grid_node_xy(grid, 0, y) / 8, padded_row(padded, y), grid->stride / 8);
        row[grid->width / 8] &= (uint8_t)low_bits((size_t)grid->width % 8);
    }
    mask_release(padded->pool, padded->mask);
    mask_release(padded->pool, padded->spare);
    return mask;
}

/* Sets each bit that lies `offset` before or after a set bit. */
static void spread(struct padded_mask *padded, size_t offset) {
    const size_t size = padded->grid.nodes / 8;
    const size_t bytes = offset / 8;
    const unsigned shift = offset % 8;
    const uint8_t *restrict from = padded->mask.bits;
    uint8_t *restrict to = padded->spare.bits;
    memcpy(to, from, size);
    for (size_t i = 0; i + bytes + 8 <= size; i += 8)
        store_word(to + i, load_word(to + i) | load_word(from + i + bytes) >> shift |
                               load_word(from + i + bytes + 1) << (8 - shift));
    for (size_t i = 0; i + bytes + 8 <= size; i += 8)
        store_word(to + i + bytes, load_word(to + i + bytes) | load_word(from + i) << shift |
                                       load_word(from + i - 1) >> (8 - shift));
    const struct mask spread_mask = padded->spare;
    padded->spare = padded->mask;
    padded->mask = spread_mask;
}

/* Dilates by `reach` pixels each way along a line whose pixels are `step` apart. Each pass can treble the
 * length that has been covered. */
static void sweep_line(struct padded_mask *padded, size_t step, int32_t reach) {
    for (int32_t done = 0; done < reach;) {
        const int32_t more = MIN(2 * done + 1, reach - done);
        spread(padded, step * (size_t)more);
        done += more;
    }
}

static void sweep_disc(struct padded_mask *padded, int32_t radius) {
    const size_t stride = padded->grid.stride;
    enum { SLANT_PERCENT = 29 }; /* 1 - 1/sqrt(2), which makes the octagon regular */
    const int32_t slant = radius * SLANT_PERCENT / 100;
    sweep_line(padded, 1, radius - 2 * slant);
    sweep_line(padded, stride, radius - 2 * slant);
    sweep_line(padded, stride + 1, slant);
    sweep_line(padded, stride - 1, slant);
}

struct mask mask_grown(struct pool *pool, struct mask mask, int32_t radius) {
    struct padded_mask padded;
    if (!pad(&padded, pool, mask, radius))
        return (struct mask){0};
    sweep_disc(&padded, radius);
    return unpad(&padded, mask.grid);
}

/* The outermost pixels of the rim are clear of every wall, so the first component surrounds
 * all the others. */
static bool keep_outer_component(struct padded_mask *padded) {
    struct mask_components centres;
    if (!components_find(&centres, padded->pool, padded->mask, BY_SIDES))
        return false;
    for (size_t i = 1; i < centres.count; i++)
        centres.items[i].is_chosen = false;
    mask_release(padded->pool, padded->mask);
    padded->mask = chosen_pixels(padded->pool, &centres);
    components_release(&centres, padded->pool);
    return padded->mask.bits != NULL;
}

/* Finds where the disc's centre can be, and then dilates that by the disc. */
static struct mask cover(struct pool *pool, struct mask walls, int32_t radius, bool is_from_beyond) {
    struct padded_mask padded;
    if (!pad(&padded, pool, walls, radius))
        return (struct mask){0};
    sweep_disc(&padded, radius);
    mask_invert(padded.mask);
    if (is_from_beyond && !keep_outer_component(&padded))
        return (struct mask){0};
    sweep_disc(&padded, radius);
    return unpad(&padded, walls.grid);
}

struct mask room_for_disc(struct pool *pool, struct mask walls, int32_t radius) {
    return cover(pool, walls, radius, false);
}

struct mask reach_of_disc(struct pool *pool, struct mask walls, int32_t radius) {
    return cover(pool, walls, radius, true);
}

/* Routes. */

bool route_measure(struct pool *pool, struct mask floor, const maze_point ends[2], int32_t reach,
                   int64_t *steps) {
    maze_point nearest[2];
    *steps = NO_ROUTE;
    if (!nearest_in_mask(floor, ends[0], reach, &nearest[0]) ||
        !nearest_in_mask(floor, ends[1], reach, &nearest[1]))
        return true;
    const node_id start = grid_node(floor.grid, nearest[0]);
    const node_id goal = grid_node(floor.grid, nearest[1]);
    struct mask_flood flood = {pool, .unvisited = mask_copy(pool, floor)};
    if (!flood.unvisited.bits || !mask_flood_seed(&flood, start))
        return false;
    int64_t step = 0;
    for (; flood.wave.count && bit_at(flood.unvisited.bits, goal); step++)
        if (!mask_flood_step(&flood))
            return false;
    *steps = bit_at(flood.unvisited.bits, goal) ? NO_ROUTE : step;
    mask_flood_release(&flood);
    return true;
}
