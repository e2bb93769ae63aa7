/* Reads YAML in two steps, with no tree and no allocation. yaml_next finds only where each top-level key and
 * value begins and ends. yaml_scalar and yaml_list then interpret the few that the caller wants, so that a
 * fault in any other does not matter. As in the YAML specification, a node is any key, value or item. */
#include "read/yaml.h"

/* Moving through the text. */

static void skip(struct slice *text, size_t size) {
    assert(size <= text->size);
    *text = (struct slice){text->text + size, text->size - size};
}

static struct slice between(struct slice from, struct slice to) {
    assert(from.text <= to.text);
    return (struct slice){from.text, (size_t)(to.text - from.text)};
}

static bool is_one_of(char c, const char *characters) {
    return c && strchr(characters, c);
}

static bool begins_with_any(struct slice text, const char *characters) {
    return text.size && is_one_of(text.text[0], characters);
}

/* Whether white space, or the end of the text, is at that offset. */
static bool is_break_at(struct slice text, size_t at) {
    return at >= text.size || is_one_of(text.text[at], " \t\n");
}

/* Whether the text begins with a mark such as "-", which counts only if white space follows. */
static bool begins_with_mark(struct slice text, const char *mark) {
    return starts_with_word(text, mark) && is_break_at(text, strlen(mark));
}

static void skip_until(struct slice *text, const char *stops) {
    while (text->size && !begins_with_any(*text, stops))
        skip(text, 1);
}

/* Skips white space, line ends and comments. */
static void skip_space(struct slice *text) {
    while (begins_with_any(*text, " \t\n#")) {
        if (text->text[0] == '#')
            skip_until(text, "\n");
        else
            skip(text, 1);
    }
}

/* Skips to whatever is first on the next line that is not blank or a comment. */
static void skip_line(struct slice *text) {
    skip_until(text, "\n");
    skip_space(text);
}

/* Skips white space, and a node's properties: the !tag and the &anchor that may stand before it. */
static void skip_properties(struct slice *text) {
    for (skip_space(text); begins_with_any(*text, "!&"); skip_space(text))
        skip_until(text, " \t\n");
}

static void skip_quoted(struct slice *text) {
    const char quote = text->text[0];
    for (skip(text, 1); text->size;) {
        const bool is_escape = text->size > 1 && starts_with_word(*text, quote == '"' ? "\\" : "''");
        const bool is_end = !is_escape && text->text[0] == quote;
        skip(text, is_escape ? 2 : 1);
        if (is_end)
            return;
    }
}

/* Skips a word that is not quoted. A # or a quote inside such a word has no special meaning. */
static void skip_word(struct slice *text) {
    skip(text, 1);
    skip_until(text, " \t\n,:[]{}");
}

/* Finding the top-level entries. */

/* Takes a node of flow style, up to the comma or the bracket that ends it. */
static struct slice take_flow_node(struct slice *text) {
    skip_space(text);
    const struct slice start = *text;
    bool is_in_scalar = false;
    for (size_t depth = 0; text->size && (depth || !begins_with_any(*text, ",]}")); skip_space(text)) {
        const char first = text->text[0];
        if (is_one_of(first, ",:[]{}")) {
            depth = depth + is_one_of(first, "[{") - is_one_of(first, "]}");
            is_in_scalar = false;
            skip(text, 1);
        } else if (!is_in_scalar && is_one_of(first, "\"'")) {
            skip_quoted(text);
        } else {
            is_in_scalar = is_in_scalar || !is_one_of(first, "!&");
            skip_word(text);
        }
    }
    return between(start, *text);
}

/* Takes "KEY:". If the line has no colon, it takes the rest of the line and returns false. */
static bool take_key(struct slice *text, struct slice *key) {
    const struct slice start = *text;
    skip_until(text, ":\n");
    *key = between(start, *text);
    return take_word(text, ":");
}

static size_t column_of(const struct yaml *yaml, struct slice at) {
    size_t column = 0;
    while (at.text - column > yaml->text.text && *(at.text - column - 1) != '\n')
        column++;
    return column;
}

