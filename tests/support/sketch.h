/* Draws a small picture from a script, reads it as a maze, and reports what the reader made of it.
 *
 * Each line of a script is a command. Lengths are in pixels, and colours are #RRGGBB.
 *
 *     paper WIDTH HEIGHT COLOUR                      comes first
 *     maze X Y SHAPE ENDS CELLS CELL WALL ANGLE SEED COLOUR
 *                                                    smoothed walls; artwork.h explains the numbers
 *     crisp-maze ...                                 the same, with each pixel either wall or paper
 *     box X Y WIDTH HEIGHT COLOUR
 *     erase X Y WIDTH HEIGHT                         a box in the paper's colour
 *     hatch X Y WIDTH HEIGHT PITCH COLOUR            upright lines, a pixel wide
 *     frame X Y WIDTH HEIGHT THICKNESS COLOUR
 *     disc X Y DIAMETER COLOUR
 *     word X Y HEIGHT LETTERS COLOUR                 a row of the letter L
 *     specks COUNT SIZE SEED COLOUR                  squares in random places
 *     repaint X Y WIDTH HEIGHT OLD_COLOUR COLOUR
 *     shadow X Y WIDTH HEIGHT PERCENT                leaves that much of the light
 *     dim PERCENT                                    fades to that much light at the bottom right
 *     blur
 *     noise LEVELS                                   moves each pixel's brightness by up to that much
 *     --start END, --goal END, --via END, --also-start END, --threshold N, --radius N, --invert
 *
 * SHAPE is square, circle, hexagon, triangle, L or U. ENDS is two-gaps, one-gap or no-gap. */
#ifndef SUPPORT_SKETCH_H
#define SUPPORT_SKETCH_H

#include "support/support.h"

/* The report has the lines of the explanation, any warnings, and then "refused: WHY", "no path" or "cost: N".
 * Its last line, "floor: N pixels", counts the open pixels. The caller frees the text. */
struct text sketch_report(const char *script);

#endif
