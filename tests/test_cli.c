/* The command line: output, messages and exit statuses. */
#include "support/shell.h"

static void put_mazes(void) {
    put_file("a.txt", "#####\n#S..#\n###E#\n#####\n");
    put_file("shut.txt", "S.#.E\n");
    put_file("bad.txt", "#####\n#S?E#\n#...#\n#####\n");
}

TEST(each_format) {
    put_mazes();
    expect("mazesolve a.txt", 0, "#####\n#S**#\n###E#\n#####\n", "");
    expect("mazesolve <a.txt | mazesolve - -f tiles", 0, "#####\n#S..#\n###E#\n#####\n", "");
    expect("mazesolve -f summary a.txt", 0, "a.txt\tsolved\t3\t3\n", "");
    expect("mazesolve a.txt --format path", 0, "1,1\n2,1\n3,1\n3,2\n", "");
    expect("mazesolve -fmoves -- a.txt", 0, "EES\n", "");
    expect("mazesolve -f moves --moves=8 --cut-corners=one a.txt", 0, "E SE\n", "");
    expect("mazesolve -f cost --moves=8 --cut-corners=one a.txt", 0, "2.41421356\n", "");
    expect(
        "mazesolve -a bfs -f json a.txt", 0,
        "{\"file\":\"a.txt\",\"status\":\"solved\",\"algo\":\"bfs\",\"width\":5,\"height\":4,\"start\":[1,1],"
        "\"goal\":[3,2],\"steps\":3,\"cost\":3,\"optimal\":true,\"expanded\":4,\"path\":[[1,1],[2,1],[3,1],["
        "3,2]]}\n",
        "");
    expect("printf 'S..\\n##.\\n...\\n.##\\n..E\\n' | mazesolve -f midpoints | cut -c1-2 | head -1", 0,
           "0 \n", "");
    expect("mazesolve -a dfs -f json a.txt | grep -c '\"optimal\":false'", 0, "1\n", "");
    expect("mazesolve --stats -f json a.txt | grep -c '\"seconds\":'", 0, "1\n", "");
}

TEST(no_path_is_status_one) {
    put_mazes();
    expect("mazesolve shut.txt", 1, "S.#.E\n", "shut.txt: there is no path");
    expect("mazesolve -f cost shut.txt", 1, "none\n", "");
    expect("mazesolve -f summary shut.txt", 1, "shut.txt\tno_path\t-\t-\n", "");
    expect("mazesolve -q shut.txt", 1, "", "");
    expect("mazesolve -q a.txt", 0, "", "");
}

TEST(bad_input_is_status_two) {
    put_mazes();
    expect("mazesolve bad.txt", 2, "", "mazesolve: bad.txt:2:3: error: unknown symbol '?'");
    expect("mazesolve missing.txt", 2, "", "missing.txt: error: cannot open");
    expect("mazesolve", 2, "", "the file is empty");
    expect("mazesolve -s 0,0 a.txt", 2, "", "a.txt:1:1: error: the start 0,0 is in a wall");
    expect("mazesolve -g 1,2 a.txt", 2, "", "2,1 is open");
    expect("mazesolve -f json bad.txt | cut -d, -f2", 0, "\"status\":\"error\"\n", "unknown symbol");
}

TEST(bad_usage_gets_a_suggestion) {
    put_mazes();
    expect("mazesolve --fromat=json a.txt", 2, "", "did you mean --format?");
    expect("mazesolve --algo=pnig a.txt", 2, "", "did you mean 'ping'?");
    expect("mazesolve a.txt --algo", 2, "", "--algo needs a value");
    expect("mazesolve --moves=5 a.txt", 2, "", "not '5'");
    expect("mazesolve -a bfs --heuristic=zero a.txt", 2, "", "bfs takes no --heuristic");
    expect("mazesolve -a bfs -f midpoints a.txt", 2, "", "only ping has midpoints");
    expect("mazesolve --version", 0, "mazesolve " MAZE_VERSION "\n", "");
    expect("mazesolve --help | sed -n 4p", 0, "Examples:\n", "");
    expect("mazesolve --help | awk 'length > 80'", 0, "", "");
}

TEST(explaining_and_colour) {
    put_mazes();
    expect("mazesolve --explain -f cost a.txt", 0, "3\n", "a.txt: wall: '#'");
    expect("mazesolve --color=always a.txt | grep -c '36m\\*\\*'", 0, "1\n", "");
}

