/* The legend of a search. It names only the colours that the panels use. This file draws it below the panels
 * of an image, and screen.c draws it in a terminal. */
#include "write/draw/scene.h"

/* What some panel of the scene shows. */
struct panel_contents {
    bool goal_wave, recursion, meeting, abandoned, walker;
};

static struct panel_contents contents_of(const struct scene *scene) {
    struct panel_contents has = {0};
    for (const struct panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        const struct record *record = &panel->record;
        has.goal_wave |= record->farthest[GOAL_SIDE] > 0;
        has.recursion |= memchr(panel->explored_colors, RECURSION_COLOR, bin_count(scene)) != NULL;
        has.meeting |= record->midpoints.count > 0;
        has.abandoned |= record->abandoned != NULL;
        has.walker |=
            record->walk.count > 0 && (is_animated(scene->medium) ||
                                       (scene->medium != VECTOR_IMAGE && !result_has_path(panel->result)));
    }
    return has;
}

size_t scene_list_legend(const struct scene *scene, struct legend_entry entries[MOST_LEGEND_ENTRIES]) {
    const struct panel_contents has = contents_of(scene);
    const struct grid *grid = &scene->maze->drawn;
    const struct {
        bool is_used;
        struct legend_entry entry;
    } all[MOST_LEGEND_ENTRIES] = {
        {true, {{START_COLOR, START_COLOR}, "start"}},
        {true, {{GOAL_COLOR, GOAL_COLOR}, "goal"}},
        {true, {{PATH_COLOR, PATH_COLOR}, "path"}},
        {true, {{FIRST_FORWARD, FIRST_FORWARD + WAVE_SHADES - 1}, "explored from start"}},
        {has.goal_wave, {{FIRST_BACKWARD, FIRST_BACKWARD + WAVE_SHADES - 1}, "explored from goal"}},
        {has.recursion, {{RECURSION_COLOR, RECURSION_COLOR}, "explored by recursion"}},
        {has.meeting, {{MIDPOINT_COLOR, MIDPOINT_COLOR}, "where searches met"}},
        {scene->bin_side == 1 || is_animated(scene->medium), {{FRONTIER_COLOR, FRONTIER_COLOR}, "frontier"}},
        {has.abandoned, {{ABANDONED_COLOR, ABANDONED_COLOR}, "abandoned"}},
        {has.walker, {{WALKER_COLOR, WALKER_COLOR}, "walker"}},
        {grid->dearest > grid->cheapest, {{FIRST_PRICE, FIRST_PRICE + SHADES - 1}, "higher cost"}},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].is_used)
            entries[count++] = all[i].entry;
    return count;
}

/* Each square has a dark border, without which the palest would be lost on the paper. */
static void add_swatch(struct scene *scene, const struct legend_entry *entry, struct vector corner) {
    enum { SQUARE_DOTS = LETTER_WIDTH, BORDER_PIXELS = 1 };
    const int32_t side = SQUARE_DOTS * scene->letter_scale;
    for (int32_t border = BORDER_PIXELS; border >= 0; border -= BORDER_PIXELS) {
        for (size_t i = 0; i < COUNT_OF(entry->colors); i++) {
            const struct vector centre = {corner.x + ((double)i + 0.5) * side,
                                          corner.y + side / 2.0 + BORDER_PIXELS};
            add_shape(&scene->surround,
                      (struct drawn_shape){DRAWN_BADGE, border ? WALL_COLOR : entry->colors[i], centre,
                                           side + 2 * border, .badge.outline = SQUARE});
        }
    }
}

bool scene_add_legend(struct scene *scene) {
    enum { SWATCH_LETTERS = 3, GAP_LETTERS = 2, LINE_DOTS = LETTER_HEIGHT + 3 };
    struct legend_entry entries[MOST_LEGEND_ENTRIES];
    const size_t count = scene_list_legend(scene, entries);
    const int32_t letter = LETTER_WIDTH * scene->letter_scale;
    const int32_t margin = scene->panels[0].left;
    struct vector corner = {margin, scene->height};
    for (const struct legend_entry *entry = entries; entry < entries + count; entry++) {
        const int32_t text_width = (int32_t)strlen(entry->text) * letter;
        const int32_t width = SWATCH_LETTERS * letter + text_width;
        assert(2 * margin + width <= scene->width);
        if (corner.x + width + margin > scene->width)
            corner = (struct vector){margin, corner.y + LINE_DOTS * scene->letter_scale};
        add_swatch(scene, entry, corner);
        add_shape(&scene->surround, (struct drawn_shape){DRAWN_TEXT,
                                                         WALL_COLOR,
                                                         {corner.x + SWATCH_LETTERS * letter, corner.y},
                                                         scene->letter_scale,
                                                         .text = {entry->text, text_width, false}});
        corner.x += width + GAP_LETTERS * letter;
    }
    scene->height = (int32_t)corner.y + LETTER_HEIGHT * scene->letter_scale + margin;
    return !scene->surround.failed && scene_check_size(scene, scene->width, scene->height);
}
