/* The ros dialect: a robot's map, which is map_server's YAML file and the image that it names. The settings
 * are read from the YAML, and then decide which pixels of the image are free, occupied or unknown. The rules
 * are those of Nav2's map_io.cpp, as it has been since April 2025. Like Nav2, this dialect ignores an image's
 * EXIF orientation. */
#include "read/dialect.h"
#include "read/ends.h"
#include "read/picture.h"
#include "read/reading.h"
#include "read/text/text.h"
#include "read/yaml.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

enum map_key { IMAGE, RESOLUTION, ORIGIN, NEGATE, OCCUPIED_THRESH, FREE_THRESH, MODE, KEY_COUNT };
enum map_mode { TRINARY, SCALE, RAW };
enum occupancy { FREE, OCCUPIED, UNKNOWN };
enum { MOST_YAML_BYTES = 1 << 18, LONGEST_WORD = 100, LONGEST_NAME = 4096 };

static const char *const keys[KEY_COUNT] = {"image",           "resolution",  "origin", "negate",
                                            "occupied_thresh", "free_thresh", "mode"};
static const char *const modes[] = {"trinary", "scale", "raw"};

struct robot_map {
    struct reading *reading;
    struct yaml yaml;
    size_t lines[KEY_COUNT];   /* the line of each key, from 1, or 0 if it is missing */
    size_t repeats[KEY_COUNT]; /* the line where each key is given again, or 0 */
    struct slice values[KEY_COUNT];
    char *image_path; /* NULL if the map names none */
    bool has_failed;  /* memory ran out during decoding */
    enum map_mode mode;
    bool negate;
    double occupied, free; /* the two thresholds */
    enum occupancy of_grey[256];
};

/* Finding the keys. */

/* Joins as many of the input's first lines as fit in `text`. */
static struct slice join_lines(const struct reading *reading, char *text, size_t capacity) {
    size_t size = 0;
    for (size_t i = 0; i < line_count(reading); i++) {
        const struct slice line = text_line(reading, i);
        if (line.size >= capacity - size)
            break;
        memcpy(text + size, line.text, line.size);
        size += line.size;
        text[size++] = '\n';
    }
    return (struct slice){text, size};
}

/* Returns KEY_COUNT if map_server has no such key. */
static enum map_key key_of(const struct yaml *yaml, const struct yaml_entry *entry) {
    char name[LONGEST_WORD];
    enum map_key key = yaml_scalar(yaml, entry->key, name, sizeof name) ? IMAGE : KEY_COUNT;
    while (key < KEY_COUNT && !slice_is((struct slice){name, strlen(name)}, keys[key]))
        key++;
    return key;
}

static struct robot_map find_keys(struct slice text) {
    struct robot_map map = {.yaml = yaml_begin(text)};
    for (struct yaml_entry entry; yaml_next(&map.yaml, &entry);) {
        const enum map_key key = key_of(&map.yaml, &entry);
        if (key < KEY_COUNT && !map.lines[key]) {
            map.lines[key] = yaml_line_of(&map.yaml, &entry);
            map.values[key] = entry.value;
        } else if (key < KEY_COUNT && !map.repeats[key]) {
            map.repeats[key] = yaml_line_of(&map.yaml, &entry);
        }
    }
    return map;
}

/* Two of three typical keys mark a map. But a maze in a JSON object may well have an image and a resolution,
 * so keys in braces must include a threshold too. */
static bool is_ros(const struct reading *reading) {
    char head[4 * HEAD_BYTES];
    const struct slice text = join_lines(reading, head, sizeof head);
    if (!text.size || !memchr(text.text, ':', text.size))
        return false;
    const struct robot_map map = find_keys(text);
    const int typical_keys =
        (map.lines[IMAGE] != 0) + (map.lines[RESOLUTION] != 0) + (map.lines[FREE_THRESH] != 0);
    const bool has_threshold = map.lines[FREE_THRESH] || map.lines[OCCUPIED_THRESH];
    return typical_keys >= 2 && (!map.yaml.is_flow || has_threshold);
}

/* Reading the settings. */

