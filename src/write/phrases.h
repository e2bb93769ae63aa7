/* Pieces of text that several formats write alike. */
#ifndef WRITE_PHRASES_H
#define WRITE_PHRASES_H

#include "write/writer.h"

/* "solved", "partial" or "no_path". */
const char *outcome_name(const struct result *result);
/* X,Y or X,Y,Z, in cells or in metres. */
void out_point(struct out *out, const maze *m, maze_point at);
/* In quotes, doubled within, if a list of edges or a query would need them. */
void out_node_name(struct out *out, const char *name);
/* A line of the moves format. */
void out_moves(struct out *out, const struct result *result);
/* Starts a line with the maze's name and a tab, if `labelled`. */
void begin_line(maze_writer *writer, bool labelled);
/* Heads a drawing with the maze's name, if it should be labelled. */
void write_heading(maze_writer *writer);
/* Writes a blank line if this row begins another floor. */
void part_floors(maze_writer *writer, const maze *m, int32_t row);

#endif
