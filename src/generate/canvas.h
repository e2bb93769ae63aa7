/* What a generator draws on: the text of a maze, all wall at first. Rooms are the cells at odd coordinates.
 */
#ifndef GENERATE_CANVAS_H
#define GENERATE_CANVAS_H

#include "base/choice.h"
#include "model/space.h"

enum { WALL = '#', FLOOR = '.', STREAMED_ROWS = 8 };

struct canvas {
    struct pool pool;
    int32_t width, height;
    int32_t columns, rows; /* of rooms */
    uint32_t row_mask;     /* all ones, unless only the last STREAMED_ROWS rows are kept */
    char *text;
    maze_point start, goal;
    uint32_t braid, density;
    uint64_t random;
    int32_t braided, written; /* rows */
    maze_sink *sink;
    void *context;
};

static inline char *cell_at(const struct canvas *canvas, int32_t x, int32_t y) {
    return canvas->text + ((uint32_t)y & canvas->row_mask) * ((size_t)canvas->width + 1) + (size_t)x;
}

static inline bool is_inside(const struct canvas *canvas, int32_t x, int32_t y) {
    return x > 0 && y > 0 && x < canvas->width - 1 && y < canvas->height - 1;
}

/* SplitMix64, by Steele, Lea and Flood: whole numbers only, so a seed means the same on every platform. For
 * the same reason, never call this twice in one expression. */
static inline uint32_t random_below(struct canvas *canvas, uint32_t limit) {
    uint64_t mixed = canvas->random += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((mixed >> 32) * limit >> 32);
}

static inline maze_point step_from(maze_point at, way_id way, int32_t cells) {
    return (maze_point){at.x + cells * MOVES[way].dx, at.y + cells * MOVES[way].dy, 0};
}

static inline char *cell_of(const struct canvas *canvas, maze_point at) {
    return cell_at(canvas, at.x, at.y);
}

/* A random way to an inner cell two steps away that holds `far`, past one that holds `near`. Either may be 0,
 * for anything. */
bool choose_way(struct canvas *canvas, maze_point at, char near, char far, way_id *way);
/* Says that the rows before this one are drawn, so that they can be braided and written. */
bool canvas_flush(struct canvas *canvas, int32_t end);

/* False if memory ran out or a write failed. */
typedef bool generator_function(struct canvas *canvas);

generator_function carve_backtracker, carve_kruskal, carve_prim, carve_wilson, carve_eller, carve_division,
    carve_rooms, carve_caves, carve_random;

choice_table generator_choice;

#endif
