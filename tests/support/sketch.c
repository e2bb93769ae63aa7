#include "support/sketch.h"

#include "maze/maze.h"
#include "model/bitmap.h"
#include "support/artwork.h"

enum { MOST_WORDS = 12, LONGEST_LINE = 160 };

struct sketch {
    int width, height;
    uint8_t *pixels; /* red, green and blue, row after row */
    int paper_color;
    maze_reader *reader;
};

struct command {
    const char *words[MOST_WORDS]; /* the first is the command's name */
    int numbers[MOST_WORDS];       /* the value of each word that is a number or a colour */
    int color;                     /* the value of the last word */
};

static bool is_named(const struct command *command, const char *name) {
    return strcmp(command->words[0], name) == 0;
}

static int index_of(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    fail_msg("a sketch has the unknown word %s", word);
    return 0;
}

static uint8_t *pixel_of(const struct sketch *sketch, int x, int y) {
    const bool is_on_paper = x >= 0 && y >= 0 && x < sketch->width && y < sketch->height;
    return is_on_paper ? sketch->pixels + 3 * (y * sketch->width + x) : NULL;
}

/* `cover` runs from 0, which leaves the pixel alone, to 255. */
static void paint(const struct sketch *sketch, int x, int y, int color, int cover) {
    uint8_t *pixel = pixel_of(sketch, x, y);
    for (int i = 0; pixel && i < 3; i++)
        pixel[i] = (uint8_t)((pixel[i] * (255 - cover) + (color >> (16 - 8 * i) & 255) * cover + 127) / 255);
}

static void paint_box(const struct sketch *sketch, int left, int top, int width, int height, int color,
                      int cover) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            paint(sketch, x, y, color, cover);
}

static struct artwork_style style_of(const struct command *command) {
    static const char *const shapes[] = {"square", "circle", "hexagon", "triangle", "L", "U", NULL};
    static const char *const ends[] = {"two-gaps", "one-gap", "no-gap", NULL};
    return (struct artwork_style){.shape = (enum layout_shape)index_of(command->words[3], shapes),
                                  .ends = (enum layout_ends)index_of(command->words[4], ends),
                                  .cells = command->numbers[5],
                                  .cell = command->numbers[6],
                                  .wall = strtod(command->words[7], NULL),
                                  .angle = command->numbers[8],
                                  .seed = (uint64_t)command->numbers[9],
                                  .margin = -1};
}

static void draw_maze(const struct sketch *sketch, const struct command *command) {
    const struct artwork art = artwork_draw(style_of(command));
    const int count = art.width * art.height;
    const uint8_t *pixels = (const uint8_t *)art.file.bytes + art.file.size - 3 * (size_t)count;
    const bool is_crisp = is_named(command, "crisp-maze");
    for (int i = 0; i < count; i++) {
        const int cover = 255 - pixels[3 * i];
        paint(sketch, command->numbers[1] + i % art.width, command->numbers[2] + i / art.width,
              command->color, is_crisp ? 255 * (cover >= 128) : cover);
    }
    free(art.file.bytes);
}

static void draw_frame(const struct sketch *sketch, const int *n, int color) {
    paint_box(sketch, n[1], n[2], n[3], n[5], color, 255);
    paint_box(sketch, n[1], n[2] + n[4] - n[5], n[3], n[5], color, 255);
    paint_box(sketch, n[1], n[2], n[5], n[4], color, 255);
    paint_box(sketch, n[1] + n[3] - n[5], n[2], n[5], n[4], color, 255);
}

static void draw_disc(const struct sketch *sketch, int x, int y, int diameter, int color) {
    for (int dy = -diameter; dy <= diameter; dy++)
        for (int dx = -diameter; dx <= diameter; dx++)
            if (4 * (dx * dx + dy * dy) <= diameter * diameter)
                paint(sketch, x + dx, y + dy, color, 255);
}

