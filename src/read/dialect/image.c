/* The image dialect: a picture in which each pixel is a cell, and the dark ones are walls. */
#include "model/grid_space.h"
#include "model/regions.h"
#include "read/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/notes.h"
#include "read/picture/decoders.h"
#include "read/picture/hairlines.h"
#include "read/picture/marks.h"
#include "read/vision/keep.h"

static const double HAIRLINE_THRESHOLD = 0.75;
enum { MOST_GREY_CHROMA = 16 };

/* What the pixels showed besides wall and floor. Nothing is noted if the user has given a threshold. */
struct notes {
    struct colors colors;
    bool has_shades;
    uint8_t *is_pale; /* NULL, or a bitmap of the open, grey pixels that HAIRLINE_THRESHOLD takes for wall */
};

static bool is_image(const struct reading *reading) {
    return has_picture_signature(&reading->source);
}

/* Lightness is the luma of Rec. 601, with the picture laid over white. So a pixel's darkness is its distance
 * from white times its alpha. */
enum { WHITE = 1000 * 255 };

static inline int32_t darkness_of(struct pixel pixel) {
    return (WHITE - (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue)) * pixel.alpha;
}

static int32_t darkness_at(double threshold) {
    return (int32_t)((1 - threshold) * WHITE * 255);
}

/* A route that has been drawn on a maze joins walls as hairlines do, but it has a colour. */
static void note_pale(struct notes *notes, struct reading *reading, const struct pixel_run *run,
                      const bool *open) {
    const int32_t most_darkness = darkness_at(HAIRLINE_THRESHOLD);
    bool is_pale[RUN_PIXELS];
    unsigned any_is_pale = 0;
    for (uint32_t i = 0, count = run->count; i < count; i++) {
        const struct pixel pixel = run->pixels[i];
        is_pale[i] = open[i] && darkness_of(pixel) > most_darkness && chroma_of(pixel) <= MOST_GREY_CHROMA;
        any_is_pale |= is_pale[i];
    }
    if (any_is_pale && !notes->is_pale && !notes->colors.failed) {
        notes->is_pale = grid_new_bitmap(&reading->maze->grid, &reading->scratch);
        notes->colors.failed = !notes->is_pale;
    }
    if (any_is_pale && notes->is_pale)
        store_run(&reading->maze->grid, notes->is_pale, run, is_pale);
}

static void classify_by_lightness(const struct picture *picture, const struct pixel_run *run, bool *open) {
    struct reading *reading = picture->reading;
    struct notes *notes = picture->context;
    const int32_t most_darkness = darkness_at(reading->options->threshold);
    notes->colors.failed = notes->colors.failed || !keep_run(reading->maze, run);
    unsigned has_shades = 0; /* between black and white */
    for (uint32_t i = 0, count = run->count; i < count; i++) {
        const int32_t darkness = darkness_of(run->pixels[i]);
        open[i] = darkness <= most_darkness;
        has_shades |= (unsigned)(darkness != 0) & (unsigned)(darkness != WHITE * 255);
    }
    if (has_shades && !reading->options->has_threshold) {
        notes->has_shades = true;
        colors_note(&notes->colors, reading, run);
        note_pale(notes, reading, run, open);
    }
}

/* Returns the threshold that the grid then has. */
static double mend_hairlines(struct reading *reading, const uint8_t *is_pale) {
    struct grid *grid = &reading->maze->grid;
    if (!has_broken_hairlines(grid, is_pale))
        return reading->options->threshold;
    for (size_t i = 0; i < grid->nodes / 8; i++)
        grid->bits[i] &= (uint8_t)~is_pale[i];
    cells_count_plain(reading->maze);
    return HAIRLINE_THRESHOLD;
}

/* Where a picture has shades, ends that no path joins more often mean that it was misread. */
static bool warn_if_apart(struct reading *reading) {
    const maze *m = reading->maze;
    if (m->start == NO_NODE || m->goals.count == 0)
        return true;
    struct space *space = pool_zeroed(&reading->scratch, 1, sizeof *space);
    struct regions regions = {0};
    if (!space || !grid_space_set_up(space, &m->grid, (struct movement){0}, reading->error) ||
        !regions_find(&regions, &reading->scratch, space))
        return false;
    if (!ends_are_disconnected(&regions, (struct node_set){&m->start, 1}, node_set_make(&reading->goals)))
        return true;
    return warn(reading, NOWHERE,
                "no passage joins the ends, so they or the walls may be misread; --explain says how");
}

static bool read_image(struct reading *reading) {
    struct notes notes = {0};
    struct picture picture = {
        .reading = reading, .source = &reading->source, .classify = classify_by_lightness, .context = &notes};
    reading->has_margin = true;
    if (!picture_decode(&picture) || notes.colors.failed || !keep_finish(reading->maze))
        return false;
    const double threshold =
        notes.is_pale ? mend_hairlines(reading, notes.is_pale) : reading->options->threshold;
    if (!marks_find(reading, &notes.colors))
        return false;
    const struct sheet *sheet = &reading->maze->sheet;
    if (sheet->symbols.items[sheet->wall].count == 0 &&
        !warn(reading, NOWHERE,
              "no pixel is dark enough to be wall; a higher --threshold takes lighter ones"))
        return false;
    /* A route that has been drawn in colour leaves no doubt of the walls. */
    const bool is_doubtful = notes.is_pale || (notes.has_shades && !notes.colors.is_colorful);
    const bool succeeded =
        explain(reading, "wall: pixels darker than %g of white%s; --threshold sets that", threshold,
                threshold > reading->options->threshold ? ", as the lines are thin and grey" : "") &&
        ends_find(reading) && (!is_doubtful || warn_if_apart(reading));
    reading->colors = NULL;
    return succeeded;
}

const struct dialect image_dialect = {
    .choice = {"image", .summary = PICTURE_FORMATS},
    .stage = STAGE_BYTES,
    .options = OPTION_THRESHOLD,
    .recognise = is_image,
    .evidence = "by its signature",
    .read = read_image,
};
