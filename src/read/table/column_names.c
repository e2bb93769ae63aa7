/* What the name in a header says about its column. The name is split into words, which are looked up in
 * short lists. */
#include "read/cells/symbols.h"
#include "read/table/table.h"

enum { MOST_WORDS = 6, WORD_BYTES = 16 };

struct name_words {
    char items[MOST_WORDS][WORD_BYTES];
    size_t count;
};

static bool is_upper(uint8_t c) {
    return c >= 'A' && c <= 'Z';
}

/* Splits a name at punctuation, before a capital that follows a small letter, and between letters and digits.
 * The words are put in lower case. */
static struct name_words words_of(struct slice name) {
    struct name_words words = {0};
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

/* Here and below, a list of words has a space before and after each. */
static bool has_word(const struct name_words *words, const char *list) {
    for (size_t i = 0; i < words->count; i++)
        if (symbol_is_among(list, words->items[i]))
            return true;
    return false;
}

static struct name_words without_words(const struct name_words *words, const char *list) {
    struct name_words rest = {0};
    for (size_t i = 0; i < words->count; i++)
        if (!symbol_is_among(list, words->items[i]))
            memcpy(rest.items[rest.count++], words->items[i], WORD_BYTES);
    return rest;
}

static bool is_only(const struct name_words *words, const char *list) {
    return words->count == 1 && has_word(words, list);
}

/* Whether the name is that of a source or of a target, and how surely. */
static struct column_meaning meaning_as_end(const struct name_words *words) {
    static const struct {
        enum column_role role;
        const char *plain, *common;
        const char *after_node; /* these count only beside a word such as "node", as in node1 or vertex_b */
    } ends[] = {
        {SOURCE_COLUMN, " from source src origin ", " start u init parent ", " 1 a "},
        {TARGET_COLUMN, " to target dst dest destination ", " end v term child ", " 2 b "},
    };
    const struct name_words core = without_words(words, " node vertex id name ");
    const bool had_node_word = core.count < words->count;
    const bool is_compound =
        core.count > 1 && !is_digit((uint8_t)core.items[1][0]); /* from_city, but not V2 */
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (is_only(&core, ends[i].plain))
            return (struct column_meaning){ends[i].role, PLAIN_NAME};
        if (is_only(&core, ends[i].common) || (had_node_word && is_only(&core, ends[i].after_node)))
            return (struct column_meaning){ends[i].role, COMMON_NAME};
        if (is_compound &&
            (symbol_is_among(ends[i].plain, core.items[0]) || symbol_is_among(ends[i].common, core.items[0])))
            return (struct column_meaning){ends[i].role, PART_OF_NAME};
    }
    return (struct column_meaning){UNKNOWN_COLUMN, PART_OF_NAME};
}

/* Any role but those of the two ends. */
static enum column_role role_of(const struct name_words *words) {
    static const char lengths[] = " weight cost distance dist length len km kilometers kilometres "
                                  "miles meters metres duration minutes travel traveltime ";
    const struct name_words core = without_words(words, " edge link arc is ");
    if (words->count == 0)
        return UNKNOWN_COLUMN;
    const bool is_pandas_index = core.count == 2 && symbol_is_among(" unnamed level ", core.items[0]);
    if (is_only(&core, " id index idx key fid no ") || is_pandas_index)
        return INDEX_COLUMN;
    const char *last = words->items[words->count - 1];
    const bool has_generic_stem =
        words->count == 2 && symbol_is_among(" v x c col column var field ", words->items[0]);
    if (is_digit((uint8_t)last[0]) && (words->count == 1 || has_generic_stem))
        return NUMBERED_COLUMN;
    if (strcmp(last, "id") == 0)
        return ID_COLUMN;
    if (is_only(&core, " weight weights cost costs w wt "))
        return WEIGHT_COLUMN;
    if (has_word(words, " rcost ") ||
        (has_word(words, lengths) && has_word(words, " reverse rev back backward ")))
        return REVERSE_COLUMN;
    /* Any other word may make a length something else, as in weight_limit or speed_km_h. */
    const struct name_words others = without_words(&core, lengths);
    if (others.count < core.count &&
        without_words(&others, " total road in time m s min mins sec ").count == 0)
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
    const struct name_words words = words_of(name);
    const struct column_meaning end = meaning_as_end(&words);
    const enum column_role role = role_of(&words);
    /* In a name such as start_time or from_weight, the other word says what the column holds. */
    const bool is_end =
        end.role && (end.certainty > PART_OF_NAME || role == UNKNOWN_COLUMN || role == ID_COLUMN);
    return is_end ? end : (struct column_meaning){role, PART_OF_NAME};
}

bool names_both_ends(struct tokens tokens) {
    bool has_source = false;
    bool has_target = false;
    char last_letter = '\0';
    size_t letters_in_order = 0;
    for (struct table_field field; tokens_next_field(&tokens, &field);) {
        const char letter = (char)(field.text.size == 1 ? field.text.text[0] : '\0');
        letters_in_order = letter == last_letter + 1 ? letters_in_order + 1 : 1;
        last_letter = letter;
        /* Columns that are lettered from A on come to U and V, which then name no ends. */
        if (letters_in_order > strlen("uvwxyz"))
            return false;
        const struct column_meaning meaning = column_meaning(field.text);
        double number = 0;
        if (parse_finite(field.text, &number))
            return false;
        has_source |= meaning.role == SOURCE_COLUMN;
        has_target |= meaning.role == TARGET_COLUMN;
    }
    return has_source && has_target;
}
