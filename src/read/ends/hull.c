/* Finds the cells outside the hull of a grid's walls. The "span" of a row or a column runs from its first
 * wall to its last. From each cell at the edge of the grid, a ray goes straight inward until it enters the
 * span of any row or column, and the cells that it passes are outside. A flood fill would not do, because it
 * would run in through the openings.
 *
 * A margin may be nearly all of a large picture, so everything here takes a strip of cells at a time. */
#include "read/ends/pipeline.h"

/* The cells in a strip: a whole number of bytes, and no more than one load gives. */
enum { STRIP = BITS_PER_LOAD };

/* A range of a row or column, such as from its first wall to its last. It is empty if first > last. */
struct wall_span {
    int32_t first, last;
};

static const struct wall_span NO_SPAN = {1, 0};

/* The cells of the strip that begins at `first` which lie within the span. */
static inline uint64_t span_bits(struct wall_span span, int32_t first) {
    const int32_t low = MAX(span.first - first, 0);
    const int32_t high = MIN(span.last - first, STRIP - 1);
    return low > high ? 0 : low_bits((size_t)high + 1) & ~low_bits((size_t)low);
}

static uint64_t walls_at(const struct grid *grid, int32_t x, int32_t y, uint64_t among) {
    return ~bits_from(grid->bits, grid_node_xy(grid, x, y)) & among;
}

/* Returns the walls among those cells of the strip, and removes them from *among. */
static uint64_t take_walls(const struct grid *grid, int32_t x, int32_t y, uint64_t *among) {
    const uint64_t walls = walls_at(grid, x, y, *among);
    *among &= ~walls;
    return walls;
}

/* Finds the span of the walls in each row, counting only those inside the rectangle `across` by `down`. */
static void span_rows(const struct grid *grid, struct wall_span across, struct wall_span down,
                      struct wall_span *rows) {
    for (int32_t y = 0; y < grid->height; y++)
        rows[y] = NO_SPAN;
    for (int32_t y = down.first; y <= down.last; y++) {
        int32_t left = across.first;
        while (left <= across.last && !walls_at(grid, left, y, span_bits(across, left)))
            left += MIN(STRIP, across.last + 1 - left);
        if (left > across.last)
            continue;
        int32_t right = left + (across.last - left) / STRIP * STRIP;
        while (!walls_at(grid, right, y, span_bits(across, right)))
            right -= STRIP;
        rows[y] = (struct wall_span){
            left + (int32_t)lowest_bit(walls_at(grid, left, y, span_bits(across, left))),
            right + 63 - (int32_t)leading_zeros(walls_at(grid, right, y, span_bits(across, right)))};
    }
}

/* Does the same for each column. */
static void span_columns(const struct grid *grid, struct wall_span across, struct wall_span down,
                         struct wall_span *columns) {
    for (int32_t x = 0; x < grid->width; x++)
        columns[x] = NO_SPAN;
    for (int32_t x = across.first; x <= across.last; x += MIN(STRIP, across.last + 1 - x)) {
        uint64_t blank = span_bits(across, x);
        for (int32_t y = down.first; y <= down.last && blank; y++)
            for (uint64_t walls = take_walls(grid, x, y, &blank); walls; walls &= walls - 1)
                columns[x + (int32_t)lowest_bit(walls)].first = y;
        uint64_t unfinished = span_bits(across, x) & ~blank;
        for (int32_t y = down.last; unfinished; y--)
            for (uint64_t walls = take_walls(grid, x, y, &unfinished); walls; walls &= walls - 1)
                columns[x + (int32_t)lowest_bit(walls)].last = y;
    }
}

/* The longest stretch of rows or columns that has no blank one in it. */
static struct wall_span longest_stretch(const struct wall_span *lines, int32_t count) {
    struct wall_span best = {0, -1};
    for (int32_t i = 0, first = 0; i < count; i++) {
        if (lines[i].first > lines[i].last)
            first = i + 1;
        else if (i - first > best.last - best.first)
            best = (struct wall_span){first, i};
    }
    return best;
}

/* `x` must be the first cell of a strip. */
static void mark_outside(struct hull *hull, int32_t x, int32_t y, uint64_t cells) {
    uint8_t *bytes = hull->outside + grid_node_xy(hull->grid, x, y) / 8;
    hull->outside_count += count_bits(cells & ~load_word(bytes));
    store_word(bytes, load_word(bytes) | cells);
}

static void mark_span(struct hull *hull, struct wall_span span, int32_t y) {
    for (int32_t strip = span.first / STRIP; span.first <= span.last && strip <= span.last / STRIP; strip++)
        mark_outside(hull, strip * STRIP, y, span_bits(span, strip * STRIP));
}

/* Marks what can be seen from the top or the bottom. Only the spans of rows need to stop the view, because a
 * column's own span begins with a wall, and that wall is in the span of its row. */
static void look_along_columns(struct hull *hull, const struct wall_span *rows, bool is_upward) {
    const struct grid *grid = hull->grid;
    for (int32_t strip = 0; strip <= (grid->width - 1) / STRIP; strip++) {
        uint64_t in_view = span_bits((struct wall_span){0, grid->width - 1}, strip * STRIP);
        for (int32_t i = 0; i < grid->height && in_view; i++) {
            const int32_t y = is_upward ? grid->height - 1 - i : i;
            in_view &= ~span_bits(rows[y], strip * STRIP);
            mark_outside(hull, strip * STRIP, y, in_view);
        }
    }
}

/* Marks what can be seen from the left or the right, up to the span of a column or else the far side. */
static void look_along_rows(struct hull *hull, const struct wall_span *columns, bool is_leftward) {
    const struct grid *grid = hull->grid;
    for (int32_t strip = 0; strip <= (grid->height - 1) / STRIP; strip++) {
        uint64_t in_view = span_bits((struct wall_span){0, grid->height - 1}, strip * STRIP);
        for (int32_t seen = 0; in_view; seen++) {
            const int32_t x = is_leftward ? grid->width - 1 - seen : seen;
            uint64_t stopped = seen == grid->width ? in_view : in_view & span_bits(columns[x], strip * STRIP);
            for (in_view &= ~stopped; stopped; stopped &= stopped - 1)
                mark_span(hull,
                          is_leftward ? (struct wall_span){x + 1, grid->width - 1}
                                      : (struct wall_span){0, x - 1},
                          strip * STRIP + (int32_t)lowest_bit(stopped));
        }
    }
}

bool hull_find(struct hull *hull, struct pool *pool, const struct grid *grid, bool is_picture) {
    *hull = (struct hull){grid, grid_new_bitmap(grid, pool), 0};
    struct wall_span *rows = pool_alloc(pool, (size_t)grid->height, sizeof *rows);
    struct wall_span *columns = pool_alloc(pool, (size_t)grid->width, sizeof *columns);
    if (!rows || !columns || !hull->outside)
        return false;
    struct wall_span across = {0, grid->width - 1};
    struct wall_span down = {0, grid->height - 1};
    if (is_picture) { /* A blank row or column parts the maze from whatever stands beside it. */
        span_rows(grid, across, down, rows);
        down = longest_stretch(rows, grid->height);
        span_columns(grid, across, down, columns);
        across = longest_stretch(columns, grid->width);
    }
    span_rows(grid, across, down, rows);
    span_columns(grid, across, down, columns);
    for (int is_backward = 0; is_backward < 2; is_backward++) {
        look_along_columns(hull, rows, is_backward);
        look_along_rows(hull, columns, is_backward);
    }
    return true;
}
