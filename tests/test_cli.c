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
        "\"goal\":[3,2],\"steps\":3,\"cost\":3,\"optimal\":true,\"expanded\":4,\"warnings\":[],"
        "\"path\":[[1,1],[2,1],[3,1],[3,2]]}\n",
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

TEST(names_ignore_case_and_have_aliases) {
    put_mazes();
    expect("mazesolve -a 'A*' -f JSON --heuristic=Zero --input=TILES a.txt | cut -d, -f3", 0,
           "\"algo\":\"astar\"\n", "");
    expect("mazesolve -a PING -f MidPoints a.txt >a; mazesolve -a ping -f midpoints a.txt | cmp - a", 0, "",
           "");
    expect("echo a b | mazesolve --input=EDGES -s a -g b", 0, "a\nb\n", "");
    expect("mazesolve -f PNG --out-dir=o a.txt; ls o", 0, "a.png\n", "");
    expect("mazesolve --compare -a AUTO a.txt | grep -c -e ^bfs -e ^auto", 0, "1\n", "");
    expect("mazesolve --compare -a 'a*' -a BFS a.txt | cut -d' ' -f1", 0, "algo\nastar\nbfs\n", "");
    expect("mazesolve --turn-cost=1 --facing=w -f cost a.txt", 0, "6\n", "");
    expect("mazegen -a RANDOM --density=0 --seed=1 9x9 | mazesolve -q", 0, "", "");
}

TEST(short_help_is_one_screen) {
    expect("for p in mazesolve mazegen; do $p -h | awk 'length > 80 || NR > 23'; done", 0, "", "");
    expect("mazesolve -h | grep -o -e '--algo=NAME' -e --max-cells", 0, "--algo=NAME\n", "");
    expect("mazesolve --help | grep -o -e '--algo=NAME' -e --max-cells", 0, "--algo=NAME\n--max-cells\n", "");
}

TEST(with_filename_labels_a_single_file) {
    put_mazes();
    expect("mazesolve -H -f cost a.txt", 0, "a.txt\t3\n", "");
    expect("mazesolve --with-filename -f moves <a.txt", 0, "-\tEES\n", "");
    expect("mazesolve -H a.txt | head -2", 0, "==> a.txt <==\n#####\n", "");
    expect("mazesolve -H a.txt -o a.png && mazesolve a.txt -f png | cmp - a.png", 0, "", "");
    expect("echo kept >old; mazesolve -H -f summary bad.txt -o old; cat old", 0, "kept\n", "unknown symbol");
}

TEST(the_last_of_a_repeated_option_counts) {
    put_mazes();
    expect("mazesolve -f cost -s 1,1 -s 3,1 a.txt", 0, "1\n", "warning: --start=1,1 is ignored");
    expect("mazesolve -q -s 1,1 -s 3,1 a.txt", 0, "", "");
    expect("mazesolve -f cost -s 3,1 --also-start=1,1 a.txt", 0, "1\n", "");
    expect("mazesolve -j2 -f json -s 1,1 -s 3,1 a.txt a.txt | grep -c "
           "'\"warnings\":.{\"message\":\"--start=1,1 is'",
           0, "2\n", "is ignored");
    expect("mazesolve -f json -f cost -jx -j2 a.txt", 0, "3\n", "");
}

TEST(a_repeat_that_might_add_to_the_first_is_refused) {
    put_file("m", "S.E#K\n");
    expect("mazesolve --require=K --require=E m", 2, "", "--require is given as both 'K' and 'E'");
    expect("for o in walls open collect portals queries scen wrap; do mazesolve --$o=x --$o=y m; done 2>&1 | "
           "grep -c "
           "'as both'",
           0, "7\n", "");
    expect("mazesolve -q --require=K --require=K m", 1, "", "cannot be reached");
    expect("mazesolve --open=K -f cost -s 1,0 -s 1,0 m", 0, "1\n", "");
}

