/* JPEG, GIF and BMP. Other people's programs make the files, and say what pixels they hold. */
#include "codec/jpeg/jpeg.h"
#include "support/png.h"
#include "support/shell.h"

struct image {
    uint32_t width, height;
    struct pixel *pixels;
    size_t put;
};

static bool begin_image(void *context, uint32_t width, uint32_t height) {
    if (!width || !height || (uint64_t)width * height > 1 << 20)
        return false;
    *(struct image *)context =
        (struct image){width, height, allocate((size_t)width * height, sizeof(struct pixel)), 0};
    return true;
}

static void put_in_image(void *context, const struct pixel_run *run) {
    struct image *image = context;
    assert_true(run->step == 1 && run->x % 8 == 0 && run->y < image->height &&
                run->x + run->count <= image->width);
    memcpy(image->pixels + (size_t)run->y * image->width + run->x, run->pixels,
           run->count * sizeof *run->pixels);
    image->put += run->count;
}

/* The image has no pixels if the file is refused. The decoder gets a copy of exactly that size, so that the
 * sanitizers catch any read past its end. */
static struct image decoded(const struct decoder *decoder, const void *bytes, size_t size) {
    maze_message error = {0};
    struct pool pool = {.error = &error};
    struct image image = {0};
    char *copy = memcpy(allocate(MAX(size, 1), 1), bytes, size);
    struct source source = {.pool = &pool, .buffer = {.items = copy, .count = size}, .ended = true};
    const struct pixel_sink sink = {
        .pool = &pool, .begin = begin_image, .put = put_in_image, .context = &image};
    if (decoder->decode(&source, &sink)) {
        assert_int_equal(image.put, image.width * image.height);
    } else {
        free(image.pixels);
        image = (struct image){0};
    }
    free(copy);
    pool_release_all(&pool);
    return image;
}

/* Smooth colours under sharp grey noise, which subsampling keeps. */
static void make_source(int width, int height) {
    struct text file = {0};
    text_add(&file, "P3 %d %d 255\n", width, height);
    for (int i = 0; i < width * height; i++) {
        const int x = i % width;
        const int y = i / width;
        const int grey = x / 20 % 2 ? random_below(100) : 50;
        text_add(&file, "%d %d %d\n", grey + abs(x % 200 - 100), grey + abs((x + 2 * y) % 300 - 150),
                 grey + y % 150);
    }
    put_file("source.ppm", file.bytes);
    free(file.bytes);
}

/* `make` turns source.ppm into `file`, and `read` turns that into a picture on standard output. */
static void expect_same_pixels(const struct decoder *decoder, const char *make, const char *read,
                               int tolerance) {
    struct text command = {0};
    text_add(&command, "{ %s; } 2>/dev/null && %s | convert - -depth 8 rgba:expected", make, read);
    expect(command.bytes, 0, "", "");
    const struct text file = text_of_file("file");
    const struct text expected = text_of_file("expected");
    const struct image image = decoded(decoder, file.bytes, file.size);
    if (4 * image.put != expected.size)
        fail_msg("%s: %zu pixels, not %zu", make, image.put, expected.size / 4);
    for (size_t i = 0; i < 4 * image.put; i++) {
        const int level = ((const uint8_t *)image.pixels)[i];
        const bool is_unseen = i % 4 < 3 && expected.bytes[i | 3] == 0;
        if (!is_unseen && abs(level - (uint8_t)expected.bytes[i]) > tolerance)
            fail_msg("%s: byte %zu is %d, not %d", make, i, level, (uint8_t)expected.bytes[i]);
    }
    free(image.pixels);
    free(expected.bytes);
    free(file.bytes);
    free(command.bytes);
}

