/* The files that the operands stand for. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/report.h"

struct input {
    char *path;
    const char *short_path; /* the part below the directory that was named, or the file's own name */
    char *output;           /* its file under --out-dir, or NULL */
    bool is_found;          /* in a directory, and not named by an operand */
};

/* All zeros is an empty list. */
struct inputs {
    struct input *items;
    size_t count;
    size_t passed_over; /* files in directories whose names show that they are no mazes */
    bool has_directory;
};

/* Adds a file, or the mazes below a directory but not below `out_dir`, which may be NULL. If a directory
 * holds no maze or cannot be listed, it reports that and returns false, having added what it could. */
bool inputs_add(struct inputs *inputs, const char *operand, const char *out_dir);
/* Drops each picture that was found in a directory and is the image of a ROS map among the inputs. */
void inputs_drop_images_of_maps(struct inputs *inputs);
/* Gives each input an output that no other has. */
void inputs_name_outputs(struct inputs *inputs, const char *out_dir, const char *extension);
void inputs_free(struct inputs *inputs);

/* For these, "-" is standard input. input_open reports why if it returns NULL. */
struct file_info input_info(const char *path);
FILE *input_open(const char *path);
void input_close(FILE *file);

/* Whether an input can be read only once, and so cannot be looked at in advance. */
bool input_is_stream(const char *path);
/* Whether the extension is that of a picture which can be read. */
bool is_named_like_picture(const char *path);

#endif
