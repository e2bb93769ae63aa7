/* The pieces of text that every SVG is made of. */
#ifndef PICTURE_SVG_TEXT_H
#define PICTURE_SVG_TEXT_H

#include "maze/picture.h"
#include "write/writer.h"

/* Opens the document, with the maze's name as its title. */
void svg_begin(maze_writer *writer, int32_t width, int32_t height);
void svg_put_color(struct out *out, const char *attribute, struct rgb color);
/* Writes some text, and then the number with at most three decimals. */
void svg_put_number(struct out *out, const char *before, double number);

#endif
