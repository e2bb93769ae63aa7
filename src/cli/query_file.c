#include "cli/query_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t";

static bool refuse_line(struct query_file *file, const char *reason, const char *detail) {
    report(standard_error(), (struct location){file->name, file->line, 0}, "error", "%s%s", reason, detail);
    file->failed = true;
    return false;
}

/* Reads a line into the file's text, without its trailing blanks. A line ends at CR or LF. The LF of a CRLF
 * is skipped on the next call, since waiting for it now could block. */
static bool read_line(struct query_file *file) {
    if (file->line_end == EOF)
        return false;
    int c = getc(file->stream);
    if (c == '\n' && file->line_end == '\r')
        c = getc(file->stream);
    file->line++;
    size_t size = 0;
    for (; c != EOF && c != '\n' && c != '\r'; c = getc(file->stream)) {
        if (c == '\0')
            return refuse_line(file, "this is a binary file or UTF-16, not UTF-8 text", "");
        if (size == LONGEST_QUERY) {
            snprintf(file->text, sizeof file->text, "%d bytes", LONGEST_QUERY);
            return refuse_line(file, "this line is over the limit of ", file->text);
        }
        file->text[size++] = (char)c;
    }
    if (ferror(file->stream))
        return refuse_line(file, "cannot read: ", strerror(errno));
    file->line_end = c;
    while (size && strchr(BLANKS, file->text[size - 1]))
        size--;
    file->text[size] = '\0';
    return true;
}

static const char *after_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

/* The next line that is neither blank nor a comment, or NULL. */
static const char *next_line(struct query_file *file) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    while (read_line(file)) {
        const char *text = file->text;
        if (file->line == 1 && strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
            text += strlen(byte_order_mark);
        text = after_blanks(text);
        if (*text && *text != '#')
            return text;
    }
    return NULL;
}

/* Copies a name from after its opening quote, and returns the text after its closing one, or NULL if there is
 * none. As in CSV, two quotes stand for one. */
static const char *copy_quoted(const char *text, char *copy) {
    for (; *text; text++) {
        if (*text == '"' && *++text != '"') {
            *copy = '\0';
            return text;
        }
        *copy++ = *text;
    }
    return NULL;
}

/* Copies one end, and returns the text after it. An end is a quoted name, or runs up to a blank that is not
 * beside a comma, so that "1, 2" is one point. */
static const char *copy_end(const char *text, char *copy) {
    const char *after_quotes = *text == '"' ? copy_quoted(text + 1, copy) : NULL;
    if (after_quotes)
        return after_blanks(after_quotes);
    size_t size = 0;
    while (*text) {
        const char *next = after_blanks(text);
        const bool is_beside_comma = *next == ',' || (size && copy[size - 1] == ',');
        if (!*next || (next != text && !is_beside_comma))
            break;
        copy[size++] = *next;
        text = next + 1;
    }
    copy[size] = '\0';
    return after_blanks(text);
}

bool query_file_take(struct query_file *file, struct query *query) {
    const char *text = next_line(file);
    if (!text)
        return false;
    char *start = or_exit(malloc(strlen(text) + 2)); /* Each end has a 0 byte. */
    text = copy_end(text, start);
    char *goal = start + strlen(start) + 1;
    text = copy_end(text, goal);
    /* With just one more word, it is a query from a node named "set". */
    const bool is_edit = *text && strcmp(start, "set") == 0;
    if (is_edit) {
        goal = start + strlen(memmove(start, goal, strlen(goal) + 1)) + 1;
        text = copy_end(text, goal);
    }
    /* Three ends are as wrong as one, and an empty goal makes the library say what a query is. */
    if (*text)
        *goal = '\0';
    *query = (struct query){.line = file->line, .start = start, .goal = goal, .is_edit = is_edit};
    return true;
}