TEST(json_carries_the_warnings) {
    put_file("g", "0,1\n1,2\n0,2\n");
    put_file("m", "S..E\n");
    expect("mazesolve --input=edges -s 0 -g 2 -f json g | grep -c "
           "'\"warnings\":.{\"message\":\"[^}]*\",\"line\":1[,}]'",
           0, "1\n", "warning");
    expect(
        "echo 0,0 1,0 >q; for o in -H '--compare -a bfs -a astar' --queries=q; do\n"
        "mazesolve -f json $o --collect='$' m; done | grep -c '\"warnings\":.{\"message\":\"--collect names'",
        0, "4\n", "no cell holds");
    expect(
        "mazesolve -q --analyze --collect='$' m -o out.json; grep -c '\"warnings\":.{\"message\":\"--collect "
        "names' out.json",
        0, "1\n", "");
    expect("mazesolve --analyze -f json m | grep -c '\"warnings\":..}$'", 0, "1\n", "");
}

TEST(a_level_that_fails_its_check_is_not_solved) {
    put_file("m", "#######\n#S.E#K#\n#######\n");
    expect("mazesolve --require=K -f summary m", 1, "m\tunreachable\t2\t2\n", "cannot be reached");
    expect("for o in -H --analyze '--compare -a bfs'; do mazesolve --require=K -f json $o m; done | cut -d, "
           "-f2 | uniq -c | xargs",
           0, "3 status:unreachable\n", "cannot be reached");
    expect("tr SE .. <m | mazesolve --analyze --require=K", 2, "", "start");
}

TEST(quiet_names_each_of_several_files_that_failed) {
    put_mazes();
    const char *shut = "mazesolve: shut.txt: there is no path from the start to the goal\n";
    expect("mazesolve -q a.txt shut.txt 2>&1", 1, shut, "");
    expect("mazesolve -q -j2 -f json --out-dir=o a.txt shut.txt 2>&1", 1, shut, "");
    expect("mazesolve -q --compare a.txt shut.txt 2>&1", 1, shut, "");
    expect("mazesolve -q --nearest a.txt shut.txt", 1, "", "shut.txt: the goal cannot be reached");
    put_file("island.txt", "#######\n#.....#\n#.....#\n#..E..#\n#.....#\n#S....#\n#######\n");
    expect("mazesolve -q -a left-hand a.txt island.txt", 1, "", "island.txt: the solver gave up");
    expect("mazesolve -q --compare -a bfs -a left-hand island.txt", 1, "", "");
}

TEST(every_picture_in_a_directory_counts) {
    expect("mkdir d; cp mazes/classic.txt d; echo junk | tee d/a.jpg d/b.gif >d/c.png; mazesolve -f summary "
           "d | cut -f1,2",
           0, "d/a.jpg\terror\nd/b.gif\terror\nd/c.png\terror\nd/classic.txt\tsolved\n", "d/a.jpg");
}

TEST(an_unsolvable_jpeg_in_a_directory_fails) {
    need_picture_tools();
    expect("mkdir d; convert -size 64x64 xc:black -fill white -draw 'rectangle 24,0 31,15 rectangle 24,48 "
           "31,63' d/shut.jpg\n"
           "mazesolve -q --threshold=0.5 -s 28,4 -g 28,60 d",
           1, "", "d/shut.jpg: there is no path");
}

TEST(the_image_of_a_map_is_not_solved_again) {
    expect("mkdir -p d/img; cp mazes/robot/map.pgm d/img/a.pgm; cp d/img/a.pgm d/img/b.pgm\n"
           "sed 's|map.pgm|img/../img/a.pgm|' mazes/robot/map.yaml >d/z.yaml\n"
           "mazesolve -s 10,10 -g 12,12 d 2>/dev/null | cut -f1",
           0, "d/img/b.pgm\nd/z.yaml\n", "");
    expect("mazesolve -s 10,10 -g 12,12 d/z.yaml d/img/a.pgm 2>/dev/null | cut -f1", 0,
           "d/z.yaml\nd/img/a.pgm\n", "");
}

TEST(no_field_begins_with_a_stray_quote) {
    need_posix();
    put_file("\"a", "SE\n");
    expect("mazesolve -f summary *a; mazesolve -H -f cost *a", 0, "./\"a\tsolved\t1\t1\n./\"a\t1\n", "");
    put_file("g", "source,target\n\"\"\"x\",y\n");
    expect("mazesolve -H -s '\"x' -g y g", 0, "g\t\"\"\"x\"\ng\ty\n", "");
    expect("echo '\"\"\"x\" y' | mazesolve --queries=- -f path g", 0, "\"\"\"x\" y\n", "");
}

