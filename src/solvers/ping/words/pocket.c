#include "solvers/ping/words/pocket.h"

#include "solvers/ping/steps.h"

enum { REACH = 27, SPAN = 2 * REACH + 1 };

static uint64_t flood_row(uint64_t cells, uint64_t open) {
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        cells |= (((open + cells) ^ open) | cells >> 1) & open;
    }
    return cells;
}

/* Whether everything that `at` can reach is within REACH of it each way. */
static bool is_shut_in(const struct grid *grid, maze_point at) {
    const int32_t left = MAX(at.x - REACH, 0);
    const int32_t top = MAX(at.y - REACH, 0);
    const int32_t rows = MIN(at.y + REACH + 1, grid->height) - top;
    const uint64_t inside = low_bits((size_t)(MIN(at.x + REACH + 1, grid->width) - left));
    const uint64_t rim = (at.x >= REACH ? 1 : 0) | (uint64_t)1 << (at.x - left + REACH);

    uint64_t reached[SPAN + 2] = {0}; /* with an empty row before and after */
    reached[at.y - top + 1] = (uint64_t)1 << (at.x - left);
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t sweep = 0; sweep < 2 * rows; sweep++) {
            const int32_t row = sweep < rows ? sweep : 2 * rows - 1 - sweep;
            const uint64_t near = reached[row] | reached[row + 1] | reached[row + 2];
            if (!near)
                continue;
            const uint64_t open = bits_from(grid->bits, grid_node_xy(grid, left, top + row)) & inside;
            const uint64_t cells = flood_row(near & open, open);
            if (cells & rim || (cells && (top + row == at.y - REACH || top + row == at.y + REACH)))
                return false;
            grew |= cells != reached[row + 1];
            reached[row + 1] = cells;
        }
    }
    return true;
}

bool is_either_in_pocket(const struct grid *grid, maze_point a, maze_point b) {
    return steps_apart(a, b) > 2 * REACH && (is_shut_in(grid, a) || is_shut_in(grid, b));
}
