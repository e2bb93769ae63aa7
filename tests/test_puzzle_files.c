/* Puzzles as a user meets them: how their symbols are read, what is written, and what is refused. */
#include "support/shell.h"

TEST(letters_are_keys_doors_and_marks) {
    expect("echo 'a.S.A.E' | mazesolve --keys -f moves", 0, "WWEEEEEE\n", "");
    expect("echo 'b.@.a.B.c' | mazesolve --keys -f cost", 0, "10\n", "");
    expect("echo 's.@S.eE.a' | mazesolve --keys -f cost", 0, "10\n", "");
    expect("printf 'XXXXXXX\\nXS.A.EX\\nXaXXXXX\\nXXXXXXX\\n' | mazesolve --keys -f cost", 0, "6\n", "");
    expect("printf 'Level one\\n#######\\n#a@A.b#\\n#######\\n' | mazesolve --keys -f cost", 0, "5\n", "");
    expect("echo 'S.a.H' | mazesolve --keys -f cost", 0, "2\n", "the door 'H' has no key");
    expect("echo 'S.a.G' | mazesolve --keys --goal=G -f cost", 0, "4\n", "");
    expect("echo 'S.A.E' | mazesolve -q --keys", 1, "", "");
    expect("echo 'a.A.E' | mazesolve --keys -s 2,0", 2, "", "the start 2,0 is in a door");
}

TEST(named_symbols_are_floor) {
    expect("echo '1.0..2' | mazesolve --start=0 --collect=12 -f cost", 0, "7\n", "");
    expect("echo '1.0..2' | mazesolve --start=0 --goal=0 --collect=12 -f cost", 0, "10\n", "");
    expect("echo 'g.S..b' | mazesolve --collect=bg -f cost", 0, "7\n", "");
    expect("echo 'A.S.E.G' | mazesolve --via=G --via=A --via=S -f cost", 0, "14\n", "");
    expect("echo 'S...E.k..k' | mazesolve --also-start=k -f path", 0, "6,0\n5,0\n4,0\n", "");
    expect("echo 'S...E.S' | mazesolve --also-start=S -f cost", 0, "2\n", "");
    expect("echo 'S→.←E' | mazesolve --one-way -f cost", 1, "none\n", "");
    expect("printf 'S,2,$\\n1,#,1\\n' | mazesolve --collect='$' --cost='$=4' -f cost", 0, "6\n", "");
    expect("printf 'S#\\n.%%\\n\\n%%#\\n#E\\n' | mazesolve --input=floors --portals=% --goal=0,0,1 -f moves",
           0, "U\n", "");
}

TEST(titles_are_no_keys_and_rows_are_no_titles) {
    expect("printf 'Dungeon\\n#######\\n#S.a.A#\\n#####.#\\n#E....#\\n#######\\nby Anna\\n' | mazesolve "
           "--keys -f cost",
           0, "10\n", "");
    expect("printf 'abcABC..\\n.#####@d\\n' | mazesolve --keys -q", 1, "", "");
    expect("printf 'b cd\\n ## #\\n @ aA\\n' | mazesolve --keys -f cost", 2, "",
           "1:1: error: this line could be a title");
    expect("printf 'S1#1E\\n11#11\\nabcAB\\n' | mazesolve --keys -f cost", 0, "8\n", "");
}

TEST(puzzle_symbols_keep_their_meaning_in_any_spelling) {
    expect("printf '##############\\n##S %% ##%% E ##\\n##  ######  ##\\n##          ##\\n##############\\n' "
           "| mazesolve --portals=% -f moves",
           0, "EPE\n", "");
    expect("echo 'a.S.A.E' | mazesolve --keys --cost=a=5 --cost=A=3 -f cost", 0, "14\n", "");
    expect("printf '#####\\n#..E#\\n#####\\n' | mazesolve --also-start=1,1 -f cost", 0, "2\n", "");
    expect("printf '#####\\n...k.\\n#####\\n' | mazesolve --also-start=k -f cost", 0, "1\n", "");
    expect("mazesolve --also-start=centre -g centre -f cost mazes/circle.png", 0, "0\n", "");
    expect("mazesolve --via=red mazes/circle.png", 2, "", "--via=red, but no red mark");
}

