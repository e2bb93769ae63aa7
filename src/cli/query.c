#include "cli/query.h"

#include <stdlib.h>
#include <string.h>

/* Copies one end: a quoted name, or up to a blank that is not beside a comma. */
static const char *copy_end(const char *text, char **copy) {
    const char *close = *text == '"' ? strchr(text + 1, '"') : NULL;
    if (close) {
        while (++text < close)
            *(*copy)++ = *text;
        text++;
    }
    for (char before = ','; !close && *text; before = *text++) {
        const char *next = text + strspn(text, " \t");
        if (next != text && before != ',' && *next != ',')
            break;
        text = next;
        *(*copy)++ = *text;
    }
    *(*copy)++ = '\0';
    return text + strspn(text, " \t");
}

bool query_take(struct line_reader *reader, struct query *query) {
    const char *line = line_reader_next(reader);
    if (!line)
        return false;
    *query = (struct query){.line = reader->number, .text = needed(calloc(strlen(line) + 2, 1))};
    char *copy = query->text;
    line = copy_end(line, &copy);
    char *goal = copy;
    if (*copy_end(line, &copy))
        *goal = '\0'; /* three ends are as wrong as one */
    return true;
}

bool queries_read(struct line_reader *reader, struct queries *queries) {
    for (struct query query; query_take(reader, &query);) {
        queries->items = with_room_for(queries->items, queries->count, sizeof query);
        queries->items[queries->count++] = query;
    }
    return !reader->failed;
}

void queries_free(struct queries *queries) {
    for (size_t i = 0; i < queries->count; i++)
        free(queries->items[i].text);
    for (size_t i = 0; i < queries->map_count; i++)
        free(queries->maps[i]);
    free(queries->items);
    free((void *)queries->maps);
}
