/* Pictures, animations and comparisons. */
#include "codec/compress.h"
#include "maze/picture.h"
#include "support/model.h"
#include "support/support.h"

struct round_trip {
    struct text packed, unpacked;
    size_t given;
};

/* In pieces, so that their joins fall everywhere. */
static size_t give_packed(void *context, const uint8_t **bytes) {
    struct round_trip *trip = context;
    const size_t most = 1 + (size_t)random_below(1 << random_below(16));
    const size_t size = MIN(most, trip->packed.size - trip->given);
    *bytes = (const uint8_t *)trip->packed.bytes + trip->given;
    trip->given += size;
    return size;
}

static bool take_unpacked(void *context, const void *bytes, size_t size) {
    return text_sink(&((struct round_trip *)context)->unpacked, bytes, size);
}

TEST(what_is_deflated_inflates) {
    seed_random(1);
    for (int round = 0; round < 120; round++) {
        const size_t size = (size_t)random_below(round % 6 ? 600 : 300000);
        uint8_t *data = allocate(size, 1);
        for (size_t i = 0, distance = 0; i < size; i++) {
            if (random_below(1 << round % 10) == 0)
                distance = random_below(2) ? (size_t)random_below(1 << random_below(17)) : 0;
            if (distance && distance <= i)
                data[i] = data[i - distance];
            else if (round % 4)
                data[i] = (uint8_t)random_below(256);
            else /* bytes of very unequal frequency call for codes longer than are allowed */
                data[i] = (uint8_t)lowest_bit((uint64_t)random_below(1 << 30) + 1);
        }
        struct round_trip trip = {0};
        struct deflater *deflater = allocate(1, sizeof *deflater);
        struct inflater *inflater = allocate(1, sizeof *inflater);
        deflate_begin(deflater, text_sink, &trip.packed);
        for (size_t at = 0, piece = 0; at < size; at += piece) {
            piece = random_below(2) ? size - at : (size_t)random_below((int)(size - at) + 1);
            (random_below(2) ? deflate_thoroughly : deflate_quickly)(deflater, data + at, piece);
        }
        deflate_end(deflater);
        inflater->more = give_packed;
        inflater->sink = take_unpacked;
        inflater->context = &trip;
        assert_int_equal(inflate_all(inflater), INFLATED);
        assert_int_equal(trip.unpacked.size, size);
        assert_memory_equal(trip.unpacked.bytes, data, size);
        void *const memory[] = {data, deflater, inflater, trip.packed.bytes, trip.unpacked.bytes};
        for (size_t i = 0; i < COUNT_OF(memory); i++)
            free(memory[i]);
    }
}

static struct text picture_of(const struct model *model, const char *format, int scale, bool explored) {
    struct text file = {0};
    maze *m = model_maze(model);
    maze_search *search = new_search("ping", model->moves, MAZE_CUT_NEVER);
    maze_writer *writer = maze_writer_new();
    assert_ok(maze_solve_between(search, m, model->start, model->goals, 1));
    assert_ok(maze_writer_set_format(writer, format));
    assert_ok(maze_writer_set_scale(writer, scale));
    maze_writer_set_explored(writer, explored);
    assert_ok(maze_write(writer, m, search, text_sink, &file));
    maze_writer_free(writer);
    maze_search_free(search);
    maze_free(m);
    return file;
}

static struct model random_model(int round) {
    const int width = 25 + 2 * random_below(50);
    struct model model = model_corridors(width, 25 + 2 * random_below(30), 10);
    for (int i = 0; round % 3 == 0 && i < model.width * model.height; i++)
        model.costs[i] *= 1 + random_below(9);
    model.moves = round % 2 ? 4 : 8;
    model.start = (maze_point){1, 1, 0};
    model.goals[0] = (maze_point){model.width - 2, model.height - 2, 0};
    return model;
}

TEST(a_png_reads_back_as_its_maze) {
    seed_random(2);
    for (int round = 0; round < 24; round++) {
        const struct model model = random_model(round);
        const int scale = 1 + random_below(9);
        const struct text file = picture_of(&model, "png", scale, random_below(2));
        maze *m = read_bytes(NULL, file.bytes, file.size);
        const maze_point size = maze_size(m);
        assert_true(same_point(size, (maze_point){model.width * scale, model.height * scale, 1}));
        for (int i = 0; i < size.x * size.y; i++)
            if ((maze_cell_cost(m, (maze_point){i % size.x, i / size.x, 0}) > 0) !=
                (model_cost(&model, (maze_point){i % size.x / scale, i / size.x / scale, 0}) > 0))
                fail_msg("round %d: pixel %d is wrong", round, i);
        assert_true(scale < 4 || file.size < (size_t)(size.x * size.y / 8) + 500);
        maze_free(m);
        free(file.bytes);
        free(model.costs);
    }
}

