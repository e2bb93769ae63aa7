/* A dialect is one way of writing a maze in a file. To add one, write a file in dialect/ that defines a
 * descriptor, give it a row in dialects.c, and describe it in docs/formats.md. */
#ifndef READ_DIALECT_H
#define READ_DIALECT_H

#include "base/choice.h"
#include "read/reading.h"

/* How far the input has been prepared when a dialect sees it. */
enum stage {
    STAGE_BYTES, /* the source holds HEAD_BYTES, or the whole input if that is shorter */
    STAGE_LINES, /* the reading has its lines, and at least one is not blank */
    STAGE_ROWS   /* the reading also has its frame, of at least one row, and its characters */
};

/* The dialects of a family are spellings of one thing. When the user names one, a relative that comes earlier
 * in the table is still used if it recognises the input. */
enum dialect_family { NO_FAMILY, FAMILY_OF_FIELDS };

struct dialect {
    struct choice choice;
    enum stage stage;
    enum dialect_family family;
    bool holds_lines; /* it needs each line to last for the whole reading */
    unsigned options; /* the OPTION_ bits that it takes; the others are refused */

    /* Whether the input is in this dialect, or NULL if the user must name it. */
    bool (*recognise)(const struct reading *reading);
    /* It reads whatever no other dialect recognises, so it needs no recogniser and is last in the table. */
    bool is_fallback;
    const char *evidence; /* for --explain: why the dialect was chosen, when it was not named */

    /* Builds the maze, with its ends. */
    bool (*read)(struct reading *reading);

    /* Optional: passes each file that the raw bytes seem to name to the reader's file check. It is called
     * first if the dialect was named, so that the caller learns of them even if the text is then refused. */
    bool (*announce_files)(struct reading *reading);

    /* Optional, for a dialect that must be named. It returns a reason to doubt the fallback if that
     * reads the rows, or else advice to add to its error; or NULL. */
    const char *(*advise)(const struct reading *reading, bool was_read);
};

/* The list MAZE_DIALECTS: "auto", and then each dialect. */
choice_table dialect_choice;

/* Reads the source in the dialect that the options name, or else in the first that recognises it. */
bool read_any_dialect(struct reading *reading);

#endif
