/* The files that the command line writes, and those that it must leave alone. */
#include "support/shell.h"

#include <unistd.h>

static void put_mazes(void) {
    put_file("a.txt", "#####\n#S..#\n###E#\n#####\n");
    put_file("shut.txt", "S.#.E\n");
    put_file("bad.txt", "#####\n#S?E#\n#...#\n#####\n");
}

/* Puts map.yaml and broken.yaml, which both name the image a.png. */
static void put_robot_maps(void) {
    put_mazes();
    expect("mazesolve --scale=1 a.txt -o a.png && sed 's/map.pgm/a.png/' mazes/robot/map.yaml >map.yaml &&\n"
           "sed 's/^resolution.*/resolution: none/' map.yaml >broken.yaml",
           0, "", "");
}

/* Checks that the command is refused, and that it leaves the file as it was. */
static void expect_kept(const char *file, const char *command) {
    struct text line = {0};
    text_add(&line, "cp %s .before; { %s; } >/dev/null; status=$?; cmp .before %s && exit $status", file,
             command, file);
    expect(line.bytes, 2, "", "this is an input, and will not be overwritten");
    free(line.bytes);
}

TEST(files_are_written_whole_or_not_at_all) {
    put_mazes();
    expect("mazesolve a.txt -o out.json && cut -c1-15 out.json", 0, "{\"file\":\"a.txt\"\n", "");
    expect("mazesolve a.txt -o ./a.txt", 2, "", "will not be overwritten");
    expect("mazesolve a.txt --out-dir=.", 2, "", "will not be overwritten");
    expect("echo kept >old.txt; mazesolve bad.txt -o old.txt; cat old.txt; ls -A | grep tmp", 1, "kept\n",
           "unknown symbol");
    expect("mkdir x y; cp a.txt x; cp shut.txt y/a.txt; mazesolve -f cost --out-dir=o x/a.txt y/a.txt; "
           "cat o/a.txt o/a-2.txt",
           0, "3\nnone\n", "");
}

TEST(a_run_without_a_result_replaces_no_file) {
    put_mazes();
    expect("mkdir empty; echo kept >old; echo 9,9 9,9 >q; : >none\n"
           "for run in empty 'bad.txt gone' '-j2 -f json bad.txt gone' '--queries=q a.txt' '--queries=none "
           "a.txt'; do\n"
           "mazesolve $run -o old; echo $?; done | xargs; cat old",
           0, "2 2 2 2 2\nkept\n", "left as it was");
    expect("mkdir o; echo kept >o/bad.txt; mazesolve bad.txt a.txt --out-dir=o; cat o/bad.txt", 0, "kept\n",
           "error");
    expect("mazesolve bad.txt gone -o new; mazesolve -j2 bad.txt shut.txt -o old; cut -f2 new old | xargs", 0,
           "error error error no_path\n", "error");
}

TEST(no_file_stands_in_for_a_closed_stream) {
    need_posix();
    put_mazes();
    expect("mazesolve shut.txt -o out 2>&-; cat out", 0, "S.#.E\n", "");
    expect("mazesolve shut.txt -o out <&- >&- 2>&-; cat out", 0, "S.#.E\n", "");
    expect("mazesolve --explain --stats shut.txt --out-dir=o 2>&-; cat o/shut.txt", 0, "S.#.E\n", "");
    expect("mazesolve a.txt >&-", 2, "", "standard output: error: cannot write");
    expect("mazesolve -o out <&-", 2, "", "cannot read");
}

TEST(a_map_from_a_pipe_keeps_its_image) {
    need_posix();
    put_robot_maps();
    expect("sed \"s|a.png|$PWD/a.png|\" map.yaml >far.yaml; mkfifo fifo", 0, "", "");
    expect_kept("a.png", "cat far.yaml | mazesolve -f png --out-dir=. a.txt /dev/stdin");
    expect_kept("a.png",
                "(sleep 0.1; cat far.yaml) | mazesolve -j3 -f png --out-dir=. a.txt shut.txt /dev/stdin");
    expect_kept("a.png", "cat map.yaml >fifo & mazesolve -f png --out-dir=. a.txt fifo");
    expect_kept("a.png", "cat map.yaml | mazesolve -f png --out-dir=. a.txt -");
    expect("cp a.png before; for o in --out-dir=. '-f cost -o a.png'; do\n"
           "iconv -t UTF-16 far.yaml | mazesolve -f png $o a.txt /dev/stdin; done; cmp a.png before",
           0, "", "will not be overwritten");
    expect("mkdir o; echo old | tee o/a.txt >o/stdin.txt; echo SE | mazesolve -j2 -f cost --out-dir=o a.txt "
           "-; cat o/*",
           0, "3\n1\n", "");
}

