/* The maze format: the maze in its own symbols with the path drawn in, such that it reads back as the same
 * maze. Any earlier path, and any mark that was overruled, is rubbed out.
 *
 * glyphs.c decides what each cell shows; drawing.c and drawing_ruled.c lay the cells out. */
#ifndef WRITE_DRAWING_H
#define WRITE_DRAWING_H

#include "write/picture/scene.h"

/* From FIRST_SCENE_INK on, an ink is a colour of the scene. */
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
    uint8_t *on_path, *is_end;
    const char *start_text, *goal_text, *path_text;
    struct glyph off_path_glyphs[MOST_SYMBOLS], on_path_glyphs[MOST_SYMBOLS];
    bool marks_ends;
    struct scene scene; /* with no panel, unless explored cells are shown */
    enum ink ink;       /* that the terminal is using */
};

bool drawing_begin(struct drawing *drawing, maze_writer *writer, const struct report *report);
struct glyph glyph_of_end(const struct drawing *drawing, node_id node, uint8_t symbol);
struct glyph glyph_if_explored(const struct drawing *drawing, node_id node, uint8_t symbol);
void change_ink(struct drawing *drawing, enum ink ink);
bool draw_ruled(struct drawing *drawing);

static inline struct glyph glyph_at(const struct drawing *drawing, node_id node, uint8_t symbol) {
    if (RARELY(bit_at(drawing->is_end, node)))
        return glyph_of_end(drawing, node, symbol);
    if (RARELY(drawing->scene.panel_count) && !bit_at(drawing->on_path, node))
        return glyph_if_explored(drawing, node, symbol);
    return (bit_at(drawing->on_path, node) ? drawing->on_path_glyphs : drawing->off_path_glyphs)[symbol];
}

static inline void draw_glyph(struct drawing *drawing, struct glyph glyph) {
    if (drawing->writer->color && glyph.ink != drawing->ink)
        change_ink(drawing, glyph.ink);
    for (const char *text = glyph.text; *text; text++)
        out_char(&drawing->writer->out, *text);
}

static inline void end_row(struct drawing *drawing) {
    draw_glyph(drawing, (struct glyph){"\n", PLAIN_INK});
}

#endif
