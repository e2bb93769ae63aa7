# Functions for every script in tests/commands/. The status 77 tells the runner to skip the test.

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
