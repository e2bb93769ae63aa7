/* The parsers that need a real file: a ROS map's YAML, and a graph's coordinates. */
#include "fuzz.h"

#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char edges[] = "1 2 2\n2 3 0.5\n1 3 3\n";
    /* With no slash, the YAML can name no image outside this directory. */
    if (is_target("ros") && memchr(data, '/', size))
        return 0;
    char directory[] = "/tmp/mazesolve-fuzz-XXXXXX";
    char path[64];
    char image[64];
    char sample[4096];
    if (!mkdtemp(directory))
        abort();
    snprintf(path, sizeof path, "%s/input", directory);
    snprintf(image, sizeof image, "%s/map.pgm", directory);
    snprintf(sample, sizeof sample, "%s/robot/map.pgm", getenv("MAZES"));
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0 || symlink(sample, image) != 0)
        abort();

    maze_reader *reader = new_reader(is_target("ros") ? "ros" : "edges");
    maze *m = NULL;
    if (is_target("ros")) {
        maze_reader_set_world(reader, size % 2);
        maze_reader_set_radius(reader, size % 3 ? 0 : 0.1);
        maze_read_file(reader, path, &m);
    } else {
        maze_reader_set_coordinates(reader, path);
        maze_reader_set_start(reader, "1");
        maze_reader_add_goal(reader, "3");
        maze_read_bytes(reader, edges, strlen(edges), &m);
    }
    exercise(m, size);
    maze_reader_free(reader);
    return unlink(path) || unlink(image) || rmdir(directory);
}
