#include "cli/line_reader.h"

#include <errno.h>
#include <string.h>

bool line_reader_open(struct line_reader *reader, const char *name) {
    *reader = (struct line_reader){.file = strcmp(name, "-") == 0 ? stdin : fopen(name, "rb"), .name = name};
    return reader->file || COMPLAIN(name, "cannot open: %s", strerror(errno));
}

void line_reader_close(struct line_reader *reader) {
    if (reader->file != stdin)
        fclose(reader->file);
}

/* A line ends at CR or LF. The LF of a CRLF is skipped next time, since waiting for it could block. */
static bool take_line(struct line_reader *reader, size_t *size) {
    int c = reader->last == EOF ? EOF : getc(reader->file);
    if (c == '\n' && reader->last == '\r')
        c = getc(reader->file);
    reader->number++;
    for (*size = 0; c != EOF && c != '\n' && c != '\r'; c = getc(reader->file)) {
        if (c == '\0')
            return BAD_LINE(reader, "this is a binary file or UTF-16, not UTF-8 text");
        if (*size == LONGEST_LINE)
            return BAD_LINE(reader, "this line is over the limit of %d bytes", LONGEST_LINE);
        reader->text[(*size)++] = (char)c;
    }
    reader->last = c;
    return ferror(reader->file) ? BAD_LINE(reader, "cannot read: %s", strerror(errno)) : c != EOF || *size;
}

char *line_reader_next(struct line_reader *reader) {
    for (size_t size = 0; !reader->failed && take_line(reader, &size);) {
        while (size && strchr(" \t", reader->text[size - 1]))
            size--;
        reader->text[size] = '\0';
        char *text =
            reader->text + (reader->number == 1 && strncmp(reader->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        text += strspn(text, " \t");
        if (*text && *text != '#')
            return text;
    }
    return NULL;
}
