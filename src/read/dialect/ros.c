/* The ros dialect is a robot's map: map_server's YAML, and the image that it names. Pixels are classified
 * by the rules of Nav2's map_io.cpp. */
#include "read/dialect.h"
#include "read/ends.h"
#include "read/notes.h"
#include "read/picture/decoders.h"
#include "read/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

enum key { IMAGE, RESOLUTION, ORIGIN, NEGATE, OCCUPIED_THRESH, FREE_THRESH, MODE, KEY_COUNT };
enum mode { TRINARY, SCALE, RAW };
enum occupancy { FREE, OCCUPIED, UNKNOWN };
enum { UNKNOWN_GREY = 205 }; /* what map_saver writes for unmapped ground */

static const char *const keys[KEY_COUNT] = {"image",           "resolution",  "origin", "negate",
                                            "occupied_thresh", "free_thresh", "mode"};
static const char *const modes[] = {"trinary", "scale", "raw"};

struct robot_map {
    struct reading *reading;
    size_t lines[KEY_COUNT]; /* where each key is, from 1; 0 if it is missing */
    struct line values[KEY_COUNT];
    enum mode mode;
    bool negate;
    double occupied, free; /* the two thresholds */
    bool has_unknown_grey; /* some pixel of UNKNOWN_GREY was taken for free space */
};

/* A YAML value without its comment, or any quotes round it. */
static struct line scalar(struct line text) {
    text = without_indent(text);
    const char *close =
        text.size && strchr("\"'", text.text[0]) ? memchr(text.text + 1, text.text[0], text.size - 1) : NULL;
    if (close)
        return (struct line){text.text + 1, (size_t)(close - text.text) - 1};
    size_t size = 0;
    while (size < text.size &&
           !(text.text[size] == '#' && (size == 0 || is_blank((uint8_t)text.text[size - 1]))))
        size++;
    return trimmed((struct line){text.text, size});
}

/* Whether the line is "KEY: VALUE". If so, it is left as the value. */
static bool take_key(struct line *line, enum key key) {
    struct line rest = without_indent(*line);
    if (!take_word(&rest, keys[key]))
        return false;
    rest = without_indent(rest);
    if (!take_word(&rest, ":"))
        return false;
    *line = scalar(rest);
    return true;
}

static struct robot_map find_keys(const struct reading *reading) {
    struct robot_map map = {0};
    for (size_t i = 0; i < MIN(line_count(reading), HEAD_BYTES); i++) {
        for (enum key key = IMAGE; key < KEY_COUNT; key++) {
            struct line line = text_line(reading, i);
            if (take_key(&line, key)) {
                map.lines[key] = i + 1;
                map.values[key] = line;
            }
        }
    }
    return map;
}

static bool is_ros(const struct reading *reading) {
    const struct robot_map map = find_keys(reading);
    return (map.lines[IMAGE] != 0) + (map.lines[RESOLUTION] != 0) + (map.lines[FREE_THRESH] != 0) >= 2;
}

static bool refuse_value(const struct robot_map *map, enum key key, const char *expected) {
    return FAIL_AT(map->reading->error, ((struct place){map->lines[key], 1}), "'%s' must be %s", keys[key],
                   expected);
}

static bool take_real(const struct robot_map *map, enum key key, double *number) {
    return parse_finite(map->values[key], number) || refuse_value(map, key, "a number");
}

/* The origin is either [x, y, yaw], or a "- number" on each of the next three lines. */
static bool take_origin(const struct robot_map *map, struct world *world) {
    double *const parts[] = {&world->x, &world->y, &world->yaw};
    struct line rest = map->values[ORIGIN];
    bool good = true;
    for (size_t i = 0, line = map->lines[ORIGIN]; good && i < COUNT_OF(parts); i++) {
        const bool in_brackets = take_word(&rest, i ? "," : "[");
        if (!rest.size && line < line_count(map->reading))
            rest = scalar(text_line(map->reading, line++));
        good = in_brackets || take_word(&rest, "- ");
        rest = without_indent(rest);
        good = good && take_number(&rest, parts[i]) && isfinite(*parts[i]);
        rest = without_indent(rest);
    }
    return (good && (!rest.size || line_is(rest, "]"))) || refuse_value(map, ORIGIN, "[x, y, yaw]");
}