TEST(faulty_puzzles_are_refused) {
    expect("echo 'S%.E' | mazesolve --portals=%", 2, "", "1:2: error: the portal '%' is on 1 cell");
    expect("echo 'Skk.E' | mazesolve --via=k", 2, "", "1:3: error: --via=k needs one cell");
    expect("echo 'S..E' | mazesolve --via=k", 2, "", "--via=k is neither a point");
    expect("echo 'S.#E' | mazesolve --via=2,0", 2, "", "the via 2,0 is in a wall");
    expect("echo 'S.#E' | mazesolve --collect=# --walls=#", 2, "", "both --collect and --walls");
    expect("echo 'S$$$$$$$$$$$$$$$$$$$$$' | mazesolve --collect='$'", 2, "", "21 cells to collect");
    expect("echo 'S..E' | mazesolve --collect='$' -f cost", 0, "3\n",
           "--collect names '$', which no cell holds");
    expect("mazesolve --wrap=x mazes/lines.txt", 2, "", "--wrap needs a grid whose walls are cells");
    expect("mazesolve --keys mazes/picture.png", 2, "", "--keys makes no sense");
    expect("mazesolve --keys --analyze mazes/keys.puzzle", 2, "", "--analyze cannot go with --keys");
    expect("mazesolve --keys -f distances mazes/keys.puzzle", 2, "", "cannot go with --keys");
    expect("mazesolve --keys -f edges mazes/keys.puzzle", 2, "", "cannot go with --keys");
    expect("mazesolve --via=3,3 --smooth mazes/classic.txt", 2, "", "--smooth cannot go with --via");
    expect("mazesolve --max-cost=3 --nearest mazes/classic.txt", 2, "",
           "--nearest cannot go with --max-cost");
    expect("mazesolve --wrap=x -a tremaux mazes/classic.txt", 2, "", "tremaux cannot follow");
}

TEST(an_unknown_symbol_suggests_its_rule) {
    expect("mazesolve mazes/keys.puzzle", 2, "", "add --keys");
    expect("mazesolve mazes/portals.puzzle", 2, "", "--portals");
    expect("mazesolve --portals='%&' mazes/portals.puzzle", 2, "", "add --one-way");
    expect("mazesolve mazes/coins.puzzle", 2, "", "--collect");
}

TEST(drawings_and_tiles_read_back) {
    put_file("check",
             "while read -r name options; do\n"
             "  want=$(mazesolve $options -f cost mazes/$name) || exit\n"
             "  for how in '-f maze' '-f tiles' --explored --all-paths; do\n"
             "    got=$(mazesolve $options $how mazes/$name 2>/dev/null | mazesolve $options -f cost)\n"
             "    [ \"$got\" = \"$want\" ] || echo $name $how\n"
             "  done\n"
             "done <<'END'\n"
             "keys.puzzle --keys\n"
             "portals.puzzle --portals=%& --one-way\n"
             "coins.puzzle --collect=$ --wrap=xy\n"
             "classic.txt --via=17,1 --also-start=3,3\n"
             "terrain.txt --via=9,3\n"
             "END\n");
    expect("sh check", 0, "", "");
    expect("mazesolve --via=0,2 mazes/lines.txt | mazesolve -f tiles >a; mazesolve -f tiles mazes/lines.txt "
           "| cmp - a",
           0, "", "");
    expect(
        "mazesolve --portals='%&' --one-way -f edges mazes/portals.puzzle | mazesolve --input=edges -f cost",
        0, "56\n", "");
}

TEST(json_has_the_stops_and_the_cheapest_cells) {
    expect(
        "echo 'a.@..\"' | mazesolve --keys --collect='\"' --via=1,0 -f json | grep -o '\"goal.*\"optimal'", 0,
        "\"goal\":[5,0],\"steps\":7,\"cost\":7,\"stops\":[{\"at\":[1,0],\"step\":1},{\"at\":[0,0],\"step\":2,"
        "\"symbol\":\"a\"},{\"at\":[5,0],\"step\":7,\"symbol\":\"\\\"\"}],\"optimal\n",
        "");
    expect("echo 'S#$' | mazesolve --collect='$' -f json | grep -o '\"goal\":null'", 0, "\"goal\":null\n",
           "");
    expect("printf 'S.\\n.E\\n..\\n' | mazesolve --all-paths -f json | grep -o 'cheapest_cells.*,\"opt'", 0,
           "cheapest_cells\":[[0,0],[1,0],[0,1],[1,1]],\"opt\n", "");
}