static void expect_each(const struct decoder *decoder, const char *before, const char *const *options,
                        const char *after, const char *read, int tolerance) {
    static const int sizes[][2] = {{1, 1}, {17, 9}, {531, 70}};
    need_picture_tools();
    seed_random(1);
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        make_source(sizes[size][0], sizes[size][1]);
        for (const char *const *option = options; *option; option++) {
            struct text make = {0};
            text_add(&make, "%s %s %s", before, *option, after);
            expect_same_pixels(decoder, make.bytes, read, tolerance);
            free(make.bytes);
        }
    }
}

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(a_jpeg_has_the_pixels_that_libjpeg_finds) {
    put_file("apart", "0; 1; 2;");
    expect_each(&jpeg_decoder, "cjpeg",
                OPTIONS("", "-grayscale", "-grayscale -sample 2x2", "-rgb", "-sample 1x1 -quality 100",
                        "-sample 2x1 -optimize", "-sample 1x2", "-quality 3", "-restart 1", "-restart 3B",
                        "-scans apart", "-progressive", "-progressive -grayscale",
                        "-progressive -sample 1x1 -quality 98", "-progressive -restart 2B"),
                "source.ppm >file", "djpeg -dct float file", 4);
    /* At these factors libjpeg repeats samples, where we interpolate. */
    expect_each(&jpeg_decoder, "cjpeg -quality 95", OPTIONS("-sample 4x1", "-sample 3x2 -progressive"),
                "source.ppm >file", "djpeg file", 10);
    expect_each(&jpeg_decoder, "convert source.ppm -colorspace CMYK", OPTIONS("-sampling-factor 1x1"),
                "jpg:file", "djpeg -pnm file", 4);
}

/* EXIF data that has only an orientation, in either byte order. */
static struct text exif_of(uint8_t orientation) {
    const uint8_t big[26] = {'M', 'M', 0, '*', 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation};
    const uint8_t little[26] = {'I', 'I', '*', 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation};
    struct text data = {0};
    text_sink(&data, orientation % 3 ? big : little, sizeof big);
    return data;
}

/* Writes a copy of a file, with more bytes at that offset. */
static void put_spliced(const char *name, const struct text *file, size_t offset, const struct text *more) {
    FILE *copy = fopen(name, "wb");
    assert_non_null(copy);
    assert_int_equal(fwrite(file->bytes, 1, offset, copy) + fwrite(more->bytes, 1, more->size, copy) +
                         fwrite(file->bytes + offset, 1, file->size - offset, copy),
                     file->size + more->size);
    fclose(copy);
}

/* The tiles show the walls, and the reading shows the colours that were kept too. */
TEST(a_picture_is_turned_as_its_exif_data_says_but_a_robots_map_is_not) {
    enum { PNG_HEADER_BYTES = 33, PNG_END_BYTES = 12 };
    need_picture_tools();
    seed_random(2);
    make_source(131, 70);
    expect("cjpeg source.ppm >plain.jpg; convert plain.jpg -strip plain.png; cp plain.jpg a.jpg", 0, "", "");
    expect("sed s/map.pgm/a.jpg/ mazes/robot/map.yaml >a.yaml; mazesolve -f tiles a.yaml >map", 0, "", "");
    const struct text jpeg = text_of_file("plain.jpg");
    const struct text png = text_of_file("plain.png");
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        const struct text exif = exif_of(orientation);
        struct text segment = {0};
        struct text chunk = {0};
        text_sink(&segment, "\xff\xe1\0\042Exif\0", 10);
        text_sink(&segment, exif.bytes, exif.size);
        png_add_chunk(&chunk, "eXIf", exif.bytes, exif.size);
        put_spliced("a.jpg", &jpeg, 2, &segment);
        put_spliced("early.png", &png, PNG_HEADER_BYTES, &chunk);
        put_spliced("late.png", &png, png.size - PNG_END_BYTES, &chunk);
        expect("check_orientation", 0, "", "");
        free(exif.bytes);
        free(segment.bytes);
        free(chunk.bytes);
    }
    free(jpeg.bytes);
    free(png.bytes);
}