/* The mode is the one optional key. It is TRINARY if it is missing. */
static bool take_mode(struct robot_map *map) {
    if (!map->lines[MODE])
        return true;
    for (enum mode mode = TRINARY; mode <= RAW; mode++) {
        if (line_is(map->values[MODE], modes[mode])) {
            map->mode = mode;
            return true;
        }
    }
    return refuse_value(map, MODE, "trinary, scale or raw");
}

static bool take_negate(struct robot_map *map) {
    const struct line value = map->values[NEGATE];
    double number = 0;
    if (line_is(value, "true"))
        number = 1;
    else if (!line_is(value, "false") && !parse_finite(value, &number))
        return refuse_value(map, NEGATE, "0, 1, false or true");
    map->negate = number != 0;
    return true;
}

static bool take_settings(struct robot_map *map, struct world *world) {
    for (enum key key = IMAGE; key < MODE; key++)
        if (!map->lines[key])
            return FAIL_AT(map->reading->error, NOWHERE, "the map has no '%s', which map_server requires",
                           keys[key]);
    return take_mode(map) && take_negate(map) &&
           (map->values[IMAGE].size || refuse_value(map, IMAGE, "the name of a file")) &&
           take_real(map, RESOLUTION, &world->resolution) &&
           (world->resolution > 0 || refuse_value(map, RESOLUTION, "more than 0")) &&
           take_origin(map, world) && take_real(map, OCCUPIED_THRESH, &map->occupied) &&
           take_real(map, FREE_THRESH, &map->free);
}

/* In the scale and raw modes an occupancy runs from 0 to 100. A cell that is only partly occupied can be
 * entered, so it counts as FREE. */
static enum occupancy occupancy_of(const struct robot_map *map, struct pixel pixel, bool has_alpha) {
    enum { FULL = 100 };
    const bool counts_alpha = has_alpha && map->mode == TRINARY;
    const double shade = (pixel.red + pixel.green + pixel.blue + (counts_alpha ? pixel.alpha : 0)) /
                         (255.0 * (3 + counts_alpha));
    if (map->mode == RAW)
        return round(shade * 255) < FULL ? FREE : round(shade * 255) == FULL ? OCCUPIED : UNKNOWN;
    if (map->mode == SCALE && pixel.alpha != 255)
        return UNKNOWN;
    const double chance = map->negate ? shade : 1 - shade;
    if (chance > map->occupied || chance < map->free)
        return chance > map->occupied ? OCCUPIED : FREE;
    if (map->mode == TRINARY)
        return UNKNOWN;
    return rint((chance - map->free) / (map->occupied - map->free) * FULL) == FULL ? OCCUPIED : FREE;
}

static void classify_by_occupancy(const struct picture *picture, const struct pixel_run *run, bool *open) {
    struct robot_map *map = picture->context;
    for (uint32_t first = 0, end = 0; first < run->count; first = end) {
        const struct pixel pixel = run->pixels[first];
        /* A map is mostly stretches of one colour, each of which needs just one answer. */
        while (end < run->count && memcmp(&pixel, &run->pixels[end], sizeof pixel) == 0)
            end++;
        const enum occupancy occupancy = occupancy_of(map, pixel, picture->has_alpha);
        const bool is_open =
            occupancy == FREE || (occupancy == UNKNOWN && map->reading->options->unknown_is_open);
        for (uint32_t i = first; i < end; i++)
            open[i] = is_open;
        map->has_unknown_grey |= occupancy == FREE && pixel.red == UNKNOWN_GREY &&
                                 pixel.green == UNKNOWN_GREY && pixel.blue == UNKNOWN_GREY;
    }
}

/* A relative name is relative to the YAML file's directory. Returns NULL if memory runs out. */
static char *path_of_image(const struct reading *reading, struct line name) {
    const char *yaml = reading->path ? reading->path : "";
    const char *slash = name.text[0] == '/' ? NULL : strrchr(yaml, '/');
    const size_t folder = slash ? (size_t)(slash - yaml) + 1 : 0;
    char *path = pool_zeroed(&reading->maze->pool, folder + name.size + 1, 1);
    if (path) {
        memcpy(path, yaml, folder);
        memcpy(path + folder, name.text, name.size);
    }
    return path;
}

