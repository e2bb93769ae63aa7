/* A micromouse starts in the bottom left cell, and aims for the four at the centre. */
#ifndef READ_LINES_MICROMOUSE_H
#define READ_LINES_MICROMOUSE_H

#include "read/reading.h"

/* If the drawing is of such a maze, this adds those of its ends that are neither marked nor given. */
bool micromouse_find_ends(struct reading *reading);

#endif
