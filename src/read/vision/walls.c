/* Looks for a maze in a picture's ink, and gives it a score by which one way of telling wall from floor is
 * compared with another.
 *
 * A maze is a connected floor, most of which lies in passages of nearly one width. So the component of floor
 * and the range of widths that hold the most soundings are the maze, whatever else the picture shows. The
 * width of its passages is the scale for every later rule. */
#include "read/vision/pixels.h"

#include <math.h>

/* Telling the walls from other ink. */

static struct ink_notes *notes_on(const struct walls *walls, const struct mask_component *component) {
    return &walls->notes[component - walls->components.items];
}

/* A pocket lies within the component of ink that is just left of its first pixel. One that is narrower than
 * half a wall is a flaw in the ink. */
static void count_holes(const struct walls *walls, const struct mask_components *floor, uint32_t main) {
    uint32_t next = 0;
    for (int32_t y = 0; y < floor->grid->height; y++) {
        for (const struct run *run = floor->runs + floor->rows[y]; run < floor->runs + floor->rows[y + 1];
             run++) {
            const bool is_first = run->component == next;
            next += is_first;
            if (is_first && run->component != main && run->first > 0 &&
                floor->items[run->component].area >= pow(walls->thickness / 2, 2))
                notes_on(walls, component_at(&walls->components, (maze_point){run->first - 1, y, 0}))
                    ->holes++;
        }
    }
}

/* A piece of a wall that is drawn in outline has holes too, but it is long and thin. */
bool is_figure(const struct walls *walls, const struct mask_component *component) {
    enum { MOST_BOX_PER_INK = 7 }; /* a doodle of a few long strokes is sparser */
    const struct box box = component->box;
    return notes_on(walls, component)->holes >= 2 && box_extent(box) < MOST_ELONGATED * box_breadth(box) &&
           MOST_BOX_PER_INK * (int64_t)component->area > (int64_t)box_extent(box) * box_breadth(box) &&
           MARKS_ACROSS_THE_MAZE * box_extent(box) < box_extent(walls->box);
}

static void choose_by_extent(const struct mask_components *components, int32_t least) {
    for (struct mask_component *component = components->items; component != LIST_END(components); component++)
        component->is_chosen = box_extent(component->box) >= least;
}

/* The walls are the components that are too long to be letters or arrows, and are no figures. Half of the
 * longest is always long enough. */
static void choose_walls(const struct walls *walls) {
    enum { SIGNS_ACROSS_THE_MAZE = 8 };
    static const double LONGEST_SIGN = 2.5; /* in passages; this decides where the maze has few cells */
    const struct mask_components *components = &walls->components;
    const int32_t longest_sign =
        MAX(box_extent(walls->box) / SIGNS_ACROSS_THE_MAZE, (int32_t)(LONGEST_SIGN * walls->passage));
    choose_by_extent(components, MIN(longest_sign, box_extent(longest_component(components)->box) / 2));
    for (struct mask_component *component = components->items; component != LIST_END(components); component++)
        component->is_chosen &= !is_figure(walls, component);
}

/* The score. */

/* A leak splits a wall in two, and a blot splits the floor, so each component in the maze counts as a flaw.
 * One that is shorter than a passage is wide counts for less. */
static double count_flaws(const struct walls *walls, const struct mask_components *components,
                          struct box box) {
    double flaws = 0;
    for (const struct mask_component *component = components->items; component != LIST_END(components);
         component++)
        if (boxes_overlap(component->box, box))
            flaws += fmin(1, pow((double)box_extent(component->box) / walls->passage, 2));
    return flaws;
}

/* The area that is not far wider than the usual width, and so is no room or blot. `like` is NULL, or a
 * sounding in the one component that counts. */
static double narrow_area(struct soundings soundings, const struct sounding *like, double usual) {
    static const double WIDEST = 4; /* times the usual width */
    size_t count = 0;
    for (const struct sounding *sounding = soundings.first; sounding < soundings.end; sounding++)
        count += (!like || sounding->component == like->component) && sounding->width <= WIDEST * usual;
    return (double)count * soundings.pixels_each;
}

/* Three times the flaws are as bad as losing a third of the maze. */
static const double FLAW_WEIGHT = 0.35;

/* The area includes the walls, so that it does not depend on how thick a threshold makes them. But they count
 * for no more than the floor does. Otherwise thin walls would make as good a maze if they were taken for the
 * passages. */
static void score_maze(struct walls *walls, const struct mask_components *floor, struct soundings passages,
                       struct soundings on_floor, struct soundings on_walls, double pitch) {
    /* At 0 a maze's size would be its area, and a threshold that loses the walls could win with one large
     * room. At 2 it would be the number of cells, and any fine pattern could win. */
    static const double PITCH_WEIGHT = 0.6;
    walls->floor_area = narrow_area(on_floor, passages.first, walls->passage);
    const double area =
        walls->floor_area + fmin(narrow_area(on_walls, NULL, walls->thickness), walls->floor_area);
    const double regularity = soundings_area(passages) / walls->floor_area;
    const double slimness = fmin(1, walls->passage / walls->thickness);
    const double flaws =
        count_flaws(walls, &walls->components, walls->box) + count_flaws(walls, floor, walls->box);
    const double log_area = log(area) + log(regularity * slimness) / 2;
    walls->score = log_area - FLAW_WEIGHT * log(fmax(flaws, 1)) - PITCH_WEIGHT * log(pitch);
    walls->log_cells = log_area - log(walls->passage * pitch);
}

