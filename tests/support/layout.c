#include "support/layout.h"

#include <assert.h>

enum { MOST_SIDES_A_CELL = 6 };
static const double TURN = 2 * M_PI;

static struct spot spot_round(struct spot centre, double radius, double turns) {
    return (struct spot){centre.x + radius * cos(turns * TURN), centre.y + radius * sin(turns * TURN)};
}

struct spot side_spot(const struct segment *side, double share) {
    const struct spot origin = {0, 0};
    const struct spot on_chord = spot_between(side->from, side->to, share);
    if (!side->is_arc)
        return on_chord;
    return spot_between(origin, on_chord,
                        spot_distance(origin, side->from) / spot_distance(origin, on_chord));
}

static void add_side(struct geometry *layout, struct segment side) {
    assert(layout->side_count < MOST_SIDES_A_CELL * layout->cell_count);
    layout->sides[layout->side_count++] = side;
}

/* The number of the cell at that column and row of a lattice of `size` by `size`. */
static int lattice_cell(enum layout_shape shape, int size, int x, int y) {
    const bool is_left_out =
        x < 0 || y < 0 || x >= size || y >= size || (shape == LAYOUT_L && x >= size / 2 && y < size / 2) ||
        (shape == LAYOUT_U && x >= size / 3 && x < size - size / 3 && y < size / 2) ||
        (shape == LAYOUT_HEXAGON && abs(x + y - (size - 1)) > size / 2) ||
        (shape == LAYOUT_TRIANGLE && abs(x - size / 2) > y) || (shape == LAYOUT_TRIANGLE && y > size / 2);
    return is_left_out ? LAYOUT_OUTSIDE : y * size + x;
}

/* A regular polygon. Its sides go clockwise, and beyond each is the cell that its step leads to. */
struct polygon {
    struct spot centre;
    int sides;
    double facing; /* of the first side, in turns from the east */
    int steps[MOST_SIDES_A_CELL][2];
};

