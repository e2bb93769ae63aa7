#include "solvers/family_tree.h"

#include "base/kernels/kernels.h"

static void copy_open(struct family_tree *tree, size_t first, size_t end) {
    memcpy(tree->unseen.items + first, tree->space->grid.bits + first, end - first);
}

bool family_tree_begin(struct family_tree *tree, struct pool *pool, const struct problem *problem) {
    const struct node_set starts = problem->starts;
    tree->pool = pool;
    tree->space = problem->space;
    tree->starts = starts;
    if (!LIST_RESERVE(pool, &tree->unseen, tree->space->nodes / 8 + 8) ||
        !LIST_RESERVE(pool, &tree->words, 1))
        return false;
    tree->bits = tree->words.items[0] = 0;
    tree->first_byte = starts.items[0] / 8;
    tree->end_byte = starts.items[starts.count - 1] / 8 + 1;
    copy_open(tree, tree->first_byte, tree->end_byte);
    for (size_t i = 0; i < starts.count; i++)
        clear_bit(tree->unseen.items, starts.items[i]);
    return true;
}

void family_tree_widen(struct family_tree *tree) {
    const size_t reach = tree->space->grid.stride / 8 + 1;
    const size_t first = tree->first_byte - MIN(reach, tree->first_byte);
    const size_t end = MIN(tree->end_byte + reach, tree->space->nodes / 8);
    copy_open(tree, first, tree->first_byte);
    copy_open(tree, tree->end_byte, end);
    tree->first_byte = first;
    tree->end_byte = end;
}

bool family_tree_finish(const struct family_tree *tree, unsigned moves, struct result *result) {
    const uint64_t *words = tree->words.items;
    size_t word = (size_t)(tree->bits / 64);
    /* Cells are numbered from 0 as they are found, the starts first. This many come before those of `word`.
     */
    uint64_t before = tree->starts.count + machine_kernels()->count((const uint8_t *)words, word);
    uint64_t cell = tree->bits / moves;
    while (cell >= tree->starts.count) {
        while (before > cell) {
            assert(word > 0);
            word--;
            before -= count_bits(words[word]);
        }
        uint64_t rest = words[word];
        for (uint64_t i = before; i < cell; i++)
            rest &= rest - 1;
        const uint64_t bit = 64 * (uint64_t)word + lowest_bit(rest);
        if (!path_push(&result->path, (way_id)(bit & (moves - 1))))
            return false;
        cell = moves == 4 ? bit / 4 : bit / 8;
    }
    path_reverse_from(&result->path, 0);
    result->path.start = tree->starts.items[cell];
    result->outcome = MAZE_SOLVED;
    return true;
}
