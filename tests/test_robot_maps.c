/* ROS maps: their YAML, their pixels, and points in metres. */
#include "codec/compress.h"
#include "codec/png.h"
#include "support/png.h"
#include "support/shell.h"

#define PLACE "resolution: 0.5\norigin: [-1.0, 2, 0]\n"
#define RULES "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
#define PIXELS "P2 5 2 255  0 254 205 100 0  0 254 254 254 0\n"

/* The settings replace the usual ones that have the same keys. */
static void put_map(const char *settings) {
    struct text text = {0};
    text_add(&text, "%s", settings);
    for (const char *line = "image: \"map.pgm\" # beside this\n" PLACE RULES; *line;
         line = strchr(line, '\n') + 1) {
        char key[20];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(line, " "), line);
        if (!strstr(settings, key))
            text_add(&text, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    expect("mkdir -p maps", 0, "", "");
    put_file("maps/map.yaml", text.bytes);
    put_file("maps/map.pgm", PIXELS);
    free(text.bytes);
}

TEST(a_robot_map_follows_map_server) {
    static const char *const cases[][3] = {
        {"", "", "#.###\n#...#\n"},
        {"", "--unknown=open", "#...#\n#...#\n"},
        {"negate: true\n", "", ".###.\n.###.\n"},
        {"negate: Yes\n", "", ".###.\n.###.\n"},
        {"negate: ON\n", "", ".###.\n.###.\n"},
        {"negate: y\n", "", ".###.\n.###.\n"},
        {"negate: no\n", "", "#.###\n#...#\n"},
        {"negate: off\n", "", "#.###\n#...#\n"},
        {"mode: Scale\n", "", "#.#.#\n#...#\n"},
        {"mode: raw\nnegate: 1\n", "", ".###.\n.###.\n"},
        {"mode: raw\n", "--unknown=open", "...#.\n.....\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char command[100];
        snprintf(command, sizeof command, "mazesolve -f tiles %s maps/map.yaml | tr SE ..", cases[i][1]);
        put_map(cases[i][0]);
        expect(command, 0, cases[i][2], "");
    }
    put_map("image: gone.pgm\n");
    expect("mazesolve maps/map.yaml", 2, "", "the image maps/gone.pgm: cannot open");
    expect("mazesolve <maps/map.yaml", 2, "", "must be given as a file");
    put_map("");
    expect("mazesolve -f maze -s 1,0 -g 1,1 -o maps/map.pgm maps/map.yaml; head -c2 maps/map.pgm", 0, "P2",
           "will not be overwritten");
}

/* The map is one row of RGBA pixels. Each is expected to be free (.), occupied (#) or unknown (?). */
static void expect_cells(const char *settings, const uint8_t (*pixels)[4], const char *expected) {
    const size_t width = strlen(expected);
    struct text stream = {0};
    struct text file = {0};
    struct deflater *deflater = allocate(1, sizeof *deflater);
    deflate_begin(deflater, text_sink, &stream);
    deflate_quickly(deflater, &(uint8_t){FILTER_NONE}, 1);
    deflate_quickly(deflater, (const uint8_t *)pixels, 4 * width);
    deflate_end(deflater);
    png_add_header(&file, (uint32_t)width, 1, (struct png_style){PNG_RGB_ALPHA, 8, false, 0});
    png_add_chunk(&file, "IDAT", stream.bytes, stream.size);
    png_add_chunk(&file, "IEND", "", 0);
    put_map(settings);
    FILE *image = fopen("maps/map.pgm", "wb");
    assert_non_null(image);
    assert_int_equal(fwrite(file.bytes, 1, file.size, image), file.size);
    fclose(image);
    for (int is_open = 0; is_open < 2; is_open++) {
        char tiles[20];
        snprintf(tiles, sizeof tiles, "%s\n", expected);
        for (char *unknown = strchr(tiles, '?'); unknown; unknown = strchr(unknown, '?'))
            *unknown = is_open ? '.' : '#';
        expect(is_open ? "mazesolve -f tiles --unknown=open maps/map.yaml 2>log | tr SE .."
                       : "mazesolve -f tiles maps/map.yaml 2>log | tr SE ..",
               0, tiles, "");
    }
    free(deflater);
    free(stream.bytes);
    free(file.bytes);
}

TEST(any_transparency_is_unknown_except_in_raw_mode) {
    static const uint8_t pixels[][4] = {{254, 254, 254, 255}, {205, 205, 205, 255}, {0, 0, 0, 255},
                                        {254, 254, 254, 254}, {0, 0, 0, 0},         {100, 100, 100, 9}};
    expect_cells("", pixels, ".?#???");
    expect_cells("mode: scale\n", pixels, ".?#???");
    expect_cells("mode: raw\n", pixels, "??.?.#");
}

/* The way through the unknown pixel costs 2, and the way round it 4. */
#define THREE_GREYS "P2 4 2 255  254 205 254 0  254 254 254 0\n"
#define ACROSS "mazesolve -f cost -s 0,0 -g 2,0 "

TEST(the_usual_unknown_grey_is_unknown_whatever_the_threshold) {
    put_map("free_thresh: 0.25\n");
    put_file("maps/map.pgm", THREE_GREYS);
    expect(ACROSS "maps/map.yaml; " ACROSS "--unknown=open maps/map.yaml", 0, "4\n2\n", "");
    put_file("maps/map.pgm", "P2 4 2 255  204 205 206 0  254 254 254 0\n");
    expect(ACROSS "maps/map.yaml", 0, "2\n", "");
}

TEST(colour_is_weighed_as_luma) {
    /* Their greys are 225, 105, 149, 76 and 100, though the last is nearer to 101. */
    static const uint8_t pixels[][4] = {
        {255, 255, 0, 255}, {255, 0, 255, 255}, {0, 255, 0, 255}, {255, 0, 0, 255}, {100, 101, 102, 255}};
    expect_cells("", pixels, ".??#?");
    expect_cells("mode: raw\n", pixels, "???.#");
}

TEST(thresholds_are_inclusive) {
    static const uint8_t pixels[][4] = {{0, 0, 0, 255},       {51, 51, 51, 255},    {52, 52, 52, 255},
                                        {152, 152, 152, 255}, {153, 153, 153, 255}, {255, 255, 255, 255}};
    expect_cells("free_thresh: 0\noccupied_thresh: 1\n", pixels, "#????.");
    expect_cells("negate: 1\nfree_thresh: 0.2\noccupied_thresh: 0.6\n", pixels, "..??##");
    expect_cells("negate: 1\nfree_thresh: 0.6\noccupied_thresh: 0.2\n", pixels, ".....#");
    expect_cells("mode: scale\nnegate: 1\nfree_thresh: 0\noccupied_thresh: 0.601\n", pixels, "....##");
}

TEST(every_spelling_of_the_yaml_is_read) {
    static const char *const texts[] = {
        "image: a.pgm\n" PLACE RULES "more:\n  resolution: 9\n  origin: [9, 9, 0]\n  image: b.pgm\n",
        "more:\n- resolution: 9\nnote: |\n  it's\n  origin: no\nimage: a.pgm\n" PLACE RULES,
        "more: {a: '}',\nresolution: 9}\nnote: \"a\nimage: b\"\nimage: a.pgm\n" PLACE RULES,
        "%YAML 1.1\n---\nimage: a.pgm\n" PLACE RULES "---\nmode: raw\n",
        "image:\n  a.pgm\nresolution: 5.0e-01\norigin: # metres\n  [-1, # x\n 2, 0,]\n" RULES,
        "image: >-\n  a.pgm\nresolution: 0.5\norigin: !!python/tuple\n- !!float |-\n  -1\n# y\n- 2.0 # m\n- "
        "0\n" RULES,
        "at: &id001\n- -1\n- 2\n- 0\nby: &r 0.5\nimage: a.pgm\norigin: *id001\nresolution: *r\n" RULES,
        "\"image\": \"it's \\xE9\\\n  \\ b.pgm\"\n'resolution': !!float \"0.5\"\norigin: [-1, 2, 0]\n" RULES,
        "image: 'it''s \xc3\xa9\n  b.pgm'\n" PLACE RULES,
        "image: it's \xc3\xa9\n  b.pgm # folded\n" PLACE RULES,
        "  image : a.pgm\r\n  resolution: 0.5\r\n  origin: [-1, 2, 0]\r\n  negate: 0\r\n  occupied_thresh: "
        "0.65\r\n  free_thresh: 0.196\r\n",
        "{free_thresh: 0.196, image: it's \xc3\xa9 b.pgm, more: {origin: [1], a: 'b, c'}, negate: false,\n  "
        "occupied_thresh: 0.65, origin: [-1.0,\n    2.0, 0.0], resolution: 0.5}\n",
        "{\"image\":\"a.pgm\",\"resolution\":0.5,\"origin\":[-1,2,0],\"negate\":0,\"occupied_thresh\":0.65,"
        "\"free_thresh\":0.196}",
    };
    put_file("a.pgm", PIXELS);
    put_file("it's \xc3\xa9 b.pgm", PIXELS);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        put_file("map.yaml", texts[i]);
        expect("mazesolve -f path --world -s -0.3,2.9 -g -0.3,2 map.yaml", 0, "-0.25,2.75\n-0.25,2.25\n", "");
    }
    put_file("list.json",
             "{\"image\": \"a.pgm\", \"resolution\": 1, \"grid\": [[\"S\", \"E\"], [\"#\", \"#\"]]}");
    expect("mazesolve -f cost list.json", 0, "1\n", "");
}

TEST(a_faulty_value_is_named) {
    static const char *const cases[][2] = {{"mode: fancy\n", "'mode' must be"},
                                           {"negate: maybe\n", "'negate' must be"},
                                           {"origin: [1, 2]\n", "'origin' must be"},
                                           {"origin: [1, 2, 3, 4]\n", "'origin' must be"},
                                           {"origin:\n- 1\n- 2\n- 3\n- 4\n", "'origin' must be"},
                                           {"origin: *none\n", "'origin' must be"},
                                           {"resolution: [1]\n", "'resolution' must be"},
                                           {"image:\n", "'image' must be"},
                                           {"image:\n  file: map.pgm\n", "'image' must be"},
                                           {"more:\n  negate: 0\n", "has no 'negate'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_map(cases[i][0]);
        expect("mazesolve maps/map.yaml", 2, "", cases[i][1]);
    }
    put_map("negate: 0\nnegate: 1\n");
    expect("mazesolve -f cost -s 1,0 -g 1,1 maps/map.yaml", 0, "1\n",
           "2:1: warning: 'negate' is given again");
}

TEST(world_points_are_metres_with_y_upward) {
    put_map("");
    expect("mazesolve -f path --world -s -0.3,2.9 -g 0.1,2 maps/map.yaml", 0,
           "-0.25,2.75\n-0.25,2.25\n0.25,2.25\n", "");
    expect("mazesolve -s 0.5,1 -g 1,1 maps/map.yaml", 2, "", "add --world");
    expect("mazesolve --world mazes/classic.txt", 2, "", "--world makes no sense");
    put_map("origin:\n  - 0\n  - 0\n  - 1.5707963268\n");
    expect("mazesolve -f path --world -s -0.75,0.75 -g -0.25,0.75 maps/map.yaml", 0,
           "-0.75,0.75\n-0.25,0.75\n", "");
}

TEST(messages_speak_in_metres) {
    put_map("");
    expect("mazesolve --world -s 500000.25,9 -g 0.1,2 maps/map.yaml", 2, "",
           "the start 500000.25,9 is off the map, which runs from -1,2 to 1.5,3 metres");
    expect("mazesolve --world --explain -q -s -0.3,2.9 -g 0.1,2 maps/map.yaml", 0, "", "goal: 0.25,2.25 (");
    expect("mazesolve --world --radius=0.6 -s -0.3,2.9 -g 0.1,2 maps/map.yaml", 2, "",
           "the start -0.25,2.75 is too near a wall");
    expect("mazesolve --world --nearest -f cost -s -0.3,2.9 -g 1.2,2.2 maps/map.yaml", 1, "3\n",
           "a gap of 0.5 metres");
}

TEST(json_gives_the_length_in_metres) {
    static const char *const cases[][2] = {{"", "1.5\n"},
                                           {"--turn-cost=7 --clearance=3", "1.5\n"},
                                           {"--moves=8 --cut-corners=one", "1.207107\n"}};
    put_map("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char command[200];
        snprintf(
            command, sizeof command,
            "mazesolve --world -f json -s -0.3,2.9 -g 0.7,2 %s maps/map.yaml | sed 's/.*length.://; s/,.*//'",
            cases[i][0]);
        expect(command, 0, cases[i][1], "");
    }
    expect("mazesolve -f json -s 1,0 -g 1,1 maps/map.yaml | grep -c length", 1, "0\n", "");
}

RUN_TESTS(S(a_robot_map_follows_map_server), S(any_transparency_is_unknown_except_in_raw_mode),
          S(the_usual_unknown_grey_is_unknown_whatever_the_threshold), S(colour_is_weighed_as_luma),
          S(thresholds_are_inclusive), S(every_spelling_of_the_yaml_is_read), S(a_faulty_value_is_named),
          S(world_points_are_metres_with_y_upward), S(messages_speak_in_metres),
          S(json_gives_the_length_in_metres))
