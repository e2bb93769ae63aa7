/* libtcod's A*, with diagonals off. */
#include "input.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>

int main(int argc, char **argv) {
    const struct input input = load_input(argc > 1 ? argv[1] : NULL);
    const int line = (int)input.line;
    const int height = (int)(input.size / line);
    TCOD_map_t map = TCOD_map_new(line - 1, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < line - 1; x++)
            TCOD_map_set_properties(map, x, y, true, input.text[y * input.line + x] != '#');
    TCOD_path_t path = TCOD_path_new_using_map(map, 0);
    const bool found = TCOD_path_compute(path, (int)(input.start % line), (int)(input.start / line),
                                         (int)(input.goal % line), (int)(input.goal / line));
    printf(found ? "%d\n" : "none\n", TCOD_path_size(path));
    free(input.text);
    return 0;
}
