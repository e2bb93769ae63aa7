/* The parser for json.h. It keeps its own stack, so that nesting has a bound. */
#include "read/walls/json.h"
#include "read/table/tokens.h"

struct parser {
    struct reading *reading;
    struct tokens at;
    LIST(struct json) values;
    uint32_t open[MOST_JSON_DEPTH + 1]; /* the containers that are not yet closed */
    char closers[MOST_JSON_DEPTH + 1];
    size_t depth;
    size_t side_keys;

    /* A cache by the hash of a key, since every cell has the same few. */
    struct known_key {
        char text[24];
        size_t size;
        struct name name;
    } known[64];
};

/* Moves to the next character that is neither blank nor in a comment, nor one of `between`. */
static char skip_space(struct tokens *at, const char *between) {
    char next = tokens_skip(at, between);
    while (next == '#' || (next == '/' && starts_with_word(at->rest, "//"))) {
        tokens_advance(at, at->rest.size);
        next = tokens_skip(at, between);
    }
    return next;
}

/* Takes a string, a bare word, or a tuple that is a key. The text is valid until the position leaves its
 * line. */
static bool take_scalar(struct parser *parser, struct slice *text) {
    struct tokens *at = &parser->at;
    const char quote = (char)(at->rest.text[0] == '(' ? ')' : at->rest.text[0]);
    const bool is_quoted = is_among(quote, "\"')");
    size_t size = is_quoted ? 1 : span_until(at->rest, " \t,:;[]{}()\"'");
    while (is_quoted && size < at->rest.size && at->rest.text[size] != quote)
        size += at->rest.text[size] == '\\' ? 2 : 1;
    if (is_quoted && size >= at->rest.size && at->rest.text[0] != ')')
        return FAIL_AT(parser->reading->error, at->place, "this quote is never closed");
    if (size == 0 || at->rest.text[0] == ')')
        return FAIL_AT(parser->reading->error, at->place, "'%c' is not expected here", at->rest.text[0]);
    *text = (struct slice){at->rest.text + is_quoted, size - is_quoted};
    tokens_advance(at, size + is_quoted);
    return true;
}

static struct name meaning_of(struct parser *parser, struct slice text) {
    size_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = hash * 31 + (uint8_t)text.text[i];
    struct known_key *known = &parser->known[hash % COUNT_OF(parser->known)];
    if (text.size == 0 || text.size > sizeof known->text)
        return name_meaning(text);
    if (!slices_equal(text, (struct slice){known->text, known->size})) {
        *known = (struct known_key){.size = text.size, .name = name_meaning(text)};
        memcpy(known->text, text.text, text.size);
    }
    return known->name;
}

static bool take_key(struct parser *parser, struct json *value) {
    struct slice text;
    uint64_t numbers[MOST_NUMBERS];
    if (!take_scalar(parser, &text))
        return false;
    value->key = meaning_of(parser, text);
    value->has_key_point = !starts_with_letter(text) && parse_numbers(text, numbers) == 2 &&
                           MAX(numbers[0], numbers[1]) <= INT32_MAX;
    for (size_t i = 0; value->has_key_point && i < 2; i++)
        value->key_point[i] = (int32_t)numbers[i];
    parser->side_keys += value->key.role < SIDES;
    if (skip_space(&parser->at, " \t") != ':')
        return FAIL_AT(parser->reading->error, json_place(value), "a colon must follow this key");
    tokens_advance(&parser->at, 1);
    return true;
}

