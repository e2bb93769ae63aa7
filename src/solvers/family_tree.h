/* How breadth-first search remembers its way back on a flat grid.
 *
 * A mark stored at each cell of a long, slanting front misses the cache nearly every time. Instead, each cell
 * expanded appends a bit for each move, set if that move found a new cell. Cells are expanded in the order
 * found, so the Nth set bit tells both the parent of the Nth cell and the way from there. */
#ifndef SOLVERS_FAMILY_TREE_H
#define SOLVERS_FAMILY_TREE_H

#include "core/search.h"

bool family_tree_begin(maze_search *search);
/* Ends the search with the path to the cell that would be expanded next. */
bool family_tree_finish(maze_search *search, unsigned moves);

/* Brings a row above and a row below into `unseen`, which is as far as one more layer can go. */
void family_tree_widen(maze_search *search);

/* Takes a cell out of the bitmap if the move is allowed, and returns 1 if it was there. Whole aligned words
 * let each load take its value straight from the last store. */
SPECIALISED uint64_t take_cell(uint8_t *unseen, size_t node, uint64_t allowed) {
    const uint64_t word = load_word(unseen + node / 64 * 8);
    store_word(unseen + node / 64 * 8, word & ~(allowed << node % 64));
    return word >> node % 64 & allowed;
}

/* Expands some cells into `next`, with no branch that depends on the maze. */
SPECIALISED bool family_tree_expand(maze_search *search, unsigned moves, const node_id *nodes, size_t count,
                                    node_list *next) {
    struct family_tree *tree = &search->family_tree;
    const struct space *space = &search->space;
    if (!LIST_RESERVE(&search->pool, next, moves * count + 1) ||
        !LIST_RESERVE(&search->pool, &tree->words, (size_t)((tree->bits + moves * (uint64_t)count) / 64) + 1))
        return false;
    if (tree->first_byte > 0 || tree->end_byte < space->nodes / 8)
        family_tree_widen(search);
    const size_t stride = space->grid.stride;
    const size_t steps[] = {0 - stride, 1,          stride,     SIZE_MAX,
                            1 - stride, stride + 1, stride - 1, SIZE_MAX - stride};
    uint8_t *const unseen = tree->unseen.items;
    uint64_t *const words = tree->words.items;
    node_id *found = next->items;
    uint64_t bits = tree->bits;
    uint64_t last = tree->last;
    for (const node_id *node = nodes; node < nodes + count; node++, bits += moves) {
        const size_t at = *node;
        const uint32_t legal = moves == 4 ? UINT32_MAX : flat_ways(space, *node).mask;
        last >>= moves;
        uint64_t is_new[8];
        for (way_id way = 0; way < moves; way++)
            is_new[way] = take_cell(unseen, at + steps[way], legal >> way & 1);
        for (way_id way = 0; way < moves; way++) {
            *found = (node_id)(at + steps[way]);
            found += is_new[way];
            last |= is_new[way] << (64 - moves + way);
        }
        words[bits / 64] = last;
    }
    next->count = (size_t)(found - next->items);
    tree->bits = bits;
    tree->last = last;
    return true;
}

#endif