static void draw_word(const struct sketch *sketch, int x, int y, int height, int letters, int color) {
    const int stroke = 1 + height / 6;
    const int width = 1 + height * 2 / 3;
    for (int i = 0; i < letters; i++, x += width + stroke) {
        paint_box(sketch, x, y, stroke, height, color, 255);
        paint_box(sketch, x, y + height - stroke, width, stroke, color, 255);
    }
}

static void draw_specks(const struct sketch *sketch, int count, int size, int seed, int color) {
    seed_random((uint64_t)seed);
    for (int i = 0; i < count; i++) {
        const int x = random_below(sketch->width);
        paint_box(sketch, x, random_below(sketch->height), size, size, color, 255);
    }
}

static void repaint(const struct sketch *sketch, const int *n, int color) {
    for (int y = n[2]; y < n[2] + n[4]; y++) {
        for (int x = n[1]; x < n[1] + n[3]; x++) {
            const uint8_t *pixel = pixel_of(sketch, x, y);
            if (pixel && (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == n[5])
                paint(sketch, x, y, color, 255);
        }
    }
}

static void dim(const struct sketch *sketch, int percent) {
    for (int y = 0; y < sketch->height; y++)
        for (int x = 0; x < sketch->width; x++)
            paint(sketch, x, y, 0, (100 - percent) * 255 / 100 * (x + y) / (sketch->width + sketch->height));
}

/* Each sample becomes half itself and an eighth of each of its four neighbours. */
static void blur(const struct sketch *sketch) {
    assert(sketch->pixels);
    const int row = 3 * sketch->width;
    const int size = row * sketch->height;
    uint8_t *old = memcpy(allocate((size_t)size, 1), sketch->pixels, (size_t)size);
    for (int i = row; i < size - row; i++)
        if (i % row >= 3 && i % row < row - 3)
            sketch->pixels[i] =
                (uint8_t)((4 * old[i] + old[i - 3] + old[i + 3] + old[i - row] + old[i + row]) / 8);
    free(old);
}

static void add_noise(const struct sketch *sketch, int levels) {
    seed_random(1);
    for (int i = 0, change = 0; i < 3 * sketch->width * sketch->height; i++) {
        if (i % 3 == 0)
            change = random_below(2 * levels + 1) - levels;
        sketch->pixels[i] = (uint8_t)MAX(0, MIN(sketch->pixels[i] + change, 255));
    }
}

static void set_option(maze_reader *reader, const struct command *command) {
    const char *value = command->words[1];
    if (is_named(command, "--start"))
        assert_ok(maze_reader_set_start(reader, value));
    else if (is_named(command, "--goal"))
        assert_ok(maze_reader_add_goal(reader, value));
    else if (is_named(command, "--via"))
        assert_ok(maze_reader_add_via(reader, value));
    else if (is_named(command, "--also-start"))
        assert_ok(maze_reader_add_start(reader, value));
    else if (is_named(command, "--threshold"))
        assert_ok(maze_reader_set_threshold(reader, strtod(value, NULL)));
    else if (is_named(command, "--radius"))
        assert_ok(maze_reader_set_radius(reader, strtod(value, NULL)));
    else if (is_named(command, "--unknown"))
        maze_reader_set_unknown_open(reader, strcmp(value, "open") == 0);
    else if (is_named(command, "--invert"))
        maze_reader_set_inverted(reader, true);
    else
        fail_msg("a sketch has the unknown command %s", command->words[0]);
}

static void obey(struct sketch *sketch, const struct command *command) {
    const int *n = command->numbers;
    const int color = command->color;
    if (is_named(command, "paper")) {
        free(sketch->pixels);
        *sketch =
            (struct sketch){n[1], n[2], allocate((size_t)n[1] * (size_t)n[2], 3), color, sketch->reader};
        paint_box(sketch, 0, 0, n[1], n[2], color, 255);
    } else if (is_named(command, "maze") || is_named(command, "crisp-maze")) {
        draw_maze(sketch, command);
    } else if (is_named(command, "box")) {
        paint_box(sketch, n[1], n[2], n[3], n[4], color, 255);
    } else if (is_named(command, "erase")) {
        paint_box(sketch, n[1], n[2], n[3], n[4], sketch->paper_color, 255);
    } else if (is_named(command, "hatch")) {
        for (int x = 0; x < n[3]; x += n[5])
            paint_box(sketch, n[1] + x, n[2], 1, n[4], color, 255);
    } else if (is_named(command, "frame")) {
        draw_frame(sketch, n, color);
    } else if (is_named(command, "disc")) {
        draw_disc(sketch, n[1], n[2], n[3], color);
    } else if (is_named(command, "word")) {
        draw_word(sketch, n[1], n[2], n[3], n[4], color);
    } else if (is_named(command, "specks")) {
        draw_specks(sketch, n[1], n[2], n[3], color);
    } else if (is_named(command, "repaint")) {
        repaint(sketch, n, color);
    } else if (is_named(command, "shadow")) {
        paint_box(sketch, n[1], n[2], n[3], n[4], 0, (100 - n[5]) * 255 / 100);
    } else if (is_named(command, "dim")) {
        dim(sketch, n[1]);
    } else if (is_named(command, "blur")) {
        blur(sketch);
    } else if (is_named(command, "noise")) {
        add_noise(sketch, n[1]);
    } else {
        set_option(sketch->reader, command);
    }
}

/* The command's words point into the line, which this cuts up. */
static struct command parse_command(char *line) {
    struct command command = {0};
    char *word = strtok(line, " ");
    for (int i = 0; i < MOST_WORDS; i++) {
        command.words[i] = word ? word : "";
        if (!word)
            continue;
        command.numbers[i] = (int)(*word == '#' ? strtol(word + 1, NULL, 16) : strtol(word, NULL, 10));
        command.color = command.numbers[i];
        word = strtok(NULL, " ");
    }
    return command;
}

/* Returns a PPM file, and gives the reader the script's options. */
static struct text draw(const char *script, maze_reader *reader) {
    struct sketch sketch = {.reader = reader};
    while (*script) {
        char line[LONGEST_LINE];
        const size_t length = strcspn(script, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, script);
        script += length + (script[length] == '\n');
        const struct command command = parse_command(line);
        obey(&sketch, &command);
    }
    struct text file = {0};
    text_add(&file, "P6 %d %d 255\n", sketch.width, sketch.height);
    text_sink(&file, sketch.pixels, 3 * (size_t)sketch.width * (size_t)sketch.height);
    free(sketch.pixels);
    return file;
}

static struct text report_on(struct text file, maze_reader *reader) {
    struct text report = {0};
    maze *m = NULL;
    if (maze_read_bytes(reader, file.bytes, file.size, &m) != MAZE_OK) {
        text_add(&report, "refused: %s\n", maze_message_text(maze_reader_error(reader)));
        return report;
    }
    text_add(&report, "%s", maze_explanation(m));
    for (size_t i = 0; maze_warning(m, i); i++)
        text_add(&report, "warning: %s\n", maze_message_text(maze_warning(m, i)));
    maze_search *search = maze_search_new();
    if (maze_solve(search, m) != MAZE_OK)
        text_add(&report, "refused: %s\n", maze_message_text(maze_search_error(search)));
    else if (maze_search_outcome(search) == MAZE_SOLVED)
        text_add(&report, "cost: %.0f\n", maze_search_cost(search));
    else
        text_add(&report, "no path\n");
    text_add(&report, "floor: %zu pixels\n", (size_t)mask_count((struct mask){&m->grid, m->grid.bits}));
    maze_search_free(search);
    maze_free(m);
    return report;
}

struct text sketch_report(const char *script) {
    maze_reader *reader = maze_reader_new();
    const struct text file = draw(script, reader);
    const struct text report = report_on(file, reader);
    free(file.bytes);
    maze_reader_free(reader);
    return report;
}
