#include "read/graph/heading.h"

/* Each name ends with a 0 byte, and an empty name ends the list. The earlier names win. */
static const char SOURCES[] = "from\0source\0src\0origin\0node1\0node_1\0";
static const char TARGETS[] = "to\0target\0dst\0dest\0destination\0node2\0node_2\0";
static const char COSTS[] = "weight\0cost\0distance\0length\0";

/* The field that has one of the names, or `count`. */
static size_t find_column(const struct field *fields, size_t count, const char *names) {
    for (const char *name = names; *name; name += strlen(name) + 1)
        for (size_t i = 0; i < count; i++)
            if (line_is(fields[i].text, name))
                return i;
    return count;
}

enum line_kind heading_classify(struct tokens *tokens, struct columns *columns) {
    const bool is_indented = tokens->separator == '\t' && tokens->rest.text[0] == '\t';
    struct field fields[MOST_COLUMNS];
    const size_t count = tokens_take_fields(tokens, fields, MOST_COLUMNS);
    if (count < 2)
        return AN_EDGE;
    double number = 0;
    const size_t from = find_column(fields, count, SOURCES);
    const size_t to = find_column(fields, count, TARGETS);
    const size_t cost = find_column(fields, count, COSTS);
    const bool third_is_word = count > 2 && fields[2].text.size &&
                               is_letter((uint8_t)fields[2].text.text[0]) &&
                               !tokens_number(tokens, fields[2], &number);
    const bool names_ends = from < count && to < count && (count == 2 || third_is_word);
    const bool is_numbering = count <= 3 && line_is(fields[0].text, "0") && line_is(fields[1].text, "1") &&
                              (count == 2 || line_is(fields[2].text, "2"));
    /* A data frame's index has an empty heading. Between tabs that is like an indent, which the next row
     * would have too. */
    const size_t index = !fields[0].text.size && count > 2;
    struct field below[MOST_COLUMNS];
    struct tokens ahead = *tokens;
    const size_t hidden = is_indented && tokens_next_record(&ahead) && ahead.rest.text[0] != '\t' &&
                          (names_ends || third_is_word || is_numbering) &&
                          tokens_take_fields(&ahead, below, MOST_COLUMNS) == count + 1;
    if (names_ends || index || hidden || (cost < count && third_is_word)) {
        /* Ends that are not named are the first two columns besides the index and the cost. */
        const size_t first = (names_ends ? from : index + (cost == index)) + hidden;
        const size_t second = (names_ends ? to : index + 1 + (cost <= index + 1)) + hidden;
        const size_t third = cost < count ? cost + hidden : MAX(first, second) + 1;
        /* Other columns can be ignored only if it is known which is the cost. */
        *columns = (struct columns){first, second, third, cost < count ? count + hidden : third + 1};
        return A_HEADER;
    }
    if (is_numbering && tokens->separator != BLANKS)
        return MAYBE_NUMBERING;
    if (count == 2 && parse_finite(fields[0].text, &number) && parse_finite(fields[1].text, &number))
        return MAYBE_COUNTS;
    return third_is_word ? MAYBE_A_HEADER : AN_EDGE;
}

/* Takes the next run of characters that are neither separators nor quotes. It is empty if there is none. */
static struct field take_name(struct line *line) {
    static const char gaps[] = ",;\t \"";
    while (line->size && is_among(*line->text, gaps))
        take_character(line);
    struct field name = {{line->text, 0}, NOWHERE};
    while (line->size && !is_among(*line->text, gaps))
        take_character(line);
    name.text.size = (size_t)(line->text - name.text.text);
    return name;
}

static bool names_nodes(struct line line) {
    bool has_name = false;
    for (size_t i = 0; i < line.size; i++)
        has_name |= is_letter((uint8_t)line.text[i]) || is_digit((uint8_t)line.text[i]);
    take_name(&line);
    return has_name && take_name(&line).text.size > 0;
}

bool heading_names_ends(struct line line, struct line below) {
    const struct field from = take_name(&line);
    const struct field to = take_name(&line);
    /* With only spaces it may be a title. A header has no third word but the cost's, and an edge below it. */
    const bool has_spaces_only = from.text.text[from.text.size] == ' ';
    const struct field third = take_name(&line);
    return find_column(&from, 1, SOURCES) == 0 && find_column(&to, 1, TARGETS) == 0 &&
           (!has_spaces_only ||
            (names_nodes(below) && (!third.text.size || find_column(&third, 1, COSTS) == 0)));
}

struct field cost_in_attributes(struct field attributes) {
    for (const char *name = COSTS; *name; name += strlen(name) + 1) {
        int depth = 0;
        for (struct line rest = attributes.text; rest.size;) {
            const char quote = *rest.text;
            take_character(&rest);
            depth += (quote == '{') - (quote == '}');
            struct line value = rest;
            if (depth != 1 || !is_among(quote, "'\"") || !take_word(&value, name) ||
                !take_word(&value, (const char[]){quote, ':', '\0'}))
                continue;
            /* NumPy's numbers are written like np.float64(3.0). */
            value = without_indent(value);
            const char *open = starts_with_word(value, "np.") ? memchr(value.text, '(', value.size) : NULL;
            const char *first = open ? open + 1 : value.text;
            size_t size = 0;
            while (first + size < value.text + value.size && !is_among(first[size], ",)}"))
                size++;
            return (struct field){trimmed((struct line){first, size}), attributes.place};
        }
    }
    return (struct field){{"", 0}, attributes.place};
}
