/* baseline_dijkstra MOVES FILE: Dijkstra's search with a ring of buckets, on the text of a walled maze. It
 * prints the cost to the nearest E, or "none". A digit is the price of its cell, and no diagonal cuts a
 * corner. */
#include "input.h"

/* No move costs less than 1, so a bucket that wide needs no order within it. None costs as much as 15. */
enum { BUCKETS = 16, SETTLED = 0x80 };

struct bucket {
    int *cells;
    size_t count, capacity;
};

struct search {
    unsigned char *text;
    double *costs; /* one more than the cost, so that untouched memory means unreached */
    struct bucket buckets[BUCKETS];
    size_t waiting;
};

static inline void reach(struct search *search, int cell, double cost) {
    struct bucket *bucket = &search->buckets[(long)cost & (BUCKETS - 1)];
    if (bucket->count == bucket->capacity) {
        bucket->capacity = 2 * bucket->capacity + 1024;
        int *cells = realloc(bucket->cells, bucket->capacity * sizeof *cells);
        if (!cells)
            exit(2);
        bucket->cells = cells;
    }
    bucket->cells[bucket->count++] = cell;
    search->costs[cell] = cost;
    search->waiting++;
}

static inline void relax(struct search *search, int cell, double cost, double length) {
    const unsigned char symbol = search->text[cell];
    if (symbol == '#' || symbol & SETTLED)
        return;
    cost += length * (symbol > '0' && symbol <= '9' ? symbol - '0' : 1);
    if (search->costs[cell] == 0 || cost < search->costs[cell])
        reach(search, cell, cost);
}

static inline void expand(struct search *search, int from, int line, int moves) {
    const int offsets[] = {1, line, -1, -line, 1};
    const double cost = search->costs[from];
    search->text[from] |= SETTLED;
    for (int way = 0; way < 4; way++) {
        const int side = from + offsets[way];
        relax(search, side, cost, 1);
        if (moves == 8 && search->text[side] != '#' && search->text[from + offsets[way + 1]] != '#')
            relax(search, side + offsets[way + 1], cost, 1.4142135623730951);
    }
}

int main(int argc, char **argv) {
    static struct search search;
    const struct input input = load_input(argc > 2 ? argv[2] : NULL);
    const int moves = argv[1][0] - '0';
    search.text = (unsigned char *)input.text;
    search.costs = calloc((size_t)input.size, sizeof *search.costs);
    if (!search.costs)
        return 2;
    reach(&search, (int)input.start, 1);
    double best = 0;
    for (size_t turn = 0; search.waiting && best == 0; turn++) {
        struct bucket *bucket = &search.buckets[turn % BUCKETS];
        for (size_t i = 0; i < bucket->count; i++) {
            const int cell = bucket->cells[i];
            if (search.text[cell] == 'E' && (best == 0 || search.costs[cell] < best))
                best = search.costs[cell];
            if (!(search.text[cell] & SETTLED))
                expand(&search, cell, (int)input.line, moves);
        }
        search.waiting -= bucket->count;
        bucket->count = 0;
    }
    printf(best > 0 ? "%.6f\n" : "none\n", best - 1);
    return 0;
}