static bool refuse_value(const struct robot_map *map, enum map_key key, const char *expected) {
    return FAIL_AT(map->reading->error, ((struct place){map->lines[key], 1}), "'%s' must be %s", keys[key],
                   expected);
}

static bool parse_real(const struct robot_map *map, struct slice node, double *number) {
    char text[LONGEST_WORD];
    return yaml_scalar(&map->yaml, node, text, sizeof text) &&
           parse_finite((struct slice){text, strlen(text)}, number);
}

/* Returns the index of the word that a key's value is, ignoring case, or `count` if it is none of them. */
static size_t find_word(const struct robot_map *map, enum map_key key, const char *const *words,
                        size_t count) {
    char text[LONGEST_WORD];
    size_t index = yaml_scalar(&map->yaml, map->values[key], text, sizeof text) ? 0 : count;
    while (index < count && !slice_is((struct slice){text, strlen(text)}, words[index]))
        index++;
    return index;
}

static bool take_real(const struct robot_map *map, enum map_key key, double *number) {
    return parse_real(map, map->values[key], number) || refuse_value(map, key, "a number");
}

static bool take_origin(const struct robot_map *map, struct world *world) {
    struct slice parts[3];
    return (yaml_list(&map->yaml, map->values[ORIGIN], parts, COUNT_OF(parts)) &&
            parse_real(map, parts[0], &world->x) && parse_real(map, parts[1], &world->y) &&
            parse_real(map, parts[2], &world->yaw)) ||
           refuse_value(map, ORIGIN, "[x, y, yaw]");
}

/* The mode is the one optional key. It is TRINARY if it is missing. */
static bool take_mode(struct robot_map *map) {
    const size_t mode = map->lines[MODE] ? find_word(map, MODE, modes, COUNT_OF(modes)) : TRINARY;
    if (mode == COUNT_OF(modes))
        return refuse_value(map, MODE, "trinary, scale or raw");
    map->mode = (enum map_mode)mode;
    return true;
}

static bool take_negate(struct robot_map *map) {
    /* These are YAML's booleans, in pairs, so that an odd index means true. */
    static const char *const words[] = {"false", "true", "no", "yes", "n", "y", "off", "on"};
    const size_t word = find_word(map, NEGATE, words, COUNT_OF(words));
    double number = (double)(word % 2);
    if (word == COUNT_OF(words) && !parse_real(map, map->values[NEGATE], &number))
        return refuse_value(map, NEGATE, "0, 1, false or true");
    map->negate = number != 0;
    return true;
}

static bool take_settings(struct robot_map *map, struct world *world) {
    for (enum map_key key = IMAGE; key < KEY_COUNT; key++) {
        if (!map->lines[key] && key != MODE)
            return FAIL_AT(map->reading->error, NOWHERE, "the map has no '%s', which map_server requires",
                           keys[key]);
        if (map->repeats[key] && !warn(map->reading, (struct place){map->repeats[key], 1},
                                       "'%s' is given again; as in map_server, the one at line %zu counts",
                                       keys[key], map->lines[key]))
            return false;
    }
    return take_mode(map) && take_negate(map) &&
           (map->image_path || refuse_value(map, IMAGE, "the name of a file")) &&
           take_real(map, RESOLUTION, &world->resolution) &&
           (world->resolution > 0 || refuse_value(map, RESOLUTION, "more than 0")) &&
           take_origin(map, world) && take_real(map, OCCUPIED_THRESH, &map->occupied) &&
           take_real(map, FREE_THRESH, &map->free);
}

/* Classifying the pixels. */

/* The threshold is clamped first, because converting a number that a float cannot hold is undefined. */
static float single_precision(double threshold) {
    return (float)fmax(fmin(threshold, 1e30), -1e30);
}

/* In the scale and raw modes an occupancy runs from 0 to 100. A cell that is only partly occupied can be
 * entered, so it counts as FREE. The sums are in single precision, as in Nav2, because that decides which way
 * a grey falls when it lies on a threshold. */
