/* Colours as people name them. */
#ifndef READ_VISION_HUE_H
#define READ_VISION_HUE_H

#include "maze/picture.h"

struct color {
    float levels[CHANNELS];
};

enum hue {
    HUE_RED,
    HUE_ORANGE,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_PURPLE,
    HUE_PINK,
    HUE_WHITE,
    HUE_GREY,
    HUE_BLACK,
    HUES
};

enum hue hue_of(struct color color);
/* How far it is from being grey, from 0 to 255. */
float chroma_in(struct color color);
/* Whether `b` has a hue at all, and `a` has much the same. */
bool share_a_hue(struct color a, struct color b);

const char *hue_name(enum hue hue);
/* Whether the text is that word of small letters, in any letter case. */
bool spells(const char *text, const char *word);
/* HUES if it is no colour's name. */
enum hue hue_named(const char *name);

#endif