static struct polygon polygon_at(enum layout_shape shape, int size, int x, int y) {
    const double rise = sqrt(3) / 2;
    if (shape == LAYOUT_HEXAGON)
        return (struct polygon){
            {x + y / 2.0, y * rise}, 6, 0, {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
    if (shape != LAYOUT_TRIANGLE)
        return (struct polygon){{x, y}, 4, 0, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    if ((x + y + size / 2) % 2 == 0)
        return (struct polygon){{x * rise, 1.5 * y + 1}, 3, 0.25, {{0, 1}, {-1, 0}, {1, 0}}};
    return (struct polygon){{x * rise, 1.5 * y + 0.5}, 3, -0.25, {{0, -1}, {1, 0}, {-1, 0}}};
}

static void lay_lattice(struct geometry *layout, enum layout_shape shape, int size) {
    for (int cell = 0; cell < size * size; cell++) {
        const int x = cell % size;
        const int y = cell / size;
        if (lattice_cell(shape, size, x, y) == LAYOUT_OUTSIDE)
            continue;
        const struct polygon polygon = polygon_at(shape, size, x, y);
        const double radius = 0.5 / cos(TURN / 2 / polygon.sides);
        layout->centres[cell] = polygon.centre;
        for (int i = 0; i < polygon.sides; i++) {
            const struct segment side = {
                spot_round(polygon.centre, radius, polygon.facing + (i - 0.5) / polygon.sides),
                spot_round(polygon.centre, radius, polygon.facing + (i + 0.5) / polygon.sides),
                .cells = {cell, lattice_cell(shape, size, x + polygon.steps[i][0], y + polygon.steps[i][1])}};
            if (side.cells[1] < cell)
                add_side(layout, side);
        }
    }
}

/* Cell 0 is the room. A ring has twice the cells of the one inside it, as soon as they are wide enough. */
static void lay_rings(struct geometry *layout, int size) {
    const struct spot origin = layout->centres[0] = (struct spot){0, 0};
    const int rings = size / 2 - 1;
    int first = 0;
    int count = 1;
    for (int ring = 0; ring < rings; ring++) {
        const double radius = ring + 1.5;
        const int inner_first = first;
        const int inner_count = count;
        first += count;
        count = ring == 0 ? 8 : TURN * radius >= 2 * count ? 2 * count : count;
        assert(first + count <= layout->cell_count);
        for (int i = 0; i < count; i++) {
            const double from = (double)i / count;
            const double to = (i + 1.0) / count;
            const struct spot corner = spot_round(origin, radius, to);
            const struct spot outer_corner = spot_round(origin, radius + 1, to);
            const int cell = first + i;
            layout->centres[cell] = spot_round(origin, radius + 0.5, (from + to) / 2);
            add_side(layout,
                     (struct segment){corner, outer_corner, .cells = {cell, first + (i + 1) % count}});
            add_side(layout, (struct segment){spot_round(origin, radius, from), corner, .is_arc = true,
                                              .cells = {cell, inner_first + i * inner_count / count}});
            if (ring == rings - 1)
                add_side(layout, (struct segment){spot_round(origin, radius + 1, from), outer_corner,
                                                  .is_arc = true, .cells = {cell, LAYOUT_OUTSIDE}});
        }
    }
}

/* A depth-first walk, as its routes are long and so show a leak. It leaves `room` with one door. */
static void carve(struct geometry *layout, int first, int room) {
    struct cell {
        int sides[8], side_count, parent;
        bool is_seen;
    } *cells = allocate((size_t)layout->cell_count, sizeof *cells);
    for (int i = 0; i < layout->side_count; i++) {
        for (int j = 0; j < 2 && layout->sides[i].cells[1] != LAYOUT_OUTSIDE; j++) {
            struct cell *cell = &cells[layout->sides[i].cells[j]];
            assert(cell->side_count < (int)COUNT_OF(cell->sides));
            cell->sides[cell->side_count++] = i;
        }
    }
    cells[first].parent = LAYOUT_OUTSIDE;
    for (int at = first; at != LAYOUT_OUTSIDE;) {
        struct cell *cell = &cells[at];
        cell->is_seen = true;
        if (at == room || cell->side_count == 0) {
            at = cell->parent;
            continue;
        }
        int *chosen = &cell->sides[random_below(cell->side_count)];
        struct segment *side = &layout->sides[*chosen];
        *chosen = cell->sides[--cell->side_count];
        const int next = side->cells[side->cells[0] == at];
        if (!cells[next].is_seen) {
            side->is_open = true;
            cells[next].parent = at;
            at = next;
        }
    }
    free(cells);
}

int layout_cell_near(const struct geometry *layout, struct spot spot) {
    int nearest = 0;
    for (int i = 1; i < layout->cell_count; i++)
        if (spot_distance(layout->centres[i], spot) < spot_distance(layout->centres[nearest], spot))
            nearest = i;
    return nearest;
}

static struct spot middle_of(const struct geometry *layout) {
    struct spot mean = {0, 0};
    for (int i = 0; i < layout->side_count; i++)
        mean = spot_between(mean, side_spot(&layout->sides[i], 0.5), 1.0 / (i + 1));
    return mean;
}

static struct segment *random_outer_side(const struct geometry *layout) {
    for (;;) {
        struct segment *side = &layout->sides[random_below(layout->side_count)];
        if (side->cells[1] == LAYOUT_OUTSIDE)
            return side;
    }
}

/* The second gap is the farthest of a few, so it is well away from the first but not always opposite. */
static void choose_ends(struct geometry *layout, enum layout_ends ends) {
    enum { TRIES = 8 };
    struct segment *first = random_outer_side(layout);
    struct segment *second = first;
    for (int i = 0; i < TRIES; i++) {
        struct segment *other = random_outer_side(layout);
        if (spot_distance(other->from, first->from) > spot_distance(second->from, first->from))
            second = other;
    }
    first->is_open = ends != LAYOUT_NO_GAPS;
    second->is_open = ends == LAYOUT_TWO_GAPS;
    layout->gaps[0] = first->is_open ? first : NULL;
    layout->gaps[1] = second->is_open ? second : NULL;
    layout->end_cells[0] = first->cells[0];
    layout->end_cells[1] =
        ends == LAYOUT_GAP_AND_CENTRE ? layout_cell_near(layout, middle_of(layout)) : second->cells[0];
}

struct geometry layout_new(enum layout_shape shape, enum layout_ends ends, int cells_across) {
    assert(cells_across >= 4);
    const int size = shape == LAYOUT_TRIANGLE  ? 2 * cells_across - 1
                     : shape == LAYOUT_HEXAGON ? cells_across | 1
                                               : cells_across;
    struct geometry layout = {.cell_count = size * size};
    layout.centres = allocate((size_t)layout.cell_count, sizeof *layout.centres);
    layout.sides = allocate((size_t)layout.cell_count, MOST_SIDES_A_CELL * sizeof *layout.sides);
    for (int i = 0; i < layout.cell_count; i++)
        layout.centres[i].x = HUGE_VAL;
    if (shape == LAYOUT_CIRCLE)
        lay_rings(&layout, size);
    else
        lay_lattice(&layout, shape, size);
    choose_ends(&layout, ends);
    carve(&layout, layout.end_cells[0], shape == LAYOUT_CIRCLE ? 0 : LAYOUT_OUTSIDE);
    return layout;
}

void layout_free(struct geometry *layout) {
    free(layout->centres);
    free(layout->sides);
}
