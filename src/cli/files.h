/* The files that a program is given: taking their paths apart, opening them, and telling whether two paths
 * lead to one file. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/report.h"

/* Paths as text. These functions do not touch the file system. */

/* Whether the path is "-", which stands for standard input or output. */
bool is_standard_stream(const char *path);
/* Whether the character is a slash or, on Windows, a backslash. */
bool is_path_separator(char c);
/* Turns every separator into a slash, since messages would show a backslash escaped. Returns the path. */
char *with_slashes(char *path);
/* The part after the last directory, or after a drive. */
const char *base_name(const char *path);
/* The part from the last dot of the base name, or the empty end of the path if there is no such dot. */
const char *extension_of(const char *path);
/* Case is ignored. */
bool has_extension(const char *path, const char *extension);
/* Whether the extension is that of a kind of picture that the library reads. */
bool is_named_like_picture(const char *path);
/* Whether there is no extension, or one that promises nothing but text. */
bool is_named_like_text(const char *path);
/* The result is for the caller to free. */
char *join_path(const char *directory, const char *name);
int compare_ignoring_case(const char *a, const char *b);

/* Files to read. For these functions, the path "-" is standard input. */

struct file_info input_info(const char *path);
/* Whether the input can be read only once, as a pipe can, and so cannot be looked at in advance. */
bool input_is_stream(const char *path);
/* Reports why if it returns NULL. */
FILE *input_open(const char *path);
void input_close(FILE *file);
/* Skips the mark with which some editors begin a file of UTF-8. */
const char *after_byte_order_mark(const char *line);

/* Sets of regular files. Files are told apart by their identity on the disk, so a link or another spelling of
 * a path never makes one file look like two. */

/* All zeros is an empty set. Its owner frees the items. */
struct file_set {
    struct file_info *items;
    size_t count, sorted_count;
};

/* Orders two struct file_info, as qsort needs. Returns 0 if they are the same file. */
int compare_identities(const void *a, const void *b);
/* Does nothing unless the file is a regular one. */
void file_set_add(struct file_set *set, struct file_info info);
/* Adds the files that a maze names, such as a ROS map's image, by beginning to read the maze in
 * the given dialect. */
void file_set_add_named(struct file_set *set, const char *path, const char *dialect);
/* Makes the files that are in the set so far quick to find. Files added later are searched one by one. */
void file_set_sort(struct file_set *set);
bool file_set_has(const struct file_set *set, struct file_info info);

#endif
