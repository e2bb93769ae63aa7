/* What each cell of the maze format shows, and in which colour. drawing_rows.c and drawing_ruled.c decide
 * where the cells go. */
#ifndef WRITE_GLYPHS_H
#define WRITE_GLYPHS_H

#include "write/picture/scene.h"

/* An ink is a style of text in a terminal. FIRST_SCENE_INK + c has the colour c of the palette behind it. */
enum ink { PLAIN_INK, PATH_INK, START_INK, GOAL_INK, WALL_INK, FIRST_SCENE_INK };

struct glyph {
    const char *text;
    enum ink ink;
};

struct drawing {
    maze_writer *writer;
    const maze *maze;
    const struct result *result;
    const struct sheet *sheet;
    uint8_t *on_path;                   /* a bit for each node */
    uint8_t *is_special;                /* and for each that is an end, or is passed more than once */
    uint8_t *has_special;               /* a bit for each row */
    const char *start_text, *goal_text; /* NULL if a puzzle has taken that mark for a door */
    const char *path_text;
    node_id marked_start; /* the one that gets a mark if it has none */
    struct glyph off_path_glyphs[MOST_SYMBOLS],
        on_path_glyphs[MOST_SYMBOLS]; /* for each symbol of the sheet */
    bool marks_ends;                  /* false if a mark on an end would hide its cost */
    bool shows_explored;
    struct scene scene; /* only if it shows explored cells */
    enum ink ink;       /* that the terminal is using */
};

/* Chooses the glyphs for a report, which must have a result. False if it has set the writer's error. */
bool drawing_begin(struct drawing *drawing, maze_writer *writer, const struct report *report);

/* The rare cases of glyph_at and use_ink, which are kept out of line because those run for every cell. */
struct glyph glyph_if_special(const struct drawing *drawing, node_id node, uint8_t symbol);
struct glyph glyph_if_explored(const struct drawing *drawing, node_id node, uint8_t symbol);
void change_ink(struct drawing *drawing, enum ink ink);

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

static inline void use_ink(struct drawing *drawing, enum ink ink) {
    if (drawing->writer->color && ink != drawing->ink)
        change_ink(drawing, ink);
}

static inline void draw_glyph(struct drawing *drawing, struct glyph glyph) {
    use_ink(drawing, glyph.ink);
    for (const char *text = glyph.text; *text; text++)
        out_char(&drawing->writer->out, *text);
}

static inline void end_row(struct drawing *drawing) {
    draw_glyph(drawing, (struct glyph){"\n", PLAIN_INK});
}

#endif
