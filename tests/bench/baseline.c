/* The baseline: breadth-first search on the text itself, where each cell found is overwritten by the way
 * back. */
#include "input.h"

int main(int argc, char **argv) {
    enum { QUEUE = 1 << 20 };
    static int queue[QUEUE];
    const struct input input = load_input(argc > 1 ? argv[1] : NULL);
    const int offsets[] = {1, (int)input.line, -1, -(int)input.line};
    char *const cells = input.text;
    cells[input.goal] = '.';
    queue[0] = (int)input.start;
    for (size_t taken = 0, added = 1; taken < added && cells[input.goal] == '.'; taken++) {
        const int from = queue[taken % QUEUE];
        for (int way = 0; way < 4; way++) {
            const int to = from + offsets[way];
            if (cells[to] == '.') {
                cells[to] = (char)way;
                queue[added++ % QUEUE] = to;
            }
        }
    }
    long steps = 0;
    for (long at = input.goal; at != input.start && cells[at] != '.'; at -= offsets[(unsigned char)cells[at]])
        steps++;
    printf(steps ? "%ld\n" : "none\n", steps);
    free(cells);
    return 0;
}
