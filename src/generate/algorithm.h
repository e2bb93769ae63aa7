/* An algorithm is one way of making a maze. To add one, write a file that defines a descriptor, give it a row
 * in generator.c, and describe it in the manual.
 *
 * Users keep seeds, so an algorithm that has been released must always draw the same random numbers in the
 * same order. */
#ifndef GENERATE_ALGORITHM_H
#define GENERATE_ALGORITHM_H

#include "base/choice.h"
#include "generate/canvas.h"

struct algorithm {
    struct choice choice;
    /* Draws the maze. It returns false if memory ran out or a write failed. */
    bool (*carve)(struct canvas *canvas);
    /* It draws from the top down and calls canvas_flush as it goes, so the canvas need hold only a
     * few rows. */
    bool streams;
};

#endif
