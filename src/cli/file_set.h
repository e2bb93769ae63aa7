/* A set of regular files. They are told apart by their identity on the disk, so no link or other spelling of
 * a path makes one look like two. */
#ifndef CLI_FILE_SET_H
#define CLI_FILE_SET_H

#include "cli/report.h"

/* All zeros is an empty set. Its owner frees the items. */
struct file_set {
    struct file_info *items;
    size_t count, sorted_count;
};

/* Anything but a regular file is left out. */
void file_set_add(struct file_set *set, struct file_info info);
/* Adds the files that a maze names, such as a ROS map's image, by beginning to read it in that dialect. */
void file_set_add_named(struct file_set *set, const char *path, const char *dialect);
/* Makes the files that are there so far quick to find. Those added later are searched one by one. */
void file_set_sort(struct file_set *set);
bool file_set_has(const struct file_set *set, struct file_info info);

/* Orders two struct file_info, as qsort needs. It gives 0 if they are the same file. */
int compare_identities(const void *a, const void *b);

#endif
