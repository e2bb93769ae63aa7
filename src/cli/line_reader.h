/* Lines of a text file, one at a time, so that a pipe is answered as it goes. */
#ifndef CLI_LINE_READER_H
#define CLI_LINE_READER_H

#include "cli/report.h"

enum { LONGEST_LINE = 4096 };

struct line_reader {
    FILE *file;
    const char *name;
    size_t number;
    bool failed; /* and it has said why */
    int last;    /* the byte that ended the line before */
    char text[LONGEST_LINE + 1];
};

/* "-" is standard input. Complains if it returns false. */
bool line_reader_open(struct line_reader *reader, const char *name);
void line_reader_close(struct line_reader *reader);
/* The next line that is neither blank nor a # comment, without the blanks around it; NULL at the end. */
char *line_reader_next(struct line_reader *reader);

/* An error in the current line, after which there are no more. It is false, for `return`. */
#define BAD_LINE(reader, ...)                                                                                \
    (report(standard_error(), (struct location){(reader)->name, (reader)->number, 0}, "error", __VA_ARGS__), \
     (reader)->failed = true, false)

#endif