/* Returns the number of pixels. It keeps no dictionary: each new code stands for the pixels of the code
 * before and one more, which are in the output already, so it notes only where they start. */
static size_t decode_lzw(const struct text *packed, uint8_t *pixels) {
    enum { CLEAR = 256, END = 257, FIRST_FREE = 258 };
    size_t starts[4099] = {0};
    size_t count = 0;
    unsigned next = 0;
    for (size_t bit = 0, width = 9;;) {
        unsigned code = 0;
        for (size_t i = 0; i < width; i++, bit++)
            code |= ((unsigned)(uint8_t)packed->bytes[bit / 8] >> bit % 8 & 1) << i;
        if (code == END)
            return count;
        if (code == CLEAR) {
            next = FIRST_FREE;
            width = 9;
            continue;
        }
        assert_true(code < next && next <= 4097);
        starts[next] = count;
        if (code < CLEAR)
            pixels[count++] = (uint8_t)code;
        for (size_t i = starts[code]; code >= FIRST_FREE && i <= starts[code + 1]; i++)
            pixels[count++] = pixels[i];
        if (next == 1U << width && width < 12)
            width++;
        next++;
    }
}

static int uint16_at(const uint8_t *bytes) {
    return bytes[0] + 256 * bytes[1];
}

/* Returns the number of frames, and leaves the last in `screen`. */
static int play_gif(const struct text *file, uint8_t *screen, int *last_delay) {
    const uint8_t *at = (const uint8_t *)file->bytes;
    const int width = uint16_at(at + 6);
    uint8_t *pixels = allocate((size_t)width, (size_t)uint16_at(at + 8));
    int frames = 0;
    /* After the header and the palette, each block is an extension ('!') or an image (','). */
    for (at += 13 + 3 * 256; *at != ';'; at++) {
        const uint8_t *head = at;
        struct text data = {0};
        text_sink(&data, "", 0);
        for (at += *head == ',' ? 11 : 2; *at; at += *at + 1)
            text_sink(&data, at + 1, *at);
        if (*head == '!' && head[1] == 0xf9)
            *last_delay = uint16_at(head + 4);
        const int across = uint16_at(head + 5);
        const int count = *head == ',' ? (int)decode_lzw(&data, pixels) : 0;
        assert_true(*head == '!' || count == across * uint16_at(head + 7));
        for (int i = 0; i < count; i++)
            if (pixels[i] != 255)
                screen[(uint16_at(head + 3) + i / across) * width + uint16_at(head + 1) + i % across] =
                    pixels[i];
        frames += *head == ',';
        free(data.bytes);
    }
    free(pixels);
    return frames;
}

/* Counts every shade of a wave as its first. */
static int without_shade(int color) {
    if (color >= FIRST_BACKWARD)
        return FIRST_BACKWARD;
    return color >= FIRST_FORWARD ? FIRST_FORWARD : color;
}

TEST(a_gif_ends_with_the_path_and_both_waves) {
    seed_random(3);
    for (int round = 1; round < 9; round++) {
        const struct model model = random_model(round);
        const int scale = 1 + round % 2;
        const struct text file = picture_of(&model, "gif", scale, false);
        uint8_t *screen = allocate((size_t)model.width * (size_t)scale, (size_t)model.height * (size_t)scale);
        int delay = 0;
        assert_in_range(play_gif(&file, screen, &delay), 10, 120);
        assert_true(delay >= 100);
        int counts[256] = {0};
        for (int i = 0; i < model.width * model.height; i++) {
            const int color = screen[(i / model.width * model.width * scale + i % model.width) * scale];
            assert_int_equal(color == WALL_COLOR, model.costs[i] == 0);
            counts[without_shade(color)]++;
        }
        assert_true(counts[PATH_COLOR] >= model.width - 5 && counts[GOAL_COLOR] == 1 &&
                    counts[MIDPOINT_COLOR] == 1);
        assert_true(counts[FIRST_FORWARD] && counts[FIRST_BACKWARD]);
        free(screen);
        free(file.bytes);
        free(model.costs);
    }
}

RUN_TESTS(T(what_is_deflated_inflates), T(a_png_reads_back_as_its_maze),
          T(a_gif_ends_with_the_path_and_both_waves))
