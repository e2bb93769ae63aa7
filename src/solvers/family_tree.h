/* How breadth-first search remembers its way back on a flat grid.
 *
 * A mark stored at each cell of a long, slanting front misses the cache nearly every time. Instead, each cell
 * expanded appends a bit for each move, set if that move found a new cell. Cells are expanded in the order
 * found, so the Nth set bit tells both the parent of the Nth cell and the way from there. */
#ifndef SOLVERS_FAMILY_TREE_H
#define SOLVERS_FAMILY_TREE_H

#include "model/problem.h"

struct family_tree {
    struct pool *pool;
    const struct space *space;
    struct node_set starts;
    LIST(uint8_t) unseen; /* the open cells not yet found; only valid between these two bytes */
    size_t first_byte, end_byte;
    LIST(uint64_t) words;
    uint64_t bits; /* how many have been appended */
};

bool family_tree_begin(struct family_tree *tree, struct pool *pool, const struct problem *problem);
/* Solves the result with the path to the cell that would be expanded next. */
bool family_tree_finish(const struct family_tree *tree, unsigned moves, struct result *result);

/* Brings a row above and a row below into `unseen`, which is as far as one more layer can go. */
void family_tree_widen(struct family_tree *tree);

/* Takes a cell out of the bitmap if the move is allowed, and returns 1 if it was there. Whole aligned words
 * let each load take its value straight from the last store. */
SPECIALISED uint64_t take_cell(uint8_t *unseen, size_t node, uint64_t allowed) {
    const uint64_t word = load_word(unseen + node / 64 * 8);
    store_word(unseen + node / 64 * 8, word & ~(allowed << node % 64));
    return word >> node % 64 & allowed;
}

/* Expands some cells into `next`, a word of the tree at a time. */
SPECIALISED bool family_tree_expand(struct family_tree *tree, unsigned moves, const node_id *nodes,
                                    size_t count, node_list *next) {
    const struct space *space = tree->space;
    if (!LIST_RESERVE(tree->pool, next, moves * count + 1) ||
        !LIST_RESERVE(tree->pool, &tree->words, (size_t)((tree->bits + moves * (uint64_t)count) / 64) + 2))
        return false;
    if (tree->first_byte > 0 || tree->end_byte < space->nodes / 8)
        family_tree_widen(tree);
    const size_t stride = space->grid.stride;
    const size_t steps[] = {0 - stride, 1,          stride,     SIZE_MAX,
                            1 - stride, stride + 1, stride - 1, SIZE_MAX - stride};
    uint8_t *const unseen = tree->unseen.items;
    uint64_t *const words = tree->words.items;
    node_id *found = next->items;
    for (size_t first = 0; first < count; first += 64 / moves) {
        const size_t batch = MIN(count - first, 64 / moves);
        uint64_t children = 0;
        for (size_t i = batch; i--;) {
            const size_t at = nodes[first + i];
            const uint32_t legal = moves == 4 ? UINT32_MAX : flat_ways(space, nodes[first + i]).mask;
            for (way_id way = moves; way--;)
                children = 2 * children + take_cell(unseen, at + steps[way], legal >> way & 1);
        }
        const unsigned used = tree->bits % 64;
        words[tree->bits / 64] |= children << used;
        words[tree->bits / 64 + 1] = children >> 1 >> (63 - used);
        tree->bits += moves * batch;
        for (; children; children &= children - 1)
            *found++ =
                nodes[first + lowest_bit(children) / moves] + space->offsets[lowest_bit(children) % moves];
    }
    next->count = (size_t)(found - next->items);
    return true;
}

#endif
