#include "support/styles.h"

static bool is_wall(const struct model *model, int x, int y) {
    return x >= 0 && y >= 0 && x < model->width && y < model->height &&
           !model_cost(model, (maze_point){x, y, 0});
}

static const char *mark_at(const struct model *model, const struct style *style, int x, int y,
                           const char *otherwise) {
    const maze_point at = {x, y, 0};
    return style->has_no_marks               ? otherwise
           : same_point(at, model->start)    ? "S"
           : same_point(at, model->goals[0]) ? "E"
                                             : otherwise;
}

/* Parts: wall, floor, between cells, before a row, after a row. */
static void draw_cells(struct text *text, const struct model *model, const struct style *style) {
    for (int y = 0; y < model->height; y++) {
        text_add(text, "%s", style->parts[3] ? style->parts[3] : "");
        for (int x = 0; x < model->width; x++) {
            const char *mark = mark_at(model, style, x, y, NULL);
            text_add(text, "%s%s%s", x ? style->parts[2] : "",
                     mark ? mark : style->parts[!is_wall(model, x, y)],
                     mark && strcmp(style->parts[1], "  ") == 0 ? " " : "");
        }
        text_add(text, "%s\n", style->parts[4] ? style->parts[4] : "");
    }
}

static void draw_list(struct text *text, const struct model *model, const struct style *style) {
    text_add(text, "maze = %c\n", style->parts[3][0]);
    draw_cells(text, model, style);
    text_add(text, "%c;\n", style->parts[3][0] + 2);
}

static const char *junction(const struct model *model, int x, int y) {
    static const char *const by_arms[] = {" ", "╵", "╶", "└", "╷", "│", "┌", "├",
                                          "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};
    return by_arms[is_wall(model, x, y - 1) + 2 * is_wall(model, x + 1, y) + 4 * is_wall(model, x, y + 1) +
                   8 * is_wall(model, x - 1, y)];
}

/* Parts: post, or NULL for box drawing; level wall; upright wall. */
static void draw_lines(struct text *text, const struct model *model, const struct style *style) {
    for (int y = 0; y < model->height; y++) {
        for (int row = 0; row < (y % 2 ? style->down - 1 : 1); row++) {
            for (int x = 0; x < model->width; x++) {
                for (int i = 0; i < (x % 2 ? style->across - 1 : 1); i++) {
                    const char *post = style->parts[0] ? style->parts[0] : junction(model, x, y);
                    const char *part = is_wall(model, x, y) ? style->parts[1 + y % 2] : " ";
                    text_add(text, "%s",
                             x % 2 + y % 2 == 0 ? post
                             : i + row == 0     ? mark_at(model, style, x, y, part)
                                                : part);
                }
            }
            text_add(text, "\n");
        }
    }
}

static void draw_underscores(struct text *text, const struct model *model, const struct style *style) {
    for (int y = -1; y < model->height - 1; y += 2) {
        for (int x = 0; x < model->width; x++) {
            const bool joins = is_wall(model, x - 1, y + 1) && is_wall(model, x + 1, y + 1);
            const char *part = x % 2                  ? (is_wall(model, x, y + 1) ? "_" : " ")
                               : is_wall(model, x, y) ? "|"
                               : joins                ? "_"
                                                      : " ";
            for (int i = 0; i < (x % 2 ? style->across - 1 : 1); i++)
                text_add(text, "%s", part);
        }
        text_add(text, "\n");
    }
}

static void draw_hex(struct text *text, const struct model *model, const struct style *style) {
    (void)style;
    for (int y = 1; y < model->height; y += 2)
        for (int x = 1; x < model->width; x += 2)
            text_add(text, "%X%s",
                     (unsigned)(is_wall(model, x, y - 1) + 2 * is_wall(model, x + 1, y) +
                                4 * is_wall(model, x, y + 1) + 8 * is_wall(model, x - 1, y)),
                     x + 2 == model->width ? "\n" : "");
    text_add(text, "\n%d,%d\n%d,%d\n", model->start.x / 2, model->start.y / 2, model->goals[0].x / 2,
             model->goals[0].y / 2);
}

const struct style STYLES[] = {
    {"tiles", draw_cells, {"#", " ", ""}, 0, 0, false},
    {"wide", draw_cells, {"##", "  ", ""}, 0, 0, false},
    {"wide blocks", draw_cells, {"██", "  ", "", "  "}, 0, 0, false},
    {"wide emoji", draw_cells, {"🧱", "  ", ""}, 0, 0, false},
    {"csv", draw_cells, {"1", "0", ","}, 0, 0, false},
    {"csv of decimals",
     draw_cells,
     {"1.000000000000000000e+00", "0.000000000000000000e+00", ", "},
     0,
     0,
     false},
    {"quoted csv", draw_cells, {"\"#\"", "\" \"", ";"}, 0, 0, false},
    {"csv with blanks", draw_cells, {"X", "", ",", ",", ",,"}, 0, 0, false},
    {"tabs", draw_cells, {"#", "", "\t"}, 0, 0, false},
    {"spaced bits", draw_cells, {"1", "0", " "}, 0, 0, false},
    {"spaced out", draw_cells, {"#", " ", " "}, 0, 0, false},
    {"printed rows", draw_cells, {"1", "0", ", ", "[", "]"}, 0, 0, false},
    {"list", draw_list, {"'#'", "' '", ", ", "[", "],"}, 0, 0, false},
    {"braces", draw_list, {"1", "0", ",", "{", "}, // row"}, 0, 0, false},
    {"plus", draw_lines, {"+", "-", "|"}, 2, 2, false},
    {"plus 3", draw_lines, {"+", "-", "|"}, 3, 2, false},
    {"plus 6 by 3", draw_lines, {"+", "-", "|"}, 6, 3, true},
    {"micromouse", draw_lines, {"o", "-", "|"}, 4, 2, false},
    {"no posts", draw_lines, {" ", "-", "|"}, 2, 2, false},
    {"box", draw_lines, {NULL, "─", "│"}, 2, 2, false},
    {"box 4", draw_lines, {NULL, "─", "│"}, 4, 2, false},
    {"low box", draw_lines, {NULL, "─", "│"}, 2, 1, true},
    {"tight box", draw_lines, {NULL, "─", "│"}, 1, 1, true},
    {"underscores", draw_underscores, {NULL}, 2, 1, true},
    {"underscores 3", draw_underscores, {NULL}, 3, 1, true},
    {"hex", draw_hex, {NULL}, 1, 1, false},
};

const size_t STYLE_COUNT = COUNT_OF(STYLES);

const struct style *style_named(const char *name) {
    const struct style *style = STYLES;
    while (strcmp(style->name, name) != 0)
        style++;
    return style;
}

struct text drawn_in(const struct style *style, const struct model *model) {
    struct text text = {0};
    style->draw(&text, model, style);
    return text;
}
