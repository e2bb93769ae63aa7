#include "cli/file_set.h"

#include <stdlib.h>

int compare_identities(const void *a, const void *b) {
    const struct file_info *x = a;
    const struct file_info *y = b;
    if (x->device != y->device)
        return x->device < y->device ? -1 : 1;
    return (x->number > y->number) - (x->number < y->number);
}

void file_set_add(struct file_set *set, struct file_info info) {
    if (info.kind != FILE_REGULAR)
        return;
    set->items = with_room_for(set->items, set->count, sizeof info);
    set->items[set->count++] = info;
}

static const char *add_and_stop_reading(void *set, const char *path) {
    file_set_add(set, platform_file_info(path));
    return "only its name is wanted";
}

/* The limit of one cell makes the reader give up early on a large file. */
void file_set_add_named(struct file_set *set, const char *path, const char *dialect) {
    maze_reader *reader = or_exit(maze_reader_new());
    maze_reader_set_max_cells(reader, 1);
    maze_reader_set_file_check(reader, add_and_stop_reading, set);
    maze_reader_set_dialect(reader, dialect);
    maze *m = NULL;
    if (maze_read_file(reader, path, &m) == MAZE_NO_MEMORY)
        exit_for_lack_of_memory();
    maze_free(m);
    maze_reader_free(reader);
}

void file_set_sort(struct file_set *set) {
    if (set->count)
        qsort(set->items, set->count, sizeof *set->items, compare_identities);
    set->sorted_count = set->count;
}

bool file_set_has(const struct file_set *set, struct file_info info) {
    if (info.kind != FILE_REGULAR)
        return false;
    for (size_t i = set->sorted_count; i < set->count; i++)
        if (compare_identities(&info, &set->items[i]) == 0)
            return true;
    return set->sorted_count &&
           bsearch(&info, set->items, set->sorted_count, sizeof info, compare_identities);
}
