/* A maze as the tests know it, with a naive solver and a path checker that share no code with the library. */
#ifndef SUPPORT_MODEL_H
#define SUPPORT_MODEL_H

#include "support/support.h"

enum { MOST_GOALS = 12 };

struct model {
    int width, height;
    int *costs; /* 0 is a wall */
    int moves;
    maze_corners corners;
    maze_point start, goals[MOST_GOALS];
    size_t goal_count;
};

/* All wall, with 4 moves and no ends. */
struct model model_new(int width, int height);
/* Each cell is a wall with that chance, and otherwise costs 1 to `dearest`. */
struct model model_noise(int width, int height, int wall_percent, int dearest);
/* Corridors between odd cells, with that chance of each remaining wall being knocked through. */
struct model model_corridors(int width, int height, int loop_percent);

int *model_cell(const struct model *model, maze_point at);
/* 0 off the grid too. */
int model_cost(const struct model *model, maze_point at);
maze_point model_open_cell(struct model *model);
void model_choose_ends(struct model *model, size_t goals);

/* In # . and digits, with S and E if `marked`. */
struct text model_text(const struct model *model, bool marked);
maze *model_maze(const struct model *model);

/* The cost of one move, or NO_PATH if it is not allowed. */
double model_move_cost(const struct model *model, maze_point from, maze_point to);
/* The cost from the start to each cell, in reading order. */
double *model_distances(const struct model *model);
double model_best_cost(const struct model *model);

/* The points of a search's path, for the caller to free. */
maze_point *path_of(const maze_search *search, size_t *count);
/* Solves between the model's ends and checks the whole result against `best`. */
void check_solver(maze_search *search, const maze *m, const struct model *model, double best);

static inline bool same_point(maze_point a, maze_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

#endif