static enum occupancy occupancy_of_grey(const struct robot_map *map, unsigned grey) {
    enum { FULL = 100 };
    if (map->mode == RAW)
        return grey < FULL ? FREE : grey == FULL ? OCCUPIED : UNKNOWN;
    const float shade = (float)grey / 255;
    const float chance = map->negate ? shade : 1 - shade;
    const float low = single_precision(map->free);
    const float high = single_precision(map->occupied);
    if (chance <= low || chance >= high)
        return chance <= low ? FREE : OCCUPIED;
    if (map->mode == TRINARY)
        return UNKNOWN;
    return roundf((chance - low) / (high - low) * (float)FULL) >= (float)FULL ? OCCUPIED : FREE;
}

/* The grey that GraphicsMagick gives Nav2 for a pixel: its luma, rounded to 16 bits and then cut down
 * to 8. */
static unsigned grey_of(struct pixel pixel) {
    enum { TO_16_BITS = 257 };
    const uint32_t thousandths = (uint32_t)luma_thousandths(pixel);
    return (thousandths * TO_16_BITS + 500) / 1000 / TO_16_BITS;
}

static void classify_by_occupancy(const struct picture *picture, const struct pixel_run *run, bool *open) {
    struct robot_map *map = picture->context;
    bool is_unknown[RUN_PIXELS];
    bool has_unknown = false;
    for (uint32_t first = 0, end = 0; first < run->count; first = end) {
        const struct pixel pixel = run->pixels[first];
        /* A map is mostly stretches of one colour, each of which needs just one answer. */
        while (end < run->count && memcmp(&pixel, &run->pixels[end], sizeof pixel) == 0)
            end++;
        const enum occupancy occupancy =
            pixel.alpha < 255 && map->mode != RAW ? UNKNOWN : map->of_grey[grey_of(pixel)];
        const bool is_open =
            occupancy == FREE || (occupancy == UNKNOWN && map->reading->options->unknown_is_open);
        for (uint32_t i = first; i < end; i++) {
            open[i] = is_open;
            is_unknown[i] = occupancy == UNKNOWN;
        }
        has_unknown |= occupancy == UNKNOWN;
    }
    if (has_unknown && run->step && !map->has_failed)
        map->has_failed = !unknown_add(map->reading->maze, run, is_unknown);
}

/* Finding and reading the image. */

#ifdef _WIN32
#define SEPARATORS "/\\"
#define HAS_DRIVE(path) (is_letter((uint8_t)(path)[0]) && (path)[1] == ':')
#else
#define SEPARATORS "/"
#define HAS_DRIVE(path) false
#endif

/* Whether a path begins at a root or a drive, and so is not relative to the YAML file. */
static bool is_absolute(const char *path) {
    return strspn(path, SEPARATORS) > 0 || HAS_DRIVE(path);
}

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr(SEPARATORS, path[length - 1]))
        length--;
    return length == 0 && HAS_DRIVE(path) ? strlen("C:") : length;
}

/* Stores the path of the image that a value names, or NULL if it names none. A relative name is relative to
 * the YAML file's directory. It fails only if memory runs out. */
static bool find_image(struct reading *reading, const struct yaml *yaml, struct slice value, char **path) {
    char name[LONGEST_NAME];
    *path = NULL;
    if (!yaml_scalar(yaml, value, name, sizeof name) || !name[0])
        return true;
    const char *own_path = reading->path ? reading->path : "";
    const size_t folder = is_absolute(name) ? 0 : folder_length(own_path);
    *path = pool_alloc(&reading->scratch, folder + strlen(name) + 1, 1);
    if (!*path)
        return false;
    memcpy(*path, own_path, folder);
    memcpy(*path + folder, name, strlen(name) + 1);
    return true;
}

/* Tells the caller's file check about each image that the input names, without reading the map. The text has
 * not been checked, and may be in any encoding. Leaving out the zeros and the byte order mark of UTF-16 is
 * enough to find an ordinary name. */
