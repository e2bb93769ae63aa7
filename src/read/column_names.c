#include "read/column_names.h"

#include "read/cells/symbols.h"

enum { MOST_WORDS = 6, WORD_BYTES = 16 };

struct words {
    char items[MOST_WORDS][WORD_BYTES];
    size_t count;
};

static bool is_upper(uint8_t c) {
    return c >= 'A' && c <= 'Z';
}

/* Splits a name at punctuation, before a capital that follows a small letter, and between letters and digits.
 * The words are put in lower case. */
static struct words words_of(struct slice name) {
    struct words words = {0};
    size_t size = 0;
    uint8_t last = ' ';
    for (size_t i = 0; i < name.size; last = (uint8_t)name.text[i++]) {
        const uint8_t c = (uint8_t)name.text[i];
        if (!is_letter(c) && !is_digit(c) && c < 0x80) {
            size = 0;
            continue;
        }
        if (size == 0 || is_digit(c) != is_digit(last) || (is_upper(c) && !is_upper(last))) {
            if (words.count == MOST_WORDS)
                break;
            words.count++;
            size = 0;
        }
        if (size < WORD_BYTES - 1)
            words.items[words.count - 1][size++] = (char)(is_upper(c) ? c - 'A' + 'a' : c);
    }
    return words;
}

static bool has_word(const struct words *words, const char *list) {
    for (size_t i = 0; i < words->count; i++)
        if (symbol_is_among(list, words->items[i]))
            return true;
    return false;
}

static struct words without(const struct words *words, const char *list) {
    struct words rest = {0};
    for (size_t i = 0; i < words->count; i++)
        if (!symbol_is_among(list, words->items[i]))
            memcpy(rest.items[rest.count++], words->items[i], WORD_BYTES);
    return rest;
}

static bool is_only(const struct words *words, const char *list) {
    return words->count == 1 && has_word(words, list);
}

static struct column_meaning meaning_as_end(const struct words *words) {
    static const struct {
        enum column_role role;
        const char *plain, *common, *after_node;
    } ends[] = {
        {SOURCE_COLUMN, " from source src origin ", " start u init parent ", " 1 a "},
        {TARGET_COLUMN, " to target dst dest destination ", " end v term child ", " 2 b "},
    };
    const struct words core = without(words, " node vertex id name ");
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (is_only(&core, ends[i].plain))
            return (struct column_meaning){ends[i].role, PLAIN_NAME};
        if (is_only(&core, ends[i].common) ||
            (core.count < words->count && is_only(&core, ends[i].after_node)))
            return (struct column_meaning){ends[i].role, COMMON_NAME};
        if (core.count > 1 && !is_digit((uint8_t)core.items[1][0]) &&
            (symbol_is_among(ends[i].plain, core.items[0]) || symbol_is_among(ends[i].common, core.items[0])))
            return (struct column_meaning){ends[i].role, PART_OF_NAME};
    }
    return (struct column_meaning){UNKNOWN_COLUMN, PART_OF_NAME};
}

static enum column_role role_of(const struct words *words) {
    static const char lengths[] =
        " weight cost distance dist length len km kilometers kilometres miles meters "
        "metres duration minutes travel traveltime ";
    const struct words core = without(words, " edge link arc is ");
    if (words->count == 0)
        return UNKNOWN_COLUMN;
    if (is_only(&core, " id index idx key fid no ") ||
        (core.count == 2 && symbol_is_among(" unnamed level ", core.items[0])))
        return INDEX_COLUMN;
    if (is_digit((uint8_t)words->items[words->count - 1][0]) &&
        (words->count == 1 ||
         (words->count == 2 && symbol_is_among(" v x c col column var field ", words->items[0]))))
        return NUMBERED_COLUMN;
    if (symbol_is_among(" id ", words->items[words->count - 1]))
        return ID_COLUMN;
    if (is_only(&core, " weight weights cost costs w wt "))
        return WEIGHT_COLUMN;
    if (has_word(words, " rcost ") ||
        (has_word(words, lengths) && has_word(words, " reverse rev back backward ")))
        return REVERSE_COLUMN;
    /* Any other word may make a length something else, as in weight_limit or speed_km_h. */
    const struct words others = without(&core, lengths);
    if (others.count < core.count && without(&others, " total road in time m s min mins sec ").count == 0)
        return LENGTH_COLUMN;
    if (has_word(words, lengths) || has_word(words, " time seconds hours price fare toll delay latency "))
        return MEASURE_COLUMN;
    const bool has_way = core.count == 2 && has_word(&core, " way ");
    if (is_only(&core, " directed oneway ") || (has_way && has_word(&core, " one ")))
        return ONE_WAY_COLUMN;
    if (is_only(&core, " undirected bidirectional twoway ") || (has_way && has_word(&core, " two ")))
        return TWO_WAY_COLUMN;
    if (is_only(&core, " direction dir "))
        return DIRECTION_COLUMN;
    return is_only(words, " x y row col column lat lon lng latitude longitude ") ? COORDINATE_COLUMN
                                                                                 : UNKNOWN_COLUMN;
}

struct column_meaning column_meaning(struct slice name) {
    const struct words words = words_of(name);
    const struct column_meaning end = meaning_as_end(&words);
    const enum column_role role = role_of(&words);
    /* In a name such as start_time or from_weight, the other word says what the column holds. */
    const bool is_end =
        end.role && (end.certainty > PART_OF_NAME || role == UNKNOWN_COLUMN || role == ID_COLUMN);
    return is_end ? end : (struct column_meaning){role, PART_OF_NAME};
}
