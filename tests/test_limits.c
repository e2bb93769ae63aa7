/* Both sides of each limit in docs/limits.md, and refusals within a small address space. */
#include "base/limits.h"
#include "support/png.h"
#include "support/shell.h"

/* `times` copies of a text, and then a tail. */
struct repetition {
    const char *text;
    size_t size;
    uint64_t times, sent;
    const char *tail;
};

static ptrdiff_t repeat(void *context, void *buffer, size_t capacity) {
    struct repetition *stream = context;
    size_t used = 0;
    for (size_t part = 0; used < capacity && stream->sent < stream->times * stream->size;
         used += part, stream->sent += part) {
        part = MIN(capacity - used, stream->size - stream->sent % stream->size);
        memcpy((char *)buffer + used, stream->text + stream->sent % stream->size, part);
    }
    for (; used < capacity && *stream->tail; used++)
        ((char *)buffer)[used] = *stream->tail++;
    return (ptrdiff_t)used;
}

/* The text is 1024 of `unit`, and then `end`. */
static maze_status read_repeated(const char *unit, const char *end, uint64_t times, const char *tail) {
    struct text text = {0};
    for (int i = 0; i < 1024; i++)
        text_add(&text, "%s", unit);
    text_add(&text, "%s", end);
    maze_reader *reader = maze_reader_new();
    maze *m = NULL;
    const maze_status status =
        maze_read(reader, repeat, &(struct repetition){text.bytes, text.size, times, 0, tail}, &m);
    maze_free(m);
    maze_reader_free(reader);
    free(text.bytes);
    return status;
}

TEST(cells) {
    char unit[65] = "#";
    memset(unit + 1, '.', 63);
    assert_ok(read_repeated(unit, "\n", DEFAULT_MAX_CELLS / 65536, ""));
    assert_int_equal(read_repeated(unit, "\n", DEFAULT_MAX_CELLS / 65536 + 1, ""), MAZE_OVER_LIMIT);
}

TEST(lines_and_their_length) {
    assert_ok(read_repeated("#.......", "", MOST_LINE_BYTES / 8192, "\n"));
    assert_int_equal(read_repeated("#.......", "", MOST_LINE_BYTES / 8192, ".\n"), MAZE_OVER_LIMIT);
    assert_ok(read_repeated("#..........#\n", "", MOST_LINES / 1024, ""));
    assert_int_equal(read_repeated("#..........#\n", "", MOST_LINES / 1024, "#..........#\n"),
                     MAZE_OVER_LIMIT);
    assert_int_equal(read_repeated("\n", "", MOST_LINES / 1024, "S.E\n"), MAZE_OVER_LIMIT);
    expect("printf '%4089s1,1 3,3\\n' '' | mazesolve --queries=- -f cost mazes/classic.txt", 0, "4\n", "");
    expect("printf '%4090s1,1 3,3\\n' '' | mazesolve --queries=- mazes/classic.txt", 2, "",
           "over the limit of 4096 bytes");
}

TEST(symbols_costs_and_nesting) {
    struct text symbols = {0};
    for (int i = 0; i < 255; i++)
        text_add(&symbols, "%c%c", 0xc4 + i / 64, 0x80 + i % 64);
    put_file("many", symbols.bytes);
    free(symbols.bytes);
    expect("mazesolve -f cost --open=\"$(cat many)\" many", 0, "254\n", "");
    expect("echo . >>many; mazesolve --open=\"$(cat many)\" many", 2, "", "at most 256 different symbols");
    expect("echo S~E | mazesolve -q --cost='~=1e100'", 0, "", "");
    expect("echo S~E | mazesolve -q --cost='~=1.1e100'", 2, "", "from 1e-100 to 1e+100");
    expect("echo '[[0,0]]' | mazesolve -f cost", 0, "1\n", "");
    expect("yes [ | head -100000 | mazesolve", 2, "", "lists may nest only 2 deep");
}

TEST(graphs) {
    expect("printf 'a b\\nb c\\n' >g; mazesolve --input=edges -s a -g c -f cost --max-cells=2 g", 0, "2\n",
           "");
    expect("mazesolve --input=edges --max-cells=1 g", 2, "", "over the limit of 1 edges");
    expect("printf 'a %04096d\\n' 0 | mazesolve --input=edges -s a -g a -f cost", 0, "0\n", "");
    expect("printf 'a %04097d\\n' 0 | mazesolve --input=edges", 2, "", "over the limit of 4096 bytes");
}

static void put_png_header(const char *name, uint32_t width, uint32_t height) {
    struct text file = {0};
    png_add_header(&file, width, height, (struct png_style){6, 16, false, 0});
    png_add_chunk(&file, "tEXt", "a\0b", 3);
    FILE *stream = fopen(name, "wb");
    assert_true(stream && fwrite(file.bytes, file.size, 1, stream) == 1 && fclose(stream) == 0);
    free(file.bytes);
}

TEST(pictures) {
    expect("(echo P4 16777216 1; head -c 2097152 /dev/zero) | mazesolve -f cost -s 0,0 -g 16777215,0", 0,
           "16777215\n", "");
    expect("echo P4 16777217 1 | mazesolve", 2, "", "over the limit of 16777216 pixels");
    expect("printf '%013107d\\n' 0 >row; mazesolve --scale=5 -q -s 0,0 -g 1,0 row -o a.gif", 0, "", "");
    expect("mazesolve --scale=6 -s 0,0 -g 1,0 -f gif row", 2, "", "too large");
}

TEST(a_header_or_an_endless_stream_is_refused_in_little_memory) {
    static const char *const cases[][2] = {
        {"cat huge.png", "more than 2147483648 cells"},
        {"cat large.png", "cut short"},
        {"(cat small.png; printf '\\177\\377\\377\\377tEXt'; cat /dev/zero)",
         "far larger than its pixels need"},
        {"echo P5 46000 46000 255", "cut short"},
        {"printf 'type octile\\nheight 46000\\nwidth 46000\\nmap\\n.\\n'", "the stated width"},
        {"echo voxel 99999 99999 99999", "more than 2147483648 cells"},
        {"printf 'voxel 1200 1200 1200\\n1 2'", "a blocked voxel is"},
        {"printf '99999 99999\\n00110\\n10010\\n11000\\n'", "the stated size"},
        {"cat /dev/zero", "binary file"},
        {"yes", "over the limit of 16777216 lines"},
        {"yes '#..........#'", "over the limit of 16777216 lines"},
        {"yes . | tr -d '\\n'", "over the limit of 67108864 bytes"},
        {"yes \"$(printf '%0999d' 0 | sed s/0/é/g)\"", "out of memory"},
    };
    put_png_header("huge.png", 100000, 100000);
    put_png_header("large.png", 46000, 46000);
    put_png_header("small.png", 9, 9);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text command = {0};
        text_add(&command, "%s 2>&- | (ulimit -v 500000; ulimit -t 120; mazesolve)", cases[i][0]);
        expect(command.bytes, 2, "", cases[i][1]);
        free(command.bytes);
    }
}

RUN_TESTS(S(cells), S(lines_and_their_length), S(symbols_costs_and_nesting), S(graphs), S(pictures),
          S(a_header_or_an_endless_stream_is_refused_in_little_memory))
