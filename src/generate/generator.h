/* Making mazes. An algorithm (algorithms.c) carves a maze into a canvas, and generator.c then braids the
 * canvas, which opens some dead ends to make loops, and writes it out. The public functions of a generator
 * are declared in mazesolve.h.
 *
 * Most algorithms treat the maze as a graph. Its vertices are the cells whose coordinates are both odd,
 * and a passage is the opened cell between two of them. A maze is perfect if its passages are
 * a spanning tree. */
#ifndef GENERATE_GENERATOR_H
#define GENERATE_GENERATOR_H

#include "base/choice.h"
#include "model/space.h"

enum {
    WALL = '#',
    FLOOR = '.',
    ANY_CELL = 0,     /* matches any cell in choose_way */
    STREAMED_ROWS = 8 /* a power of two, above the 4 rows that canvas_flush holds back plus 2 being drawn */
};

/* What an algorithm draws on: the text of the maze, which is all wall at first. */
struct canvas {
    struct pool pool;
    int32_t width, height; /* in cells */
    int32_t columns, rows; /* in vertices */
    uint32_t row_mask;     /* all ones, unless the text is a ring of just the last STREAMED_ROWS rows */
    char *text;            /* each row has room for a newline after it */
    maze_point start, goal;
    uint32_t braid, density;  /* percentages */
    uint64_t random;          /* the state of random_below */
    int32_t braided, written; /* how many rows have been braided, and written */
    maze_sink *sink;
    void *context;
};

static inline char *cell_at(const struct canvas *canvas, int32_t x, int32_t y) {
    assert(x >= 0 && x < canvas->width && y >= 0 && y < canvas->height);
    return canvas->text + ((uint32_t)y & canvas->row_mask) * ((size_t)canvas->width + 1) + (size_t)x;
}

static inline char *cell_of(const struct canvas *canvas, maze_point at) {
    return cell_at(canvas, at.x, at.y);
}

/* Whether a cell is within the outer wall. */
static inline bool is_inside(const struct canvas *canvas, int32_t x, int32_t y) {
    return x > 0 && y > 0 && x < canvas->width - 1 && y < canvas->height - 1;
}

static inline maze_point step_from(maze_point at, way_id way, int32_t cells) {
    return (maze_point){at.x + cells * MOVES[way].dx, at.y + cells * MOVES[way].dy, 0};
}

/* Opens the passage that leaves a vertex in that direction. */
static inline void open_passage(struct canvas *canvas, maze_point at, way_id way) {
    *cell_of(canvas, step_from(at, way, 1)) = FLOOR;
}

/* Returns a random number below the limit, by SplitMix64 (Steele, Lea and Flood). It uses only whole numbers,
 * so a seed means the same on every platform. Never call it twice in one expression, since compilers differ
 * in which call they make first. */
static inline uint32_t random_below(struct canvas *canvas, uint32_t limit) {
    assert(limit > 0);
    canvas->random += 0x9e3779b97f4a7c15U;
    uint64_t mixed = canvas->random;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((mixed >> 32) * limit >> 32);
}

/* Chooses at random a direction in which the next cell holds `near`, and the cell after that is an inner one
 * and holds `far`. Either may be ANY_CELL. Returns MOVE_COUNT if there is no such direction. */
way_id choose_way(struct canvas *canvas, maze_point at, char near, char far);

/* Says that the rows before `end` are drawn, so that they can be braided and written. */
bool canvas_flush(struct canvas *canvas, int32_t end);

struct algorithm {
    struct choice choice;
    /* Draws the maze. It returns false if memory ran out or a write failed. */
    bool (*carve)(struct canvas *canvas);
    /* Whether it draws from the top down and calls canvas_flush as it goes, so that the canvas need hold only
     * a few rows. */
    bool streams;
};

/* Returns NULL past the last algorithm. */
const struct algorithm *algorithm_at(size_t index);
/* The names of the algorithms, which the public interface lists as MAZE_GENERATORS. */
choice_table generator_choice;

#endif
