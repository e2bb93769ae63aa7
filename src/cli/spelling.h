/* Finds the name that a mistyped one was most likely meant to be. */
#ifndef CLI_SPELLING_H
#define CLI_SPELLING_H

#include <stddef.h>

struct suggestion {
    const char *typed;
    const char *name; /* the nearest so far, or NULL if none has been near enough */
    size_t distance;  /* a name must be nearer than this to take its place */
};

struct suggestion suggestion_for(const char *typed);
void suggestion_consider(struct suggestion *suggestion, const char *name);

#endif