TEST(short_cuts_change_the_work_and_not_the_cost) {
    expect("mazegen --seed=1 601x601 >m; mazesolve -a ping --stats -f summary m | cut -f4,5 >tuned\n"
           "mazesolve -a ping --no-short-cuts --stats -f summary m | cut -f4,5 | paste tuned - |"
           " awk '{ print $1 == $3, $2 < $4 }'",
           0, "1 1\n", "");
}

TEST(options_that_cannot_go_together) {
    put_mazes();
    expect("mazesolve -o x --out-dir=y a.txt", 2, "", "--output cannot go with --out-dir");
    expect("mazesolve --facing=N a.txt", 2, "", "--facing matters only with --turn-cost=N");
    expect("mazesolve --explored -f cost a.txt", 2, "", "only with: maze, png, svg, gif\n");
    expect("mazesolve --queries=a.txt -f tiles a.txt", 2, "", "--queries does not go with the tiles format");
    expect("mazesolve --fps=5 a.txt", 2, "", "--fps goes with");
    expect("echo a b >g.edges; mazesolve g.edges", 2, "", "if this is a graph, use --input=edges");
}

TEST(a_number_is_refused_for_its_true_reason) {
    put_mazes();
    expect("mazesolve -j256 -q a.txt", 0, "", "");
    expect("mazesolve -j257 a.txt", 2, "", "from 0 to 256, not '257'");
    expect("mazesolve --scale=0 -f png a.txt", 2, "", "from 1 to 1000");
    expect("mazesolve --threshold=256 a.txt", 2, "", "a level up to 255");
    expect("mazesolve -q --cost=.=1e-100 a.txt", 0, "", "");
    expect("mazesolve --cost=.=9e-101 a.txt", 2, "", "a cost must be from 1e-100 to 1e+100");
    expect("mazesolve --cost=.=1e999 a.txt", 2, "", "a cost must be from 1e-100 to 1e+100");
    expect("mazesolve --turn-cost=9e-101 a.txt", 2, "", "0, or from 1e-100 to 1e+100");
    expect("mazesolve --clearance=1e999 a.txt", 2, "", "from 0 to 1e+100");
    expect("mazesolve --clearance=nan a.txt", 2, "", "takes a number");
    expect("printf 'S,1,9e-101\\n1,2,E\\n' | mazesolve", 2, "", "must be from 1e-100 to 1e+100");
    expect("echo a b 1e999 | mazesolve --input=edges", 2, "", "from 0 to 1e+100");
    expect("printf 'a 1e101 0\\nb 0 0\\n' >c; echo a b | mazesolve --input=edges --coordinates=c", 2, "",
           "from -1e+100 to 1e+100");
}

TEST(a_query_gets_the_remarks_that_a_file_does) {
    put_mazes();
    put_file("q", "0,0 1,0\n0,0 4,0\n");
    const char *partial = "q:2: the goal cannot be reached; the path leaves a gap of 3 cells";
    expect("mazesolve --queries=q --nearest -f cost shut.txt", 1, "1\n1\n", partial);
    expect("mazesolve --queries=q --nearest -f moves -j2 shut.txt", 1, "E\nE\n", partial);
    expect("cat q | mazesolve --queries=- --nearest -f path shut.txt", 1, "0,0 1,0\n0,0 1,0\n",
           "-:2: the goal");
    expect("mazesolve --queries=q --nearest shut.txt | cut -f2", 0, "solved\npartial\n", "");
    expect("mazesolve --queries=q --stats -f cost shut.txt", 1, "1\nnone\n", " expanded in ");
    expect("mazesolve -f path shut.txt", 1, "", "there is no path");
    expect("mazesolve --stats bad.txt a.txt bad.txt | awk -F '\t' '{ print NF }'", 0, "6\n6\n6\n", "unknown");
}

/* The script program gives the command a terminal. */
TEST(an_animation_needs_colour) {
    need_posix();
    if (system("script -V 2>/dev/null | grep -q util-linux") != 0) /* NOLINT(cert-env33-c) */
        skip();
    put_mazes();
    put_file("play",
             "TERM=xterm script -qec \"mazesolve --animate --fps=1000 $* a.txt\" /dev/null >seen &&\n"
             "if grep -q \"$(printf '\\033')\" seen; then echo escapes; else grep -c 'S\\*\\*' seen; fi\n");
    expect("NO_COLOR= sh play", 0, "escapes\n", "");
    expect("NO_COLOR=1 sh play", 0, "1\n", "");
    expect("NO_COLOR=1 sh play --color=always", 0, "escapes\n", "");
    expect("NO_COLOR= sh play --color=never", 0, "1\n", "");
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
    need_posix();
    put_mazes();
    expect("mkdir d && cp a.txt d/z.txt && mkfifo d/pipe.txt && ln -s . d/loop && ln -s self.txt d/self.txt "
           "&& mazesolve d",
           2, "d/self.txt\terror\t-\t-\nd/z.txt\tsolved\t3\t3\n", "d/self.txt: error: cannot open");
}

