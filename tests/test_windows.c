/* What only the Windows programs do. These run under Wine, whose drive Z: is the whole file system. */
#include "support/shell.h"

static void need_wine(void) {
    if (!is_under_wine())
        skip();
}

TEST(an_image_is_found_beside_its_map) {
    need_wine();
    expect("echo decoy >map.pgm; want=$(mazesolve -s 3,3 -g 9,9 -f cost mazes/robot/map.yaml) && "
           "for map in 'mazes\\robot\\map.yaml' 'Z:mazes\\robot/map.yaml' "
           "\"Z:$PWD\\\\mazes\\\\robot\\\\map.yaml\"; do "
           "test \"$(mazesolve -s 3,3 -g 9,9 -f cost \"$map\")\" = \"$want\" || exit; done",
           0, "", "");
    expect("mkdir d; sed \"s|map.pgm|Z:$PWD/mazes/robot/map.pgm|\" mazes/robot/map.yaml >d/map.yaml; "
           "mazesolve -q -s 3,3 -g 9,9 'd\\map.yaml'",
           0, "", "");
}

TEST(outputs_take_backslashes_and_drives) {
    need_wine();
    expect("mazesolve --out-dir='out\\deep' 'mazes\\classic.txt' 'Z:mazes\\loops.txt' && ls out/deep", 0,
           "classic.txt\nloops.txt\n", "");
    expect("cp mazes/classic.txt a.txt; mazesolve --out-dir=\"Z:$PWD\\\\o\\\\\" Z:a.txt && ls o", 0,
           "a.txt\n", "");
    expect("mkdir -p in/sub; cp a.txt in/sub; mazesolve --out-dir=p 'in\\' && ls p/sub", 0, "a.txt\n", "");
    expect("for i in 1 2; do mazesolve a.txt -f cost -o 'o\\a.b\\..\\cost'; done; cat o/cost; ls -A o", 0,
           "110\na.txt\ncost\n", "");
    expect("mazesolve a.txt -o '.\\A.TXT'", 2, "", "error");
    expect("cp \"$UNDER_WINE\"/mazesolve.exe . && wine cmd /c 'mazesolve -o a.txt <a.txt'", 2, "",
           "this is an input");
    expect("mazesolve -H -f cost 'in\\sub\\a.txt'", 0, "in/sub/a.txt\t110\n", "");
    expect("mazesolve a.txt -o NUL", 0, "", "");
}

TEST(names_and_symbols_are_utf8) {
    need_wine();
    expect("mkdir 迷路; echo 'S░█░E' >迷路/é🙂.txt; mazesolve --open=█░ 迷路 && mazesolve "
           "--open=█░ "
           "迷路/é🙂.txt -o 迷路/答.json && ls 迷路",
           0, "迷路/é🙂.txt\tsolved\t4\t4\né🙂.txt\n答.json\n", "");
}

TEST(a_link_to_a_directory_is_not_followed) {
    need_wine();
    expect("mkdir d; cp mazes/classic.txt d; ln -s . d/loop; mazesolve d", 0,
           "d/classic.txt\tsolved\t110\t110\n", "");
}

RUN_TESTS(S(an_image_is_found_beside_its_map), S(outputs_take_backslashes_and_drives),
          S(names_and_symbols_are_utf8), S(a_link_to_a_directory_is_not_followed))