/* The text has not been checked, and may be in any encoding. Leaving out the zeros and the byte order mark of
 * UTF-16 is enough to find an ordinary name. */
static bool announce_images(struct reading *reading) {
    enum { MOST_BYTES = 1 << 16 };
    struct source *source = &reading->source;
    char *text = pool_alloc(&reading->scratch, MOST_BYTES + 1, 1);
    if (!text || !source_want(source, MOST_BYTES))
        return false;
    size_t size = 0;
    for (size_t i = 0; i < MIN(source_size(source), MOST_BYTES); i++)
        if (source_bytes(source)[i] && (size || (uint8_t)source_bytes(source)[i] < 0x80))
            text[size++] = source_bytes(source)[i];
    text[size] = '\0';
    for (const char *rest = text; *rest; rest += strspn(rest, "\r\n")) {
        struct line line = {rest, strcspn(rest, "\r\n")};
        rest += line.size;
        if (!take_key(&line, IMAGE) || line.size == 0)
            continue;
        const char *path = path_of_image(reading, line);
        if (!path)
            return false;
        reading->options->file_check(reading->options->file_check_context, path);
    }
    return true;
}

/* This comes before all other checks, so that the caller learns which image even a faulty map names. */
static bool name_image(const struct robot_map *map) {
    struct reading *reading = map->reading;
    const maze_reader *options = reading->options;
    char *path = path_of_image(reading, map->values[IMAGE]);
    if (!path)
        return false;
    reading->maze->companion_path = path;
    const char *refusal = options->file_check ? options->file_check(options->file_check_context, path) : NULL;
    if (refusal)
        return FAIL_AT(reading->error, ((struct place){map->lines[IMAGE], 1}), "the image %.150s: %s", path,
                       refusal);
    return true;
}

static bool take_image(struct robot_map *map) {
    struct reading *reading = map->reading;
    const char *path = reading->maze->companion_path;
    FILE *file = fopen(path, "rb");
    struct source source = {.pool = &reading->scratch, .read = maze_file_source, .context = file};
    struct picture picture = {
        .reading = reading, .source = &source, .classify = classify_by_occupancy, .context = map};
    const bool decoded = file ? picture_decode(&picture)
                              : FAIL(reading->error, MAZE_IO_FAILED, "cannot open: %s", strerror(errno));
    if (file)
        fclose(file);
    if (!decoded) {
        const maze_message cause = *reading->error;
        message_set(reading->error, cause.status, (struct place){map->lines[IMAGE], 1},
                    "the image %.150s: %s", path, cause.text);
    }
    return decoded;
}

static bool read_ros(struct reading *reading) {
    struct robot_map map = find_keys(reading);
    struct world *world = &reading->maze->world;
    map.reading = reading;
    if (map.values[IMAGE].size && !name_image(&map))
        return false;
    if (!reading->path)
        return FAIL_AT(reading->error, NOWHERE,
                       "a ROS map must be given as a file, so that its image can be found");
    if (!take_settings(&map, world) || !take_image(&map))
        return false;
    world->in_metres = reading->options->in_metres;
    if (map.has_unknown_grey && !map.negate && !reading->options->unknown_is_open &&
        1 - UNKNOWN_GREY / 255.0 < map.free &&
        !warn(
            reading, (struct place){map.lines[FREE_THRESH], 1},
            "free_thresh %g turns the usual unknown grey (205) into free space, so a path may cross unmapped "
            "ground; 0.196 keeps it unknown, and --unknown=open accepts it",
            map.free))
        return false;
    return explain(reading, "image: %s, in %s mode; unknown is %s", reading->maze->companion_path,
                   modes[map.mode], reading->options->unknown_is_open ? "open" : "wall") &&
           ends_find(reading);
}

const struct dialect ros_dialect = {
    .choice = {"ros", .summary = "map_server's YAML, and its image", .traits = TRAIT(NAMES_FILE)},
    .stage = STAGE_LINES,
    .options = OPTION_UNKNOWN | OPTION_WORLD,
    .recognise = is_ros,
    .evidence = "by its keys",
    .read = read_ros,
    .announce_files = announce_images,
};