/* Unless it is asked to optimise them, libjpeg writes the tables of Annex K. */
TEST(a_jpeg_with_no_huffman_tables_has_the_usual_ones) {
    need_picture_tools();
    make_source(45, 27);
    expect("cjpeg source.ppm >file", 0, "", "");
    const struct text file = text_of_file("file");
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    struct jpeg *usual = allocate(1, sizeof *usual);
    jpeg_set_default_codes(usual);
    struct text bare = {0};
    size_t at = 2;
    size_t tables = 0;
    text_sink(&bare, bytes, at);
    for (size_t size = 0; bytes[at + 1] != START_OF_SCAN; at += size) {
        size = 2 + load_big_endian(bytes + at + 2, 2);
        if (bytes[at + 1] != HUFFMAN_TABLES) {
            text_sink(&bare, bytes + at, size);
            continue;
        }
        struct jpeg_code stated;
        assert_true(jpeg_build_code(&stated, bytes + at + 5, bytes + at + 5 + LONGEST_WORD));
        assert_memory_equal(&stated, &usual->codes[bytes[at + 4] / 16][bytes[at + 4] % 16], sizeof stated);
        tables++;
    }
    assert_int_equal(tables, 4);
    text_sink(&bare, bytes + at, file.size - at);
    const struct image with = decoded(&jpeg_decoder, file.bytes, file.size);
    const struct image without = decoded(&jpeg_decoder, bare.bytes, bare.size);
    assert_int_equal(without.put, 45 * 27);
    assert_memory_equal(with.pixels, without.pixels, with.put * sizeof *with.pixels);
    free(with.pixels);
    free(without.pixels);
    free(usual);
    free(bare.bytes);
    free(file.bytes);
}

/* A grey square of 8 pixels a side and so many times 256 more. Each scan has the one bit that a block needs.
 */
static struct text progressive_jpeg(uint8_t side_in_256s, int scans) {
    const uint8_t frame[] = {0xff, 0xc2, 0, 11, 8, side_in_256s, 8, side_in_256s, 8, 1, 1, 0x11, 0};
    static const uint8_t code[22] = {0xff, 0xc4, 0, 20, 0, 1};
    static const uint8_t scan[] = {0xff, 0xda, 0, 8, 1, 1, 0, 0, 0, 0, 0x7f};
    struct text file = {0};
    text_add(&file, "\xff\xd8\xff\xdb%c%c%c%064d", 0, 67, 0, 0);
    text_sink(&file, frame, sizeof frame);
    text_sink(&file, code, sizeof code);
    for (int i = 0; i < scans; i++)
        text_sink(&file, scan, sizeof scan);
    text_add(&file, "\xff\xd9");
    return file;
}

TEST(a_short_jpeg_cannot_ask_for_much_work) {
    maze_reader *reader = maze_reader_new();
    const struct text files[] = {progressive_jpeg(0, 14), progressive_jpeg(0, 15), progressive_jpeg(125, 1)};
    maze_free(read_bytes(reader, files[0].bytes, files[0].size));
    expect_bytes_refused(reader, files[1].bytes, files[1].size, "its scans repeat themselves");
    expect_bytes_refused(reader, files[2].bytes, files[2].size, "the file is cut short");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        free(files[i].bytes);
    maze_reader_free(reader);
}

TEST(a_gif_has_the_pixels_that_imagemagick_finds) {
    expect_each(&gif_decoder, "convert source.ppm",
                OPTIONS("", "-monochrome", "-colors 5", "-interlace GIF",
                        "-colors 9 -fuzz 20% -transparent '#505050'", "\\( +clone -negate \\)"),
                "gif:file", "convert 'file[0]' pam:-", 0);
    expect_each(&gif_decoder, "convert source.ppm", OPTIONS("-repage 600x90+7+3"), "gif:file",
                "convert file -background none -flatten pam:-", 0);
}

TEST(a_bmp_has_the_pixels_that_imagemagick_finds) {
    expect_each(&bmp_decoder, "convert source.ppm",
                OPTIONS("-type TrueColor bmp:-", "-type TrueColor bmp2:-", "-type TrueColor bmp3:-",
                        "-monochrome bmp3:-", "-colors 16 bmp2:-", "-colors 16 -compress none bmp3:-",
                        "-colors 200 -compress none bmp:-", "-colors 200 -compress RLE bmp3:-",
                        "-alpha set -channel A -evaluate set 40% bmp:-"),
                "| cat >file", "cat file", 0);
    expect_each(&bmp_decoder, "convert source.ppm", OPTIONS("-alpha transparent"), "bmp:file",
                "cat source.ppm", 0);
    /* ImageMagick widens a few bits to eight in another way. */
    expect_each(&bmp_decoder, "convert source.ppm -type TrueColor -define",
                OPTIONS("bmp:subtype=RGB565", "bmp:subtype=RGB555"), "bmp:file", "cat file", 7);
}