TEST(file_names_stay_text) {
    need_posix();
    put_file("a\tb\"\033[1m\xff.txt", "SE\n");
    expect("mazesolve -f summary a*", 0, "a\\tb\"\\x1b[1m\\xff.txt\tsolved\t1\t1\n", "");
    expect("mazesolve -f json a* | cut -d, -f1", 0, "{\"file\":\"a\\u0009b\\\"\\u001b[1m\\ufffd.txt\"\n", "");
    expect("mazesolve -s 9,9 a*", 2, "", "a\\tb\"\\x1b[1m\\xff.txt: error");
}

TEST(file_names_are_no_formulas) {
    expect("for c in = + - @; do echo SE >./${c}1.txt; mazesolve -f summary -- ${c}1.txt | cut -f1; done", 0,
           "./=1.txt\n./+1.txt\n./-1.txt\n./@1.txt\n", "");
    expect("mazesolve -f cost =1.txt ./=1.txt - <=1.txt", 0, "./=1.txt\t1\n./=1.txt\t1\n-\t1\n", "");
    expect("mazesolve -f summary =gone", 2, "./=gone\terror\t-\t-\n", "cannot open");
    expect("mazesolve -f json =1.txt | cut -d, -f1", 0, "{\"file\":\"=1.txt\"\n", "");
}

TEST(a_header_shows_a_list_of_edges_and_a_title_does_not) {
    expect("for h in source,target '\"from\",\"to\"' 'src, dst'; do printf \"$h\\na,b\\n\" | mazesolve -s a "
           "-g b; done",
           0, "a\nb\na\nb\na\nb\n", "");
    expect("printf 'source,target\\n\\nα,β\\n' | mazesolve -s α -g β", 0, "α\nβ\n", "");
    expect("printf ',source,target\\n0,a,b\\n' | mazesolve -s b -g a", 0, "b\na\n", "");
    expect("for t in 'From to the exit' 'Source Destination'; do printf \"$t\\n#####\\n#S.E#\\n#####\\n\" | "
           "mazesolve -f cost; done",
           0, "2\n2\n", "");
}

TEST(every_sample_reads_cleanly) {
    expect("cp -RL mazes plain; rm mazes plain/*.puzzle; mv plain mazes; mazesolve mazes | grep -v -e solved",
           0, "mazes/no-path.txt\tno_path\t-\t-\n", "1 file was passed over");
}

RUN_TESTS(S(an_unsolvable_jpeg_in_a_directory_fails), S(a_repeat_that_might_add_to_the_first_is_refused),
          S(json_carries_the_warnings), S(a_level_that_fails_its_check_is_not_solved),
          S(quiet_names_each_of_several_files_that_failed), S(every_picture_in_a_directory_counts),
          S(the_image_of_a_map_is_not_solved_again), S(no_field_begins_with_a_stray_quote), S(each_format),
          S(no_path_is_status_one), S(bad_input_is_status_two), S(bad_usage_gets_a_suggestion),
          S(names_ignore_case_and_have_aliases), S(short_help_is_one_screen),
          S(with_filename_labels_a_single_file), S(the_last_of_a_repeated_option_counts),
          S(short_cuts_change_the_work_and_not_the_cost), S(options_that_cannot_go_together),
          S(a_number_is_refused_for_its_true_reason), S(a_query_gets_the_remarks_that_a_file_does),
          S(an_animation_needs_colour), S(explaining_and_colour), S(a_batch_goes_on_past_a_bad_file),
          S(jobs_never_change_the_order), S(odd_entries_neither_hang_nor_stop_a_batch),
          S(file_names_stay_text), S(file_names_are_no_formulas),
          S(a_header_shows_a_list_of_edges_and_a_title_does_not), S(every_sample_reads_cleanly))