TEST(a_batch_goes_on_past_a_bad_file) {
    put_mazes();
    expect("mkdir -p d/sub && cp a.txt d/sub/z.txt && cp bad.txt shut.txt d && cp bad.txt d/.hidden && cp "
           "bad.txt d/x.md",
           0, "", "");
    const char *summary = "d/bad.txt\terror\t-\t-\nd/shut.txt\tno_path\t-\t-\nd/sub/z.txt\tsolved\t3\t3\n";
    expect("mazesolve d", 2, summary, "d/bad.txt:2:3: error");
    expect("mazesolve -j3 d/", 2, summary, "d/bad.txt:2:3: error");
    expect("mazesolve -f cost a.txt shut.txt", 1, "a.txt\t3\nshut.txt\tnone\n", "");
    expect("mkdir none && mazesolve none", 2, "", "holds no mazes");
}

TEST(jobs_never_change_the_order) {
    expect("set -- mazes mazes mazes; set -- $* $* $* $*; mazesolve -f json $* >1 2>&1; mazesolve -j4 -f "
           "json $* >4 2>&1;"
           "cmp 1 4 && test $(wc -l <4) -gt 100",
           0, "", "");
}

TEST(odd_entries_neither_hang_nor_stop_a_batch) {
    put_mazes();
    expect("mkdir d && cp a.txt d/z.txt && mkfifo d/pipe.txt && ln -s . d/loop && ln -s self.txt d/self.txt "
           "&& mazesolve d",
           2, "d/self.txt\terror\t-\t-\nd/z.txt\tsolved\t3\t3\n", "d/self.txt: error: cannot open");
}

TEST(file_names_stay_text) {
    put_file("a\tb\"\033[1m\xff.txt", "SE\n");
    expect("mazesolve -f summary a*", 0, "a\\tb\"\\x1b[1m\\xff.txt\tsolved\t1\t1\n", "");
    expect("mazesolve -f json a* | cut -d, -f1", 0, "{\"file\":\"a\\u0009b\\\"\\u001b[1m\\ufffd.txt\"\n", "");
    expect("mazesolve -s 9,9 a*", 2, "", "a\\tb\"\\x1b[1m\\xff.txt: error");
}

TEST(files_are_written_whole_or_not_at_all) {
    put_mazes();
    expect("mazesolve a.txt -o out.json && cut -c1-15 out.json", 0, "{\"file\":\"a.txt\"\n", "");
    expect("mazesolve a.txt -o ./a.txt", 2, "", "will not be overwritten");
    expect("mazesolve a.txt --out-dir=.", 2, "", "will not be overwritten");
    expect("echo kept >old.txt; mazesolve bad.txt -o old.txt; cat old.txt; ls -A | grep tmp", 1, "kept\n",
           "unknown symbol");
    expect("mkdir x y; cp a.txt x; cp shut.txt y/a.txt; mazesolve -q -f cost --out-dir=o x/a.txt y/a.txt; "
           "cat o/a.txt o/a-2.txt",
           0, "3\nnone\n", "");
}

TEST(failed_writes) {
    put_mazes();
    expect("mazesolve a.txt >/dev/full", 2, "", "standard output: error: cannot write: No space left");
    expect("mazesolve --help >/dev/full", 2, "", "cannot write");
    expect("mazesolve a.txt -o nowhere/out.txt", 2, "", "nowhere/out.txt: error: cannot write");
    expect("yes . | head -100000 | mazesolve -f path | head -1", 0, "0,0\n", "");
    expect("yes . | head -100000 >long; trap '' PIPE; mazesolve -f path long | head -1", 0, "0,0\n", "");
}

TEST(every_sample_reads_cleanly) {
    expect("mazesolve mazes | grep -v solved", 0, "mazes/no-path.txt\tno_path\t-\t-\n", "");
}

RUN_TESTS(S(each_format), S(no_path_is_status_one), S(bad_input_is_status_two),
          S(bad_usage_gets_a_suggestion), S(explaining_and_colour), S(a_batch_goes_on_past_a_bad_file),
          S(jobs_never_change_the_order), S(odd_entries_neither_hang_nor_stop_a_batch),
          S(file_names_stay_text), S(files_are_written_whole_or_not_at_all), S(failed_writes),
          S(every_sample_reads_cleanly))