static void classify_scalar(struct parser *parser, struct slice text, struct json *value) {
    static const char letters[] = "nesw";
    const bool is_null = slice_is(text, "null") || slice_is(text, "none");
    value->kind = parse_value(text, &value->value) ? JSON_NUMBER : is_null ? JSON_NULL : JSON_OTHER;
    if (value->kind == JSON_NUMBER)
        return;
    const struct name name = meaning_of(parser, text);
    value->value = 0;
    if (name.role < SIDES) {
        value->kind = JSON_SIDES;
        value->value = 1 << name.role;
    } else if (text.size <= SIDES && span_of(text, "neswNESW") == text.size) {
        value->kind = JSON_SIDES;
        for (size_t i = 0; i < text.size; i++)
            value->value |= 1 << (strchr(letters, text.text[i] | 0x20) - letters);
    } else if (name.role == NAME_OTHER && name.traits & (OF_START | OF_GOAL)) {
        value->kind = JSON_END;
        value->value = name.traits;
    } else if (name.role == NAME_OTHER && polarity_of_name(name)) { /* as in "north": "wall" */
        value->kind = JSON_NUMBER;
        value->value = polarity_of_name(name) == FLAGS_ARE_WALLS;
    }
}

/* Whether braces hold a Python set of sides, such as {'N', 'E'}. The position is just inside them. */
static bool is_set(struct slice rest) {
    const size_t first = span_until(rest, ",:}");
    return first > 0 && first < rest.size && rest.text[first] != ':' && is_among(rest.text[0], "\"'") &&
           rest.text[first - 1] == rest.text[0] && first > 2;
}

/* Takes a scalar or an opening bracket, with its key if it is in an object. */
static bool take_member(struct parser *parser) {
    static const char openers[] = "{[(";
    struct tokens *at = &parser->at;
    maze_message *error = parser->reading->error;
    struct json *container = &parser->values.items[parser->open[parser->depth]];
    struct json value = {1, (uint32_t)at->place.line, (uint32_t)at->place.column, .key = {NAME_OTHER, 0}};
    container->value++;
    if (container->kind == JSON_OBJECT && !take_key(parser, &value))
        return false;
    const char next = skip_space(at, " \t");
    struct slice text;
    if (!next)
        return FAIL_AT(error, json_place(&value), "this key has no value");
    if (parser->values.count == MOST_JSON_VALUES)
        return FAIL(error, MAZE_OVER_LIMIT, "the JSON is over the limit of %d values", MOST_JSON_VALUES);
    if (is_among(next, openers)) {
        if (parser->depth == MOST_JSON_DEPTH)
            return FAIL_AT(error, at->place, "brackets are nested more than %d deep", MOST_JSON_DEPTH);
        value.kind = next == '{' && !is_set(slice_after(at->rest, 1)) ? JSON_OBJECT : JSON_ARRAY;
        parser->open[++parser->depth] = (uint32_t)parser->values.count;
        parser->closers[parser->depth] = "}])"[strchr(openers, next) - openers];
        tokens_advance(at, 1);
    } else if (take_scalar(parser, &text)) {
        classify_scalar(parser, text, &value);
    } else {
        return false;
    }
    return LIST_PUSH(&parser->reading->scratch, &parser->values, value);
}

static bool take_values(struct parser *parser) {
    for (;;) {
        const char next = skip_space(&parser->at, " \t,;");
        struct json *container = &parser->values.items[parser->open[parser->depth]];
        if (next == parser->closers[parser->depth]) {
            container->size = (uint32_t)parser->values.count - parser->open[parser->depth];
            if (parser->depth == 0)
                return true;
            parser->depth--;
            tokens_advance(&parser->at, 1);
        } else if (!next) {
            return FAIL_AT(parser->reading->error, json_place(container), "this bracket is never closed");
        } else if (!take_member(parser)) {
            return false;
        }
    }
}

bool json_parse(struct reading *reading, const struct json **root) {
    enum { ENOUGH_SIDE_KEYS = 8 };
    struct parser parser = {reading, .at = tokens_of_list(reading, 0)};
    *root = NULL;
    if (!LIST_PUSH(&reading->scratch, &parser.values,
                   ((struct json){.kind = JSON_ARRAY, .line = 1, .column = 1})))
        return false;
    skip_space(&parser.at, " \t");
    tokens_seek(&parser.at, "[{");
    if (!take_values(&parser))
        return reading->error->status == MAZE_BAD_INPUT && parser.side_keys < ENOUGH_SIDE_KEYS;
    *root = parser.values.items;
    return true;
}
