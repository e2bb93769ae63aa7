/* A worksheet is a generated maze as a picture to print: unsolved, with an entrance at the top, an exit at
 * the bottom, and thin walls unless the maze is made of blocks, as caves are. */
#ifndef CLI_WORKSHEET_H
#define CLI_WORKSHEET_H

#include "cli/report.h"

enum { LONGEST_WORKSHEET_SIDE = 2001 }; /* in characters; the passages of a larger maze would not show */

/* Generates a maze of that many characters, and draws it in the writer's format. Reports why if it returns
 * false, unless the sink failed. */
bool worksheet_write(maze_generator *generator, maze_point size, maze_writer *writer, struct channel to);

#endif