TEST(a_replaced_file_keeps_its_owner) {
    need_posix();
    if (getuid() != 0)
        skip();
    put_mazes();
    expect("echo old >out; chown 12:34 out; chmod 640 out; mazesolve a.txt -o out; stat -c '%u %g %a' out", 0,
           "12 34 640\n", "");
}

TEST(an_open_descriptor_is_added_to) {
    need_posix();
    put_mazes();
    expect("echo log >log; for o in /dev/stdout /dev/fd/1; do mazesolve -f cost a.txt -o $o >>log; done; cat "
           "log",
           0, "log\n3\n3\n", "");
}

TEST(failed_writes) {
    put_mazes();
    expect("mazesolve a.txt >/dev/full", 2, "", "standard output: error: cannot write: No space left");
    expect("mazesolve --help >/dev/full", 2, "", "cannot write");
    expect("mazesolve a.txt -o nowhere/out.txt", 2, "", "nowhere/out.txt: error: cannot write");
    expect("yes . | head -100000 | mazesolve -f path | head -1", 0, "0,0\n", "");
    expect("yes . | head -100000 >long; trap '' PIPE; mazesolve -f path long | head -1", 0, "0,0\n", "");
}

TEST(no_link_gets_round_the_protection) {
    put_mazes();
    expect_kept("a.txt", "ln -s a.txt soft.txt; mazesolve a.txt -o soft.txt");
    expect_kept("a.txt", "ln a.txt hard.txt; mazesolve hard.txt -o a.txt");
    if (!is_under_wine()) /* which cannot tell what file a Unix shell has opened */
        expect_kept("a.txt", "mazesolve -o a.txt <a.txt");
    expect_kept("bad.txt", "mazesolve a.txt bad.txt -o bad.txt");
}

TEST(the_image_of_a_map_is_kept) {
    put_robot_maps();
    put_file("q", "1,1 2,1\n");
    expect_kept("a.png", "mazesolve map.yaml -o a.png");
    expect_kept("a.png", "mazesolve map.yaml --queries=q -f cost -o a.png");
    expect_kept("a.png", "mazesolve a.txt broken.yaml -f cost -o a.png");
    expect_kept("a.png", "mazesolve a.txt map.yaml --walls=# -f cost -o a.png");
    expect_kept("a.png", "mazesolve a.txt - -f cost -o a.png <map.yaml");
    if (!is_under_wine())
        expect_kept("a.png",
                    "sed \"s|a.png|$PWD/a.png|\" map.yaml | mazesolve a.txt /dev/stdin -f cost -o a.png");
}

TEST(one_job_never_replaces_the_image_of_another) {
    put_robot_maps();
    expect_kept("a.png", "mazesolve -f png --out-dir=. a.txt map.yaml");
    expect_kept("a.png", "mazesolve -f png --out-dir=. map.yaml a.txt");
    expect_kept("a.png", "mazesolve -f png --out-dir=. a.txt broken.yaml");
    expect_kept("a.png", "mazesolve -f png --out-dir=. -j3 a.txt shut.txt map.yaml");
    /* The other jobs go on, and a file that is only an old result is replaced. */
    expect("echo old >shut.png; mazesolve -q -f png --out-dir=. a.txt shut.txt map.yaml; head -c4 shut.png | "
           "tail -c3",
           0, "PNG", "will not be overwritten");
}

