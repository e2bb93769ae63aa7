/* Capitals and digits of 5x7 dots, for the labels of panels. */
#ifndef PICTURE_FONT_H
#define PICTURE_FONT_H

#include "base/machine.h"

/* In dots, with the space that follows a letter and a line. */
enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 9 };

/* Letters are given in lower case, and drawn as capitals. A character that the font lacks is blank. */
bool letter_has_dot(char letter, int32_t x, int32_t y);

#endif