TEST(pictures_have_a_badge_for_each_part) {
    expect("mazesolve --keys -f svg mazes/keys.puzzle | grep -o '>[a-cA-C1-3]</text' | LC_ALL=C sort | cut "
           "-c2 | tr -d '\\n'",
           0, "123ABCabc", "");
    expect("mazesolve --portals='%&' --one-way -f svg mazes/portals.puzzle | grep -c 'polygon\\|r=\"24\"'", 0,
           "8\n", "");
}

TEST(distances_follow_the_rules) {
    expect("echo 'S...>..' | mazesolve --one-way --wrap=x -f distances", 0, "0,1,2,3,3,2,1\n", "");
    expect("echo 'S....k.' | mazesolve --also-start=k --max-cost=1 -f distances", 0, "0,1,,,1,0,1\n", "");
    expect("echo 'K<S.E' | mazesolve --one-way --require=K -q && echo 'K>S.E' | mazesolve --one-way "
           "--require=K -q",
           1, "", "'K' at 0,0 cannot be reached");
}

TEST(a_limit_on_cost_limits_the_work) {
    expect("for n in 201 1001; do mazegen -a random --density=0 ${n}x$n | mazesolve --max-cost=9 --stats -f "
           "summary | cut -f2,5; done",
           0, "no_path\t55\nno_path\t55\n", "");
    expect("printf 'S9E\\n111\\n' | mazesolve -a bfs --max-cost=5 -f summary", 1, "-\tgave_up\t-\t-\n", "");
    expect("printf 'S9E\\n111\\n' | mazesolve --max-cost=4 -f cost", 0, "4\n", "");
}

TEST(every_teaching_solver_gives_the_one_path_of_a_perfect_maze) {
    expect(
        "for g in backtracker kruskal prim division; do mazegen -a $g 41x31 >m; mazesolve -f path m >want; "
        "for a in left-hand right-hand tremaux flood-fill dead-end; do mazesolve -a $a -f path m | cmp - "
        "want; done; done",
        0, "", "");
}

TEST(walkers_count_their_steps_and_say_when_they_give_up) {
    put_file("fork", "#.#\n.S#\n#E#\n");
    expect("for a in left-hand right-hand tremaux flood-fill; do mazesolve -a $a --stats -f summary fork | "
           "cut -f3,5; done",
           0, "1\t1\n1\t5\n1\t3\n1\t1\n", "");
    expect("echo 'S.#E' | mazesolve -a left-hand", 1, "S.#E\n", "gave up");
    expect("echo 'S.#E' | mazesolve -a right-hand -f cost", 1, "gave_up\n", "");
    expect("echo 'S.#E' | mazesolve -a left-hand --nearest -f cost; echo '@Aa' | mazesolve -a left-hand "
           "--keys -f cost",
           1, "gave_up\ngave_up\n", "");
    expect("echo 'S.#E' | mazesolve -a tremaux -f cost", 1, "none\n", "");
    expect("mazesolve --compare fork | grep -c -e hand -e dead; mazesolve --compare -a dead-end fork | grep "
           "-c dead",
           0, "0\n1\n", "");
    expect("mazesolve -a tremaux --keys -f cost mazes/keys.puzzle >/dev/null", 0, "", "");
}

RUN_TESTS(S(letters_are_keys_doors_and_marks), S(named_symbols_are_floor),
          S(titles_are_no_keys_and_rows_are_no_titles), S(puzzle_symbols_keep_their_meaning_in_any_spelling),
          S(faulty_puzzles_are_refused), S(an_unknown_symbol_suggests_its_rule),
          S(drawings_and_tiles_read_back), S(json_has_the_stops_and_the_cheapest_cells),
          S(pictures_have_a_badge_for_each_part), S(distances_follow_the_rules),
          S(a_limit_on_cost_limits_the_work), S(every_teaching_solver_gives_the_one_path_of_a_perfect_maze),
          S(walkers_count_their_steps_and_say_when_they_give_up))