TEST(the_files_that_options_name_are_kept) {
    put_file("g", "a b 1\n");
    put_file("h", "a typo 1\n");
    put_file("g.txt", "a 0 0\nb 1 0\n");
    expect_kept("g.txt", "mazesolve --input=edges g h --coordinates=g.txt -g typo -o g.txt");
    expect_kept("g.txt", "mazesolve --input=edges g -s a -g b --coordinates=g.txt --out-dir=.");
    expect_kept("g.txt", "mazesolve --input=edges g -s a -g b --coordinates=g.txt --coordinates=h -o g.txt");
    expect_kept("h", "mazesolve --input=edges g --queries=h -o h");
    if (!is_under_wine())
        expect_kept("h", "mazesolve --input=edges g --queries=- -o h <h");
}

TEST(a_scenario_and_its_maps_are_kept) {
    put_robot_maps();
    put_file("s.scen", "0 a.txt 5 4 1 1 2 1 1\n0 gone 5 4 1 1 2 1 1\n0 old/shut.txt 5 1 0 0 1 0 1\n"
                       "0 map.yaml 5 4 1 1 2 1 1\n");
    expect_kept("s.scen", "mazesolve --scen=s.scen -f cost -o s.scen");
    expect_kept("a.txt", "mazesolve --scen=s.scen -o a.txt");
    expect_kept("shut.txt", "mazesolve --scen=s.scen -o shut.txt");
    expect_kept("shut.txt", "mazesolve --scen=s.scen a.txt -o shut.txt");
    expect_kept("a.png", "mazesolve --scen=s.scen -f cost -o a.png");
}

TEST(a_named_pipe_hangs_no_batch) {
    need_posix();
    put_robot_maps();
    expect("rm a.png; mkfifo a.png; timeout 60 mazesolve map.yaml a.txt", 2,
           "map.yaml\terror\t-\t-\na.txt\tsolved\t3\t3\n", "the image a.png: this is a pipe or a device");
    expect("echo a b >g; timeout 60 mazesolve --input=edges --coordinates=a.png g g", 2, "",
           "a regular file");
}

TEST(a_link_is_written_through_unless_it_dangles) {
    need_posix();
    put_mazes();
    expect("ln -s gone out.txt; mazesolve a.txt -o out.txt", 2, "",
           "out.txt: error: cannot write: this is a dangling");
    expect("mkdir o; ln -s gone o/a.txt; mazesolve a.txt --out-dir=o", 2, "", "dangling");
    expect("test -L out.txt && test -L o/a.txt && test ! -e gone", 0, "", "");
    expect(": >gone; mazesolve -f cost a.txt -o out.txt && test -L out.txt && cat gone", 0, "3\n", "");
}

TEST(a_read_only_file_is_treated_as_cp_treats_it) {
    need_posix();
    put_mazes();
    expect("echo kept | tee ours >theirs; chmod 444 ours theirs\n"
           "cp a.txt theirs 2>&-; mazesolve -f tiles a.txt -o ours 2>/dev/null; cmp ours theirs && ls -l "
           "ours | cut -c1-10",
           0, "-r--r--r--\n", "");
    /* Root may write to any file, so it runs the program without that right. */
    const bool is_root = getuid() == 0;
    if (is_root &&
        system("setpriv --bounding-set=-dac_override true 2>/dev/null") != 0) /* NOLINT(cert-env33-c) */
        skip();
    assert_int_equal(setenv("AS_USER", is_root ? "setpriv --bounding-set=-dac_override" : "", true), 0);
    expect("mkdir o; echo kept >o/a.txt; chmod 444 o/a.txt; $AS_USER mazesolve a.txt -o o/a.txt", 2, "",
           "cannot write: Permission denied");
    expect("$AS_USER mazesolve a.txt --out-dir=o; cat o/a.txt; ls -A o", 0, "kept\na.txt\n",
           "Permission denied");
}

/* The program waits on a FIFO with its temporary file open, until a burst of signals ends it. */
TEST(signals_leave_no_temporary_file) {
    need_posix();
    put_file("interrupt", "mazesolve never -o o/out.txt &\n"
                          "until [ -n \"$(ls -A o)\" ]; do sleep 0.01; done\n"
                          "kill -s $1 $! $! $! $! $! $! $! $! $! $! $! $!; wait $!\n"
                          "kill -l $?; ls -A o\n");
    expect("mkdir o; mkfifo never\n"
           "for i in 1 2 3 4 5; do for s in TERM HUP ALRM; do timeout 60 sh interrupt $s 2>/dev/null; done; "
           "done | sort -u",
           0, "ALRM\nHUP\nTERM\n", "");
}

