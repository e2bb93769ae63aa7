/* What each cell shows in the maze format, and in which style. drawing.c decides where the cells go. */
#ifndef WRITE_TEXT_GLYPHS_H
#define WRITE_TEXT_GLYPHS_H

#include "write/draw/scene.h"

/* How text looks in a terminal. FIRST_SCENE_STYLE + c has the palette's colour c as its background. */
enum text_style { PLAIN_STYLE, PATH_STYLE, START_STYLE, GOAL_STYLE, WALL_STYLE, FIRST_SCENE_STYLE };

struct glyph {
    const char *text;
    enum text_style style;
};

struct drawing {
    maze_writer *writer;
    const maze *maze;
    const struct result *result;
    const struct sheet *sheet;
    uint8_t *on_path;                   /* a bit for each node */
    uint8_t *is_special;                /* a bit for each end, and each node that is passed twice */
    uint8_t *has_special;               /* a bit for each row that has a special node */
    const char *start_text, *goal_text; /* NULL if a puzzle uses that letter for a door */
    const char *path_text;
    node_id marked_start;                       /* the only start that may be given a mark */
    struct glyph off_path_glyphs[MOST_SYMBOLS]; /* what each symbol shows off the path */
    struct glyph on_path_glyphs[MOST_SYMBOLS];  /* and what it shows on the path */
    bool marks_ends;                            /* false if a mark on an end would hide its cost */
    bool shows_explored;
    struct scene scene;    /* set only if explored cells are shown */
    enum text_style style; /* the style that the terminal is now using */
};

/* Chooses the glyphs for a report, which must have a result. Returns false after setting an error. */
bool drawing_begin(struct drawing *drawing, maze_writer *writer, const struct report *report);

/* These are the rare cases of glyph_at and use_style. They are kept out of line, because those two run for
 * every cell. */
struct glyph glyph_if_special(const struct drawing *drawing, node_id node, uint8_t symbol);
struct glyph glyph_if_explored(const struct drawing *drawing, node_id node, uint8_t symbol);
void change_style(struct drawing *drawing, enum text_style style);

/* What a cell shows, given the index of the symbol that it had in the file. */
static inline struct glyph glyph_at(const struct drawing *drawing, node_id node, uint8_t symbol) {
    if (RARELY(bit_at(drawing->is_special, node)))
        return glyph_if_special(drawing, node, symbol);
    if (RARELY(drawing->shows_explored) && !bit_at(drawing->on_path, node))
        return glyph_if_explored(drawing, node, symbol);
    const struct glyph *glyphs =
        bit_at(drawing->on_path, node) ? drawing->on_path_glyphs : drawing->off_path_glyphs;
    return glyphs[symbol];
}

static inline void use_style(struct drawing *drawing, enum text_style style) {
    if (drawing->writer->color && style != drawing->style)
        change_style(drawing, style);
}

static inline void draw_glyph(struct drawing *drawing, struct glyph glyph) {
    use_style(drawing, glyph.style);
    for (const char *text = glyph.text; *text; text++)
        out_char(&drawing->writer->out, *text);
}

static inline void end_row(struct drawing *drawing) {
    draw_glyph(drawing, (struct glyph){"\n", PLAIN_STYLE});
}

#endif
