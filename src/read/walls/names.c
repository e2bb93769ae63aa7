/* The words of which the names of keys and columns are made. */
#include "read/walls/names.h"
#include "read/text/text.h"

/* Each word has a space after it. */
static const struct {
    const char *words;
    struct name name;
} VOCABULARY[] = {
    {"north top up n ", {NAME_NORTH, 0}},
    {"east right e ", {NAME_EAST, 0}},
    {"south bottom down s ", {NAME_SOUTH, 0}},
    {"west left w ", {NAME_WEST, 0}},
    {"column col c ", {NAME_COLUMN, 0}},
    {"row r ", {NAME_ROW, 0}},
    {"x ", {NAME_X, 0}},
    {"y ", {NAME_Y, 0}},
    {"i ", {NAME_I, 0}},
    {"j ", {NAME_J, 0}},
    {"width columns cols ", {NAME_WIDTH, 0}},
    {"height rows ", {NAME_HEIGHT, 0}},
    {"cost weight ", {NAME_COST, 0}},
    {"wall walls border borders blocked ", {NAME_OTHER, OF_WALLS}},
    {"open openings passage passages door doors exits links connections path paths neighbors neighbours can ",
     {NAME_OTHER, OF_PASSAGES}},
    {"side sides edges directions mask ", {NAME_OTHER, OF_SIDES}},
    {"position pos coordinates coordinate coords coord location point cell ", {NAME_OTHER, OF_POSITION}},
    {"start starting entrance entry begin source src spawn player ", {NAME_OTHER, OF_START}},
    {"goal goals end ending exit finish target targets destination dest ", {NAME_OTHER, OF_GOAL}},
    {"has is go move grid maze num index ", {NAME_OTHER, 0}},
};

/* Takes the longest known word off the text, so that words need nothing between them. */
static bool take_known_word(struct slice *text, struct name *name) {
    size_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(VOCABULARY); i++) {
        for (const char *word = VOCABULARY[i].words; *word; word = strchr(word, ' ') + 1) {
            size_t size = 0;
            while (size < text->size && word[size] != ' ' && word[size] == (text->text[size] | 0x20))
                size++;
            if (word[size] == ' ' && size > longest) {
                longest = size;
                *name = VOCABULARY[i].name;
            }
        }
    }
    *text = slice_after(*text, longest);
    return longest > 0;
}

struct name name_meaning(struct slice text) {
    enum { LONGEST_NAME = 40 };
    const struct name unknown = {NAME_OTHER, 0};
    struct name name = unknown;
    if (text.size > LONGEST_NAME)
        return unknown;
    while ((text = slice_after(text, span_of(text, " _-."))).size) {
        struct name word = unknown;
        if (!take_known_word(&text, &word))
            return unknown;
        if (MAX(word.role, name.role) < SIDES && word.role % 2 != name.role % 2)
            word.role = name.role = NAME_DIAGONAL;
        else if (word.role != NAME_OTHER && name.role != NAME_OTHER)
            return unknown;
        name = (struct name){MIN(name.role, word.role), name.traits | word.traits};
    }
    return name;
}

bool parse_value(struct slice text, int32_t *value) {
    enum { LARGEST = 1 << 30 };
    const bool is_true = slice_is(text, "true");
    double number = is_true;
    if (!is_true && !slice_is(text, "false") &&
        !(parse_finite(text, &number) && number >= -LARGEST && number <= LARGEST))
        return false;
    *value = (int32_t)number;
    return *value == number;
}