TEST(a_signal_leaves_no_temporary_file_of_any_thread) {
    need_posix();
    put_mazes();
    put_file("interrupt", "mazesolve -j4 --out-dir=o $(yes a.txt | head -300) never &\n"
                          "until [ -e o/a-$1.txt ]; do :; done\n"
                          "kill $! $!; wait $!; ls -A o | grep -c tmp; rm -r o\n");
    expect("mkfifo never; for n in 2 5 10 20 30 40 50 60; do timeout 60 sh interrupt $n 2>/dev/null; done | "
           "uniq -c | xargs",
           0, "8 0\n", "");
}

TEST(an_image_is_kept_even_if_its_map_is_not_sound_text) {
    expect("cp mazes/robot/map.* .; (printf '# caf\\351\\n'; cat map.yaml) >latin.yaml; "
           "iconv -t UTF-16 map.yaml >wide.yaml; (cat map.yaml; echo image: other.pgm) >twice.yaml; "
           "for map in latin wide twice; do mazesolve $map.yaml mazes/loops.txt -f cost -o map.pgm; done; "
           "cmp map.pgm mazes/robot/map.pgm",
           0, "", "will not be overwritten");
}

TEST(a_lone_map_may_take_its_image_from_a_pipe) {
    need_posix();
    expect("sed 's|^image:.*|image: /dev/stdin|' mazes/robot/map.yaml >piped.yaml; "
           "cat mazes/robot/map.pgm | mazesolve piped.yaml -f cost --nearest -s 10,10 -g 12,12",
           0, "4\n", "");
}

/* Large drawings are copied from a table of runs, and long paths from one of numerals. */
TEST(a_large_answer_is_the_same_in_every_spelling) {
    expect("mazegen --seed=3 403x301 | tr ' ' . >m; mazesolve m >solved\n"
           "for spell in 's/#/█/g' 's/[#.*]/&&/g; s/[SE]/&./g'; do\n"
           "sed \"$spell\" m | mazesolve | tr -d '\\n' | tr '*' . >back; sed \"$spell\" m | tr -d '\\n' | "
           "cmp - back; done\n"
           "sed 's/#/█/g' m | mazesolve | sed 's/█/#/g' | cmp - solved\n"
           "mazesolve --color=always m | sed 's/\033[^m]*m//g' | cmp - solved\n"
           "mazesolve -f path m | tr ' ' '\\n' | sort >points\n"
           "awk '{ for (x = 0; x < length; x++) if (substr($0, x + 1, 1) ~ /[*SE]/) print x \",\" NR - 1 }' "
           "solved | sort | cmp - points\n"
           "test $(wc -l <points) -gt 1000",
           0, "", "");
}

RUN_TESTS(S(a_run_without_a_result_replaces_no_file), S(no_file_stands_in_for_a_closed_stream),
          S(a_map_from_a_pipe_keeps_its_image), S(a_replaced_file_keeps_its_owner),
          S(an_open_descriptor_is_added_to), S(a_large_answer_is_the_same_in_every_spelling),
          S(an_image_is_kept_even_if_its_map_is_not_sound_text), S(a_lone_map_may_take_its_image_from_a_pipe),
          S(files_are_written_whole_or_not_at_all), S(failed_writes), S(no_link_gets_round_the_protection),
          S(the_image_of_a_map_is_kept), S(one_job_never_replaces_the_image_of_another),
          S(the_files_that_options_name_are_kept), S(a_scenario_and_its_maps_are_kept),
          S(a_named_pipe_hangs_no_batch), S(a_link_is_written_through_unless_it_dangles),
          S(a_read_only_file_is_treated_as_cp_treats_it), S(signals_leave_no_temporary_file),
          S(a_signal_leaves_no_temporary_file_of_any_thread))
