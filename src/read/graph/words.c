#include "read/graph/words.h"

/* Whether a line begins like "1,2 3,4". Its commas then belong to names that are points, and are not
 * separators. */
static bool starts_with_two_points(struct line text) {
    for (int word = 0; word < 2; word++) {
        size_t size = 0;
        while (size < text.size && (is_digit((uint8_t)text.text[size]) || strchr("(),-", text.text[size])))
            size++;
        if (!size || !memchr(text.text, ',', size - 1) || text.text[size - 1] == ',' ||
            (size < text.size && text.text[size] != ' '))
            return false;
        text = without_indent((struct line){text.text + size, text.size - size});
    }
    return true;
}

void words_begin(struct words *words, struct line line, size_t number) {
    const struct line text = without_indent(line);
    /* Every separator is below 64, so one word can be the set of those that are seen outside quotes. Blanks
     * wait in their own set until something follows them, since those before a comment separate nothing. */
    uint64_t seen = 0;
    uint64_t blanks = 0;
    size_t size = 0;
    for (bool quoted = false; size < text.size; size++) {
        const uint8_t c = (uint8_t)text.text[size];
        if (c == '#' && !quoted && (size == 0 || blanks))
            break;
        quoted ^= c == '"';
        const uint64_t bit = c < 64 && !quoted ? (uint64_t)1 << c : 0;
        seen |= is_blank(c) ? 0 : blanks | bit;
        blanks = is_blank(c) ? blanks | bit : 0;
    }
    words->line = line;
    words->rest = trimmed((struct line){text.text, size});
    words->number = number;
    words->last = line.text;
    if (!words->rest.size || seen >> words->separator & 1)
        return;
    const char *separator = "\t;, ";
    while (*separator != ' ' &&
           (!(seen >> *separator & 1) || (*separator == ',' && starts_with_two_points(words->rest))))
        separator++;
    words->separator = *separator;
}

/* Takes a word up to its closing quote. It is copied only if it has doubled quotes, which must be undone. */
static struct line take_quoted(struct words *words) {
    const struct line rest = words->rest;
    assert(rest.size > 0 && rest.text[0] == '"');
    size_t end = 1;
    size_t doubled = 0;
    for (; end < rest.size && (rest.text[end] != '"' || (end + 1 < rest.size && rest.text[end + 1] == '"'));
         end++) {
        doubled += rest.text[end] == '"';
        end += rest.text[end] == '"';
    }
    words->rest = (struct line){rest.text + end, rest.size - end};
    const size_t size = end - 1 - doubled;
    char *copy = doubled ? pool_alloc(words->pool, size, 1) : NULL;
    for (size_t i = 0, from = 1; copy && i < size; i++) {
        copy[i] = rest.text[from];
        from += rest.text[from] == '"' ? 2 : 1;
    }
    words->failed |= doubled && !copy;
    return (struct line){copy ? copy : rest.text + 1, size};
}

bool words_take(struct words *words, struct line *word) {
    words->rest = without_indent(words->rest);
    if (!words->rest.size)
        return false;
    words->last = words->rest.text;
    const bool is_quoted = words->rest.text[0] == '"';
    if (is_quoted)
        *word = take_quoted(words);
    const struct line rest = words->rest;
    size_t size = 0;
    while (size < rest.size && rest.text[size] != words->separator &&
           !(words->separator == ' ' && rest.text[size] == '\t'))
        size++;
    if (!is_quoted)
        *word = trimmed((struct line){rest.text, size});
    size += size < rest.size;
    words->rest = (struct line){rest.text + size, rest.size - size};
    return true;
}

struct place words_place(const struct words *words) {
    return (struct place){
        words->number,
        1 + count_characters((struct line){words->line.text, (size_t)(words->last - words->line.text)})};
}

bool parse_word_number(struct line word, double *number) {
    char digits[64];
    const char *comma = word.size <= sizeof digits ? memchr(word.text, ',', word.size) : NULL;
    if (!comma)
        return parse_finite(word, number);
    /* 1,000 could be one or a thousand, so it is refused. */
    const bool could_be_thousands = word.text + word.size - comma == 4 && word.text[0] != '0';
    memcpy(digits, word.text, word.size);
    digits[comma - word.text] = '.';
    return !could_be_thousands && parse_finite((struct line){digits, word.size}, number);
}
