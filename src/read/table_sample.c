#include "read/table_sample.h"

#include <math.h>

static struct entry entry_of(struct tokens *tokens, struct field field) {
    const struct slice text = trimmed(field.text);
    struct entry entry = {.kind = TEXT_ENTRY, .is_quoted = tokens->was_quoted};
    memcpy(entry.text, text.text, MIN(text.size, sizeof entry.text - 1));
    if (text.size == 0)
        entry.kind = EMPTY_ENTRY;
    else if (is_missing(text))
        entry.kind = MISSING_ENTRY;
    else if (is_truth(text) || is_infinity(text))
        entry.kind = CONSTANT_ENTRY;
    else if (tokens_number(tokens, (struct field){without_path_star(text), field.place}, &entry.number))
        entry.kind = NUMBER_ENTRY;
    else if (text.text[0] == '{')
        entry.kind = DICTIONARY_ENTRY;
    entry.number = entry.kind == NUMBER_ENTRY ? entry.number : 0;
    entry.is_decimal = entry.kind == NUMBER_ENTRY && strpbrk(entry.text, ".,eE");
    return entry;
}

void sample_take(struct tokens tokens, struct sample *sample) {
    tokens.pool = NULL; /* so that nothing here can run out of memory */
    *sample = (struct sample){.tokens = tokens};
    while (sample->rows < SAMPLE_SIDE && tokens_next_record(&tokens)) {
        const size_t y = sample->rows;
        const struct place place = {tokens.place.line, 1};
        const bool is_indented = tokens.rest.size && is_blank((uint8_t)tokens.rest.text[0]);
        /* Two rows show the width, unless they may have lost their last tabs. */
        const size_t most = y < 2 || tokens.separator == '\t' ? SIZE_MAX : SAMPLE_SIDE;
        size_t filled = 0;
        for (struct field field; tokens.taken < most && tokens_next_field(&tokens, &field);) {
            filled = field.text.size ? tokens.taken : filled;
            if (tokens.taken <= SAMPLE_SIDE)
                sample->entries[y][tokens.taken - 1] = entry_of(&tokens, field);
        }
        if (filled == 0 && y > 0)
            continue;
        if (y == 0) {
            sample->top = place;
            sample->separator = tokens.separator;
            sample->top_width = tokens.taken;
            sample->is_top_indented = is_indented;
        } else {
            sample->left = y == 1 ? place : sample->left;
            sample->width = MAX(sample->width, filled);
        }
        sample->rows++;
    }
}

/* The entries from column `left` and row `top`, up to but not including `right` and `bottom`. */
struct block {
    size_t left, top, right, bottom;
};

/* Whether a name follows another as V2 does V1, or b does a. */
static bool is_next_name(const char *last, const char *name) {
    const size_t stem = strcspn(last, "0123456789");
    if (!last[stem])
        return is_letter((uint8_t)*last) && !last[1] && name[0] == last[0] + 1 && !name[1];
    return stem > 0 && strncmp(last, name, stem) == 0 && is_digit((uint8_t)name[stem]);
}

static struct traits traits_of(const struct sample *sample, struct block block) {
    const struct entry *seen[SAMPLE_SIDE * SAMPLE_SIDE];
    struct traits traits = {.counts_up = true, .is_series = true, .is_distinct = true};
    size_t rises = 0;
    size_t falls = 0;
    for (size_t y = block.top; y < MIN(block.bottom, sample->rows); y++) {
        for (size_t x = block.left; x < MIN(block.right, SAMPLE_SIDE); x++) {
            const struct entry *entry = seen[traits.count] = &sample->entries[y][x];
            const struct entry *last = traits.count ? seen[traits.count - 1] : NULL;
            traits.numbers += entry->kind == NUMBER_ENTRY;
            traits.texts += entry->kind == TEXT_ENTRY;
            traits.words += entry->kind == TEXT_ENTRY && is_letter((uint8_t)entry->text[0]) && entry->text[1];
            traits.missing += entry->kind <= MISSING_ENTRY;
            traits.dictionaries += entry->kind == DICTIONARY_ENTRY;
            traits.quoted += entry->is_quoted;
            traits.decimals += entry->is_decimal;
            traits.first = last ? traits.first : entry->number;
            traits.counts_up &= !last || entry->number == last->number + 1;
            traits.is_series &= !last || is_next_name(last->text, entry->text);
            rises += last && entry->number > last->number;
            falls += last && entry->number < last->number;
            for (size_t i = 0; i < traits.count && traits.is_distinct; i++)
                traits.is_distinct = strcmp(seen[i]->text, entry->text) != 0;
            traits.count++;
        }
    }
    const bool are_numbers = traits.count > 0 && traits.numbers == traits.count;
    traits.counts_up &= are_numbers;
    traits.is_monotonic = are_numbers && MAX(rises, falls) + 1 == traits.count;
    traits.is_series &= traits.count > 1 && traits.texts == traits.count && traits.is_distinct;
    return traits;
}

struct traits row_traits(const struct sample *sample, size_t y, size_t left) {
    size_t right = MIN(y ? sample->width : sample->top_width, SAMPLE_SIDE);
    while (right > MAX(sample->width, left) && sample->entries[y][right - 1].kind == EMPTY_ENTRY)
        right--; /* a separator may end every row */
    return traits_of(sample, (struct block){left, y, right, y + 1});
}

struct traits column_traits(const struct sample *sample, size_t x, size_t top) {
    return traits_of(sample, (struct block){x, top, x + 1, SAMPLE_SIDE});
}

struct traits body_traits(const struct sample *sample) {
    return traits_of(sample, (struct block){1, 1, sample->width, SAMPLE_SIDE});
}

struct record_count count_records(const struct sample *sample) {
    struct tokens tokens = sample->tokens;
    struct record_count count = {.least = (double)INFINITY};
    bool is_backward = false;
    tokens_next_record(&tokens);
    while (tokens_next_record(&tokens)) {
        struct field fields[2];
        double numbers[2] = {0, 0};
        const size_t filled = tokens_take_fields(&tokens, fields, 2);
        if (tokens.taken == 0)
            continue;
        count.sum += filled && parse_finite(fields[0].text, &numbers[0]) ? numbers[0] : (double)NAN;
        count.least = MIN(count.least, numbers[0]);
        count.most = MAX(count.most, numbers[0]);
        count.backward += is_backward;
        is_backward = filled == 2 && parse_finite(fields[1].text, &numbers[1]) && numbers[1] <= numbers[0];
        count.records++;
    }
    return count;
}