/* ImageMagick writes neither 4-bit runs nor rows from the top down. */
TEST(a_bmp_may_have_runs_that_skip_or_begin_at_the_top) {
    /* clang-format off */
    uint8_t file[] = {'B', 'M', 0, 0, 0, 0, 0, 0, 0, 0, 66, 0, 0, 0,
                      40, 0, 0, 0, 5, 0, 0, 0, 3, 0, 0, 0, 1, 0, 4, 0, 2, 0, 0, 0,
                      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0,
                      0, 0, '.', 0,  0, 0, 'a', 0,  0, 0, 'b', 0,
                      5, 0x12,  0, 0,  0, 3, 0x22, 0x10,  0, 2, 1, 1,  1, 0x20,  0, 1};
    /* clang-format on */
    for (int is_top_down = 0; is_top_down < 2; is_top_down++) {
        const struct image image = decoded(&bmp_decoder, file, sizeof file);
        char reds[16] = "";
        assert_int_equal(image.put, 15);
        for (size_t i = 0; i < image.put; i++)
            reds[i] = (char)image.pixels[i].red;
        assert_string_equal(reds, is_top_down ? "abababba......b" : "....bbba..ababa");
        free(image.pixels);
        memcpy(file + 22, (const uint8_t[]){0xfd, 0xff, 0xff, 0xff}, 4);
    }
}

TEST(a_file_that_is_cut_short_is_refused_and_a_changed_one_does_no_harm) {
    static const struct {
        const struct decoder *decoder;
        const char *make;
        size_t trailer; /* bytes at the end that no pixel needs */
    } kinds[] = {{&jpeg_decoder, "cjpeg -optimize -restart 1B source.ppm", 2},
                 {&jpeg_decoder, "cjpeg -progressive source.ppm", 0},
                 {&gif_decoder, "convert source.ppm -colors 7 gif:-", 4},
                 {&bmp_decoder, "convert source.ppm bmp:-", 0},
                 {&bmp_decoder, "convert source.ppm -colors 20 -compress RLE bmp3:-", 2}};
    need_picture_tools();
    seed_random(3);
    make_source(33, 18);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        struct text make = {0};
        text_add(&make, "%s >file", kinds[kind].make);
        expect(make.bytes, 0, "", "");
        const struct text file = text_of_file("file");
        for (size_t i = 0; i < file.size - kinds[kind].trailer; i++) {
            assert_null(decoded(kinds[kind].decoder, file.bytes, i).pixels);
            const char kept = file.bytes[i];
            file.bytes[i] = (char)random_below(256);
            free(decoded(kinds[kind].decoder, file.bytes, file.size).pixels);
            file.bytes[i] = kept;
        }
        free(file.bytes);
        free(make.bytes);
    }
}

TEST(one_of_two_colours_may_be_transparent) {
    enum { HEADER_BYTES = 33 };
    struct model model = model_new(70, 1);
    model.costs[66] = 1;
    const struct text opaque = png_of(&model, (struct png_style){.depth = 1});
    for (uint8_t transparent = 0; transparent < 2; transparent++) {
        struct text file = {0};
        text_sink(&file, opaque.bytes, HEADER_BYTES);
        png_add_chunk(&file, "tRNS", (const uint8_t[]){0, transparent}, 2);
        text_sink(&file, opaque.bytes + HEADER_BYTES, opaque.size - HEADER_BYTES);
        maze *m = read_bytes(NULL, file.bytes, file.size);
        for (int32_t x = 0; x < model.width; x++)
            assert_near(maze_cell_cost(m, (maze_point){x, 0, 0}), transparent == 0 || x == 66);
        maze_free(m);
        free(file.bytes);
    }
    free(opaque.bytes);
    free(model.costs);
}

RUN_TESTS(S(a_jpeg_has_the_pixels_that_libjpeg_finds),
          S(a_picture_is_turned_as_its_exif_data_says_but_a_robots_map_is_not),
          S(a_jpeg_with_no_huffman_tables_has_the_usual_ones), T(a_short_jpeg_cannot_ask_for_much_work),
          S(a_gif_has_the_pixels_that_imagemagick_finds), S(a_bmp_has_the_pixels_that_imagemagick_finds),
          T(a_bmp_may_have_runs_that_skip_or_begin_at_the_top),
          S(a_file_that_is_cut_short_is_refused_and_a_changed_one_does_no_harm),
          T(one_of_two_colours_may_be_transparent))