static bool is_at_document_mark(const struct yaml *yaml, struct slice at) {
    return (begins_with_mark(at, "---") || begins_with_mark(at, "...")) && column_of(yaml, at) == 0;
}

/* Takes a value of block style: the rest of the line, and the lines that are nested under its key. */
static struct slice take_block_value(struct yaml *yaml) {
    struct slice *rest = &yaml->rest;
    const struct slice start = *rest;
    /* A value in brackets or quotes may run on to lines that are not indented. */
    struct slice node = start;
    skip_properties(&node);
    if (begins_with_any(node, "[{")) {
        do {
            skip(&node, 1);
            take_flow_node(&node);
        } while (begins_with_any(node, ","));
        *rest = node;
    } else if (begins_with_any(node, "\"'") && !memchr(start.text, '\n', between(start, node).size)) {
        skip_quoted(&node);
        *rest = node;
    }
    do
        skip_line(rest);
    while (rest->size && (column_of(yaml, *rest) > yaml->indent || begins_with_mark(*rest, "-")));
    return between(start, *rest);
}

struct yaml yaml_begin(struct slice text) {
    struct yaml yaml = {.text = text, .rest = text};
    for (skip_space(&yaml.rest); begins_with_any(yaml.rest, "%");)
        skip_line(&yaml.rest);
    if (is_at_document_mark(&yaml, yaml.rest))
        skip(&yaml.rest, strlen("---"));
    skip_properties(&yaml.rest);
    yaml.indent = column_of(&yaml, yaml.rest);
    yaml.is_flow = take_word(&yaml.rest, "{");
    return yaml;
}

bool yaml_next(struct yaml *yaml, struct yaml_entry *entry) {
    struct slice *rest = &yaml->rest;
    while (yaml->is_flow && rest->size) {
        entry->value = take_flow_node(rest);
        if (!take_word(rest, ","))
            skip(rest, rest->size);
        if (take_key(&entry->value, &entry->key))
            return true;
    }
    for (; rest->size && !is_at_document_mark(yaml, *rest); skip_space(rest)) {
        if (take_key(rest, &entry->key)) {
            entry->value = take_block_value(yaml);
            return true;
        }
    }
    return false;
}

size_t yaml_line_of(const struct yaml *yaml, const struct yaml_entry *entry) {
    size_t line = 1;
    for (const char *at = yaml->text.text; at < entry->key.text; at++)
        line += *at == '\n';
    return line;
}

/* Interpreting a node. */

/* Returns a node without its properties. An alias, "*NAME", is replaced by all the text that follows the last
 * "&NAME" before it. */
static struct slice content_of(const struct yaml *yaml, struct slice node, bool *is_alias) {
    skip_properties(&node);
    *is_alias = take_word(&node, "*");
    if (!*is_alias)
        return node;
    struct slice after = node;
    skip_until(&after, " \t\n");
    const struct slice name = between(node, after);
    struct slice found = {node.text, 0};
    for (struct slice rest = between(yaml->text, node); rest.size > name.size; skip(&rest, 1))
        if (rest.text[0] == '&' && is_break_at(rest, 1 + name.size) &&
            memcmp(rest.text + 1, name.text, name.size) == 0)
            found = rest;
    skip_properties(&found);
    return found;
}

struct yaml_scalar {
    char *text;
    size_t size, capacity; /* the size goes on counting when there is no more room */
};

static void add_byte(struct yaml_scalar *scalar, uint32_t byte) {
    if (scalar->size < scalar->capacity)
        scalar->text[scalar->size] = (char)byte;
    scalar->size++;
}

static void add_utf8(struct yaml_scalar *scalar, uint32_t code) {
    unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    add_byte(scalar, trailing ? 0xff80U >> trailing | code >> 6 * trailing : code);
    while (trailing--)
        add_byte(scalar, 0x80 | (code >> 6 * trailing & 0x3f));
}