/* A photo of something else is full of flaws, so here they weigh twice as much as in the score. */
double walls_likeness(const struct walls *walls, struct box box) {
    return walls->log_cells - 2 * FLAW_WEIGHT * log(fmax(count_flaws(walls, &walls->components, box), 1));
}

/* The margin of a page is no passage, though it lies between a wall and a dark table or a shadow. Such ink is
 * far broader than the walls. */
static struct soundings without_margins(struct sounding *room, struct soundings all, struct mask open) {
    const struct soundings passages = soundings_of_passages(all);
    if (passages.first == passages.end)
        return all;
    const double breadth =
        MOST_ELONGATED * soundings_thickness(passages, open) + soundings_median(passages) / 2;
    return soundings_between_walls(room, all, open, (int32_t)breadth);
}

/* `room` is for the soundings, each of which lies either on the floor or on a wall. */
static void measure_maze(struct walls *walls, struct mask bounds, struct mask open,
                         const struct mask_components *floor, struct sounding *room) {
    const struct grid *grid = open.grid;
    const struct soundings all =
        soundings_take(room, bounds, floor, (struct box){0, 0, grid->width, grid->height});
    const struct soundings on_floor = without_margins(room, all, open);
    const struct soundings passages = soundings_of_passages(on_floor);
    if (passages.first == passages.end)
        return;
    walls->passage = (int32_t)lround(soundings_median(passages));
    walls->box = soundings_box(passages);
    const struct soundings on_walls =
        soundings_take(room + (on_floor.end - on_floor.first), open, &walls->components, walls->box);
    walls->thickness = soundings_thickness(passages, open);
    for (const struct sounding *sounding = passages.first; sounding < passages.end; sounding++)
        for (size_t side = 0; side < COUNT_OF(sounding->sides); side++)
            notes_on(walls, component_at(&walls->components, sounding->sides[side]))->hits++;
    count_holes(walls, floor, passages.first->component);
    choose_walls(walls);
    score_maze(walls, floor, passages, on_floor, on_walls, soundings_pitch(passages, open, walls->thickness));
}

bool walls_study(struct walls *walls, struct pool *pool, struct mask ink) {
    enum { SHORTEST_WALL_PART = 48 }; /* of the longest; shorter ink is specks, which bound no passage */
    *walls = (struct walls){.score = -(double)INFINITY};
    const uint64_t runs = mask_count_runs(ink);
    if (runs == 0 || runs > MOST_RUNS)
        return true;
    struct mask_components *components = &walls->components;
    struct mask_components floor;
    const struct mask open = mask_complement(pool, ink);
    if (!open.bits || !components_find(components, pool, ink, BY_CORNERS) ||
        !components_find(&floor, pool, open, BY_SIDES))
        return false;
    choose_by_extent(components, box_extent(longest_component(components)->box) / SHORTEST_WALL_PART);
    const struct mask bounds = chosen_pixels(pool, components);
    struct sounding *room = pool_alloc(pool, SOUNDINGS, sizeof *room);
    walls->notes = pool_zeroed(pool, components->count, sizeof *walls->notes);
    if (!bounds.bits || !room || !walls->notes)
        return false;
    measure_maze(walls, bounds, open, &floor, room);
    pool_release(pool, room);
    mask_release(pool, bounds);
    mask_release(pool, open);
    components_release(&floor, pool);
    return true;
}

void walls_release(struct walls *walls, struct pool *pool) {
    components_release(&walls->components, pool);
    pool_release(pool, walls->notes);
}

/* What surrounds the maze. */

/* A frame goes round the passages, and the walls within it are the sides of more of them than it is. */
static bool is_frame(const struct walls *walls, const struct mask_component *frame) {
    const struct mask_components *components = &walls->components;
    if (!box_holds(box_grown(frame->box, walls->passage), walls->box))
        return false;
    uint32_t framed = 0;
    for (const struct mask_component *wall = components->items; wall != LIST_END(components); wall++)
        framed += wall->is_chosen && box_holds(frame->box, box_grown(wall->box, 1))
                      ? notes_on(walls, wall)->hits
                      : 0;
    return framed > notes_on(walls, frame)->hits;
}

/* A large figure that stands beside the maze has more holes than the maze's main wall, or `core`. */
static bool is_drawing_beside(const struct walls *walls, const struct mask_component *component,
                              const struct mask_component *core) {
    return notes_on(walls, component)->holes > MAX(notes_on(walls, core)->holes, 1) &&
           !box_holds(core->box, box_at(box_middle(component->box)));
}

bool walls_drop_surroundings(const struct walls *walls) {
    /* An outer wall has passages on one side, and so half the usual hits for its length. Chance gives a
     * banner or the edge of a table some too, but fewer than this part. */
    enum { USUAL_PER_STRAY = 5 };
    const struct mask_components *components = &walls->components;
    const struct mask_component *core = components->items;
    for (const struct mask_component *wall = components->items; wall != LIST_END(components); wall++)
        core = notes_on(walls, wall)->hits > notes_on(walls, core)->hits ? wall : core;
    const double usual = (double)notes_on(walls, core)->hits / core->perimeter;
    bool has_dropped = false;
    for (struct mask_component *wall = components->items; wall != LIST_END(components); wall++) {
        const bool is_stray = USUAL_PER_STRAY * notes_on(walls, wall)->hits < usual * wall->perimeter &&
                              !box_holds(box_grown(walls->box, walls->passage), wall->box);
        const bool is_around =
            wall->is_chosen && (is_stray || is_drawing_beside(walls, wall, core) || is_frame(walls, wall));
        wall->is_chosen &= !is_around;
        has_dropped |= is_around;
    }
    return has_dropped;
}
