/* A game loop: a wall slides to and fro, and a flow field leads the monsters round it to the player.
 * Build it with: cc game.c $(pkg-config --cflags --libs mazesolve) */
#include <mazesolve.h>
#include <stdio.h>

enum { WIDTH = 9, HEIGHT = 5, MONSTERS = 2, TICKS = 20 };

/* Each cell is the cost of entering it, and 0 is a wall. */
static const uint8_t level[HEIGHT][WIDTH] = {
    {1, 1, 1, 1, 1, 1, 1, 1, 1}, {1, 0, 0, 1, 0, 1, 5, 5, 1}, {1, 1, 1, 1, 0, 1, 5, 5, 1},
    {1, 0, 0, 1, 0, 1, 1, 1, 1}, {1, 1, 1, 1, 1, 1, 1, 1, 1},
};

static maze_point downhill(double field[HEIGHT][WIDTH], maze_point at) {
    const maze_point around[] = {
        {at.x, at.y - 1, 0}, {at.x + 1, at.y, 0}, {at.x, at.y + 1, 0}, {at.x - 1, at.y, 0}};
    for (int i = 0; i < 4; i++) {
        const maze_point to = around[i];
        if (to.x >= 0 && to.x < WIDTH && to.y >= 0 && to.y < HEIGHT && field[to.y][to.x] < field[at.y][at.x])
            at = to;
    }
    return at;
}

static bool play(maze *m, maze_search *search) {
    const maze_point player = {8, 2, 0};
    const maze_point gates[] = {{4, 0, 0}, {4, 4, 0}};
    maze_point monsters[MONSTERS] = {{0, 0, 0}, {0, 3, 0}};
    double field[HEIGHT][WIDTH];
    for (int tick = 0; tick < TICKS; tick++) {
        const int shut = tick / 8 % 2;
        if (maze_set_cell(m, gates[shut], 0) != MAZE_OK || maze_set_cell(m, gates[!shut], 1) != MAZE_OK ||
            maze_distances(search, m, &player, 1, &field[0][0]) != MAZE_OK)
            return false;
        for (int i = 0; i < MONSTERS; i++) {
            monsters[i] = downhill(field, monsters[i]);
            printf("%d,%d%s", monsters[i].x, monsters[i].y, i + 1 < MONSTERS ? " " : "\n");
        }
    }
    return true;
}

int main(void) {
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    maze *m = NULL;
    const bool has_played =
        reader && search &&
        maze_read_cells(reader, &level[0][0], (maze_point){WIDTH, HEIGHT, 1}, WIDTH, &m) == MAZE_OK &&
        play(m, search);
    maze_free(m);
    maze_search_free(search);
    maze_reader_free(reader);
    return has_played ? 0 : 1;
}