/* Takes what follows a backslash. Escapes of control characters other than tab are refused. */
static bool take_escape(struct slice *text, struct yaml_scalar *scalar) {
    if (!begins_with_any(*text, "\nt \"/\\xuU"))
        return false;
    const uint32_t kind = take_character(text);
    if (kind == '\n') {
        *text = without_indent(*text);
        return true;
    }
    const size_t digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
    uint32_t code = digits ? 0 : kind == 't' ? '\t' : kind;
    for (size_t i = 0; i < digits; i++) {
        if (!begins_with_any(*text, "0123456789abcdefABCDEF"))
            return false;
        code = code << 4 | (uint32_t)hex_value((char)take_character(text));
    }
    add_utf8(scalar, code);
    return code > 0 && code <= 0x10ffff;
}

/* Takes one byte. A line end and the white space around it count as one space, which YAML calls folding. */
static void take_folded(struct slice *text, struct yaml_scalar *scalar) {
    struct slice after = without_indent(*text);
    if (take_word(&after, "\n")) {
        add_byte(scalar, ' ');
        *text = without_indent(after);
        return;
    }
    add_byte(scalar, (uint8_t)text->text[0]);
    skip(text, 1);
}

static bool take_quoted(struct slice *text, struct yaml_scalar *scalar) {
    const bool is_double = take_character(text) == '"';
    while (text->size && scalar->size < scalar->capacity) {
        if (is_double && take_word(text, "\\")) {
            if (!take_escape(text, scalar))
                return false;
        } else if (!is_double && take_word(text, "''")) {
            add_byte(scalar, '\'');
        } else if (take_word(text, is_double ? "\"" : "'")) {
            return true;
        } else {
            take_folded(text, scalar);
        }
    }
    return false;
}

/* Whether only white space and comments are left. */
static bool is_only_space(struct slice text) {
    skip_space(&text);
    return text.size == 0;
}

/* A scalar ends where only white space and comments are left. But in a block scalar, a blank and a # after it
 * are content. */
static bool is_at_end_of_scalar(struct slice text, bool is_block) {
    return is_break_at(text, 0) && !(is_block && begins_with_any(text, " \t")) && is_only_space(text);
}

/* Takes a scalar that has no quotes. In a block scalar, which ">-" or "|-" introduces, no character has a
 * special meaning. */
static bool take_plain(struct slice *text, struct yaml_scalar *scalar) {
    const bool is_block = begins_with_mark(*text, ">-") || begins_with_mark(*text, "|-");
    if (is_block)
        skip_line(text);
    else if (begins_with_any(*text, "[{") || begins_with_mark(*text, "-"))
        return false;
    while (!is_at_end_of_scalar(*text, is_block)) {
        if ((!is_block && begins_with_mark(*text, ":")) || scalar->size >= scalar->capacity)
            return false;
        take_folded(text, scalar);
    }
    return true;
}

bool yaml_scalar(const struct yaml *yaml, struct slice node, char *text, size_t capacity) {
    struct yaml_scalar scalar = {text, 0, capacity};
    bool is_alias = false;
    struct slice rest = content_of(yaml, node, &is_alias);
    const bool is_quoted = begins_with_any(rest, "\"'");
    if (is_alias && !is_quoted) {
        struct slice end = rest;
        skip_until(&end, "\n,]}");
        rest = between(rest, end);
    }
    if (!(is_quoted ? take_quoted(&rest, &scalar) : take_plain(&rest, &scalar)))
        return false;
    add_byte(&scalar, 0);
    return scalar.size <= capacity && (is_alias || is_only_space(rest));
}

bool yaml_list(const struct yaml *yaml, struct slice node, struct slice *items, size_t count) {
    bool is_alias = false;
    struct slice rest = content_of(yaml, node, &is_alias);
    const bool is_flow = take_word(&rest, "[");
    for (size_t i = 0; i < count; i++) {
        if (is_flow) {
            items[i] = take_flow_node(&rest);
            take_word(&rest, ",");
        } else if (begins_with_mark(rest, "-")) {
            const size_t indent = column_of(yaml, rest);
            skip(&rest, 1);
            const struct slice start = rest;
            do
                skip_line(&rest);
            while (rest.size && column_of(yaml, rest) > indent);
            items[i] = between(start, rest);
        } else {
            return false;
        }
        skip_space(&rest);
    }
    return (is_flow ? take_word(&rest, "]") : !begins_with_mark(rest, "-")) &&
           (is_alias || is_only_space(rest));
}
