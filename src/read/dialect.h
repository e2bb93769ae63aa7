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
 * in the table is still used if it recognises the input. Each family is a bit, as a dialect may be in
 * several. */
enum { FAMILY_OF_FIELDS = 1, FAMILY_OF_WALLS = 2, FAMILY_OF_PASSAGES = 4 };

struct dialect {
    struct choice choice;
    enum stage stage;
    unsigned families;
    enum polarity polarity; /* what a set flag means, if the user names this dialect */
    bool holds_lines;       /* the dialect keeps pointers into lines, so they must stay unpacked */
    unsigned options;       /* the OPTION_ bits that the dialect takes; the others are refused */

    /* Returns whether the input is in this dialect. It is NULL for a dialect that the user must name. */
    bool (*recognise)(const struct reading *reading);
    /* In place of that, for walls by the cell, which only parsing tells. It sets the reading's `walls` if
     * it finds some, and fails if they are plainly there but faulty. */
    bool (*find_walls)(struct reading *reading);
    /* Optional. A text that has none of these bytes is not in this dialect, which saves asking. */
    const char *telltale_bytes;
    /* The fallback reads whatever no other dialect recognises, so it has no recogniser and is last
     * in the table. */
    bool is_fallback;
    const char *evidence; /* for --explain: why the dialect was chosen, when it was not named */

    /* Builds the maze, with its ends. */
    bool (*read)(struct reading *reading);

    /* Optional. Passes each file that the raw bytes seem to name to the reader's file check. It is called
     * first if the user named the dialect, so that the caller learns of those files even if the text is
     * then refused. */
    bool (*announce_files)(struct reading *reading);

    /* Optional, for a dialect that must be named. Returns a hint to name this dialect if the rows look like
     * it, or else NULL. The hint becomes a doubt (see doubt() in reading.h) if the fallback reads the rows
     * (`was_read`), and is otherwise added to the fallback's error. */
    const char *(*advise)(const struct reading *reading, bool was_read);
};

/* The names that the public interface lists as MAZE_DIALECTS: "auto", and then each dialect. */
choice_table dialect_choice;

/* Reads the source in the dialect that the options name, or else in the first that recognises it. */
bool read_any_dialect(struct reading *reading);

/* Fails, naming the format and a command that converts it, if the source begins like a
 * format in foreign.c. */
bool check_not_foreign(const struct reading *reading);

/* Reads lines that are a list or a table, for a dialect that may be spelled as either (dialect/table.c). */
bool read_list_or_table(struct reading *reading);

#endif
