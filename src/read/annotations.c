#include "read/annotations.h"

#include "read/text/text.h"

bool has_separator(struct slice line) {
    for (const char *separator = " \t,;\""; *separator; separator++)
        if (memchr(line.text, *separator, line.size))
            return true;
    return false;
}

size_t parse_numbers(struct slice line, uint64_t numbers[MOST_NUMBERS]) {
    enum { MOST_DIGITS = 10 };
    size_t count = 0;
    for (size_t i = 0, digits = 0; i < line.size; i++) {
        const uint8_t c = (uint8_t)line.text[i];
        digits = is_digit(c) ? digits + 1 : 0;
        if (digits == 0 && !is_separator(c) && c != '(' && c != ')' && !(c == 'x' && count == 1))
            return 0;
        if (digits > MOST_DIGITS || (digits == 1 && count == MOST_NUMBERS))
            return 0;
        if (digits == 1)
            numbers[count++] = 0;
        if (digits)
            numbers[count - 1] = numbers[count - 1] * 10 + (c - '0');
    }
    return count;
}

static bool starts_with_an_end(struct slice line) {
    static const char *const words[] = {"start", "entry", "entrance", "end", "goal", "exit", "finish"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        struct slice rest = line;
        if (!take_word(&rest, words[i]))
            continue;
        while (rest.size && strchr(" :=([", rest.text[0]))
            take_character(&rest);
        if (rest.size && is_digit((uint8_t)rest.text[0]))
            return true;
    }
    return false;
}

bool states_an_end(struct slice line) {
    bool is_word_start = true;
    while (line.size) {
        if (is_word_start && is_letter((uint8_t)line.text[0]) && starts_with_an_end(line))
            return true;
        const uint32_t c = take_character(&line);
        is_word_start = !is_letter(c);
    }
    return false;
}

struct number_lines find_number_lines(const struct reading *reading, size_t first, size_t end) {
    struct number_lines seen = {0};
    for (size_t index = first; index < end; index++) {
        uint64_t numbers[MOST_NUMBERS] = {0};
        const size_t count = parse_numbers(text_line(reading, index), numbers);
        if (count == 0)
            continue;
        seen.lines++;
        if (seen.lines == 1) {
            seen.first_line = index + 1;
            seen.count = count;
            memcpy(seen.first, numbers, sizeof numbers);
        } else if (seen.lines == 2 && seen.count == 1 && count == 1) {
            seen.first[seen.count++] = numbers[0]; /* a size on two lines */
            seen.lines = 1;
        } else if (seen.lines == 2) {
            seen.second_line = index + 1;
        }
    }
    return seen;
}
