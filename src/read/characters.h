/* For the dialects that are drawn in columns of characters: the rows with a byte for each. */
#ifndef READ_CHARACTERS_H
#define READ_CHARACTERS_H

#include "read/cells/symbols.h"
#include "read/reading.h"

/* A space is its own code in any alphabet, as is all of ASCII if the rows have nothing else. */
struct alphabet {
    char characters[256][CHARACTER_BYTES];
    size_t indent;         /* that all the rows shared, and that has been taken off them */
    struct place overflow; /* of the first character for which there was no code, if there was one */
};

/* Sets the reading's characters from the frame's rows. Too many kinds are no fault until they are needed. */
bool characters_load(struct reading *reading);
/* Fails if there were too many. Otherwise this tells the sheet where in the file its corner is. */
bool characters_begin_sheet(struct reading *reading);

static inline struct slice character_of(const struct alphabet *alphabet, uint8_t code) {
    return (struct slice){alphabet->characters[code], strlen(alphabet->characters[code])};
}

#endif
