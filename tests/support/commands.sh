# Functions that every command in the tests may call. The status 77 asks for the test to be skipped.

# Skips the test unless that command succeeds.
need() {
    "$@" >/dev/null 2>&1 || exit 77
}

# UNDER_WINE names the directory of the Windows programs, if those are being tested.
is_under_wine() {
    [ -n "${UNDER_WINE-}" ]
}

# Skips a test that needs what Windows lacks, such as FIFOs, signals or any byte in a name.
need_posix() {
    ! is_under_wine || exit 77
}

# Skips the test unless ImageMagick's and libjpeg's programs are there.
need_picture_tools() {
    need command -v convert
    need command -v cjpeg
}

# Writes a maze that has a path, one that has none, and one that cannot be read.
put_mazes() {
    printf '#####\n#S..#\n###E#\n#####\n' >a.txt
    printf 'S.#.E\n' >shut.txt
    printf '#####\n#S?E#\n#...#\n#####\n' >bad.txt
}

# Runs mazesolve, and then again with the options that its refusal ends in.
advised() {
    mazesolve "$@" $(mazesolve "$@" 2>&1 | sed -n 's/.*error: .* give --/--/p; s/.*may be --/--/p')
}

# The rest are for tests in C, which make the files or the arguments.

# Copies a.pgm to a.ppm, with a red dot at a fixed place and a green one in the column that is given.
put_dots() {
    convert a.pgm -fill red -draw 'circle 10,30 15,30' -fill green -draw "circle $1,120 $1,126" a.ppm
}

# Checks that a.jpg, early.png and late.png are read the way up that ImageMagick shows a.jpg, and that the ROS
# map a.yaml still gives the tiles in `map`. Decoders of JPEG differ a little, so a few cells may too.
check_orientation() {
    convert a.jpg -auto-orient shown.ppm
    for format in reading tiles; do
        mazesolve --threshold=0.5 -f $format shown.ppm >shown
        mazesolve --threshold=0.5 -f $format early.png | cmp shown -
        mazesolve --threshold=0.5 -f $format late.png | cmp shown -
    done
    mazesolve --threshold=0.5 -f tiles a.jpg >decoded
    test "$(wc -lc <decoded)" = "$(wc -lc <shown)" &&
        test "$(cmp -l shown decoded | wc -l)" -lt 100 &&
        mazesolve -f tiles a.yaml | cmp map -
}

# Prints how many shortest paths a fork has, and then how many of its two branches --all-paths shows under
# various rules. The arguments are the costs of the upper branch, of the cell before the fork, and of the lower.
count_ties() {
    printf '#,#,1,%s,1\nS,%s,1,#,#,E\n#,#,1,%s,1\n' "$@" >a.csv
    mazesolve --analyze a.csv | grep shortest
    for rule in '' --via=1,1 --turn-cost=0.1; do
        mazesolve --all-paths $rule -f json a.csv | sed 's/optimal.*//' | grep -o '\[3,[02]]' | wc -l
    done
}
