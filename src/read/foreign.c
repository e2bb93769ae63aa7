#include "read/foreign.h"

static bool holds(struct line head, const char *text) {
    for (const char *at = head.text; (at = memchr(at, text[0], (size_t)(head.text + head.size - at))); at++)
        if (starts_with_word((struct line){at, (size_t)(head.text + head.size - at)}, text))
            return true;
    return false;
}

/* After any comments, which begin with a c, a line states the kind of problem and its size. */
static bool is_dimacs(struct line head) {
    for (const char *end; head.size && head.text[0] == 'c' && (end = memchr(head.text, '\n', head.size));)
        head = (struct line){end + 1, (size_t)(head.text + head.size - end - 1)};
    static const char *const kinds[] = {"p sp ", "p edge ", "p col ", "p max ", "p min "};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        double count = 0;
        struct line rest = head;
        if (take_word(&rest, kinds[i]) && take_number(&rest, &count) && take_word(&rest, " ") && rest.size &&
            is_digit((uint8_t)rest.text[0]))
            return true;
    }
    return false;
}

/* In JSON, Tiled sorts its keys, so these are the ones that come before the tiles. */
static bool is_tiled(struct line head) {
    return starts_with_word(head, "<") ? holds(head, "<map ") && holds(head, " tilewidth=")
                                       : starts_with_word(head, "{") && holds(head, "\"layers\"") &&
                                             (holds(head, "\"infinite\"") || holds(head, "\"tilewidth\""));
}

bool check_not_foreign(const struct reading *reading) {
    const struct line head = {source_bytes(&reading->source), MIN(source_size(&reading->source), HEAD_BYTES)};
    const char *refusal = NULL;
    if (starts_with_word(head, "%%matrixmarket"))
        refusal =
            "a Matrix Market file; without its header and its size, its entries are read by --input=edges";
    else if (is_dimacs(head))
        refusal = "a DIMACS graph; keep its a or e lines, without that letter, and use --input=edges";
    else if (is_tiled(head))
        refusal = "a Tiled map; export a layer as CSV, and name its wall tiles with --walls";
    return !refusal || FAIL_AT(reading->error, NOWHERE, "this is %s", refusal);
}