static bool announce_images(struct reading *reading) {
    enum { MOST_BYTES = 1 << 16 };
    struct source *source = &reading->source;
    char *text = pool_alloc(&reading->scratch, MOST_BYTES, 1);
    if (!text || !source_want(source, MOST_BYTES))
        return false;
    size_t size = 0;
    char last = 0;
    for (size_t i = 0; i < MIN(source_size(source), MOST_BYTES); i++) {
        const char byte = source_bytes(source)[i];
        if (!byte || (!size && (uint8_t)byte >= 0x80))
            continue;
        if (byte != '\n' || last != '\r')
            text[size++] = (char)(byte == '\r' ? '\n' : byte);
        last = byte;
    }
    struct yaml yaml = yaml_begin((struct slice){text, size});
    for (struct yaml_entry entry; yaml_next(&yaml, &entry);) {
        char *path = NULL;
        if (key_of(&yaml, &entry) == IMAGE && !find_image(reading, &yaml, entry.value, &path))
            return false;
        if (path)
            reading->options->file_check(reading->options->file_check_context, path);
    }
    return true;
}

/* Finds the image's path, and lets the caller refuse it. This comes before all other checks, so that the
 * caller learns which image even a faulty map names. */
static bool name_image(struct robot_map *map) {
    struct reading *reading = map->reading;
    const maze_reader *options = reading->options;
    if (!find_image(reading, &map->yaml, map->values[IMAGE], &map->image_path))
        return false;
    const char *path = map->image_path;
    const char *refusal =
        path && options->file_check ? options->file_check(options->file_check_context, path) : NULL;
    if (refusal)
        return FAIL_AT(reading->error, ((struct place){map->lines[IMAGE], 1}), "the image %.150s: %s", path,
                       refusal);
    return true;
}

static bool take_image(struct robot_map *map) {
    struct reading *reading = map->reading;
    const char *path = map->image_path;
    for (unsigned grey = 0; grey < COUNT_OF(map->of_grey); grey++)
        map->of_grey[grey] = occupancy_of_grey(map, grey);
    FILE *file = fopen(path, "rb");
    struct source source = {.pool = &reading->scratch, .read = maze_file_source, .context = file};
    struct picture picture = {.reading = reading,
                              .source = &source,
                              .path = path,
                              .classify = classify_by_occupancy,
                              .context = map};
    const bool decoded = file ? picture_decode(&picture) && !map->has_failed
                              : FAIL(reading->error, MAZE_IO_FAILED, "cannot open: %s", strerror(errno));
    if (file)
        fclose(file);
    if (!decoded) {
        const maze_message cause = *reading->error;
        message_set(reading->error, cause.status, (struct place){map->lines[IMAGE], 1},
                    "the image %.150s: %s", path, cause.text);
    }
    /* Nav2's map_saver has written a free_thresh of 0.25, under which its own grey for unknown space would
     * count as free. Such pixels are still treated as unknown. */
    if (decoded && !map->negate && map->of_grey[UNKNOWN_GREY] == FREE && unknown_stands_out(&picture.unknown))
        return unknown_settle(&picture.unknown, reading);
    return decoded;
}

static bool read_ros(struct reading *reading) {
    char *text = pool_alloc(&reading->scratch, MOST_YAML_BYTES, 1);
    if (!text)
        return false;
    struct robot_map map = find_keys(join_lines(reading, text, MOST_YAML_BYTES));
    struct world *world = &reading->maze->world;
    map.reading = reading;
    if (map.lines[IMAGE] && !name_image(&map))
        return false;
    if (!reading->path)
        return FAIL_AT(reading->error, NOWHERE,
                       "a ROS map must be given as a file, so that its image can be found");
    if (!take_settings(&map, world) || !take_image(&map))
        return false;
    world->in_metres = reading->options->in_metres;
    return explain(reading, "image: %s, in %s mode; unknown is %s", map.image_path, modes[map.mode],
                   reading->options->unknown_is_open ? "open" : "wall") &&
           (!world->in_metres ||
            explain(reading, "world: points are in metres, and a cell is %g wide; the map runs %s",
                    world->resolution, extent_text(reading->maze).text)) &&
           ends_find(reading);
}

const struct dialect ros_dialect = {
    .choice = {"ros", .summary = "map_server's YAML, and its image", .traits = TRAIT(NAMES_FILE)},
    .stage = STAGE_LINES,
    .holds_lines = true,
    .options = OPTION_UNKNOWN | OPTION_WORLD,
    .recognise = is_ros,
    .telltale_bytes = ":",
    .evidence = "by its keys",
    .read = read_ros,
    .announce_files = announce_images,
};
