#include "solvers/family_tree.h"

static void copy_open(maze_search *search, size_t first, size_t end) {
    memcpy(search->family_tree.unseen.items + first, search->space.grid.bits + first, end - first);
}

bool family_tree_begin(maze_search *search) {
    struct family_tree *tree = &search->family_tree;
    const node_id start = search->starts.items[0];
    if (!LIST_RESERVE(&search->pool, &tree->unseen, search->space.nodes / 8 + 8) ||
        !LIST_RESERVE(&search->pool, &tree->words, 1))
        return false;
    tree->bits = tree->words.items[0] = 0;
    tree->first_byte = start / 8;
    tree->end_byte = start / 8 + 1;
    copy_open(search, tree->first_byte, tree->end_byte);
    clear_bit(tree->unseen.items, start);
    return true;
}

void family_tree_widen(maze_search *search) {
    struct family_tree *tree = &search->family_tree;
    const size_t reach = search->space.grid.stride / 8 + 1;
    const size_t first = tree->first_byte - MIN(reach, tree->first_byte);
    const size_t end = MIN(tree->end_byte + reach, search->space.nodes / 8);
    copy_open(search, first, tree->first_byte);
    copy_open(search, tree->end_byte, end);
    tree->first_byte = first;
    tree->end_byte = end;
}

bool family_tree_finish(maze_search *search, unsigned moves) {
    struct family_tree *tree = &search->family_tree;
    size_t word = (size_t)(tree->bits / 64);
    /* The cells, not counting the start, that were found before this word. */
    uint64_t before = machine_kernels()->count((const uint8_t *)tree->words.items, word);
    for (uint64_t cell = tree->bits / moves; cell;) {
        while (before >= cell)
            before -= count_bits(tree->words.items[--word]);
        uint64_t rest = tree->words.items[word];
        for (uint64_t i = before + 1; i < cell; i++)
            rest &= rest - 1;
        const uint64_t bit = 64 * (uint64_t)word + lowest_bit(rest);
        if (!path_push(&search->path, (way_id)(bit & (moves - 1))))
            return false;
        cell = moves == 4 ? bit / 4 : bit / 8;
    }
    path_reverse_from(&search->path, 0);
    search->outcome = MAZE_SOLVED;
    return true;
}
