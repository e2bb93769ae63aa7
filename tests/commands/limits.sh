# The limits on the size of a maze.

# Each prints a picture 4096 pixels wide that has one black pixel and leaves the rest out. The argument is the
# height, as two octal escapes with the low byte first.
sparse_gif() {
    printf 'GIF89a\0\20'"$1"'\200\0\0\0\0\0\377\377\377,\0\0\0\0\1\0\1\0\0\2\2D\1\0;'
}

# Prints a GIF of 8192x8192 pixels and about 30 KB, which has one pixel of the colour that is given.
padded_gif() {
    printf 'GIF89a\0\40\0\40\200\0\0'"$1"'\377\377\377,\0\0\0\0\1\0\1\0\0\2\2D\1\0;'
    head -c 30000 /dev/zero
}

sparse_bmp() {
    printf 'BM\0\0\0\0\0\0\0\0>\0\0\0(\0\0\0\0\20\0\0'"$1"'\0\0\1\0\10\0\1'
    head -c 23 /dev/zero
    printf '\377\377\377\0\0\0\0\0\1\1\0\1'
}

# Prints the first argument, the second 10000 times and the third as one row, and then so many short rows.
ragged() {
    awk -v a="$1" -v b="$2" -v c="$3" -v rows="$4" -v short="$5" 'BEGIN {
        printf "%s", a
        for (i = 0; i < 10000; i++) printf "%s", b
        print c
        for (i = 0; i < rows; i++) print short
    }'
}

# TEST every_dialect_keeps_to_max_cells
for m in classic.txt lines.txt picture.png hex.txt sheet.csv; do
    n=$(($(mazesolve -f json mazes/$m | sed 's/.*width":\([0-9]*\),"height":\([0-9]*\).*/\1*\2/')))
    mazesolve -q --max-cells=$n mazes/$m &&
        ! mazesolve --max-cells=$((n - 1)) mazes/$m 2>&1 | grep -v 'more than .* cells' || exit 9
done
#? 0

# TEST pixels_that_a_file_leaves_out
# These files, of 35 and 66 bytes, may have a row of 4096 pixels for each byte, and 4096 rows more.
sparse_gif '\43\20' | mazesolve -q -s 9,9 -g 9,9
#? 0
sparse_gif '\44\20' | mazesolve
#! too short for its stated size of 4096x4132
#? 2
sparse_bmp '\102\20' | mazesolve -q -s 9,9 -g 9,9
#? 0
sparse_bmp '\103\20' | mazesolve
#! too short for its stated size of 4096x4163
#? 2

# TEST flood_fill_plans_only_so_much_in_a_large_maze
mazegen --algo=division --seed=1 1001x1001 | mazesolve -a flood-fill
#! flood-fill's plans are over the limit
#? 2
mazegen --algo=backtracker --seed=1 1001x1001 | mazesolve -a flood-fill -q
#? 0

# TEST cells_that_short_rows_leave_out
ragged 'S E' ' ' '#' 6906 '# #' | mazesolve -f cost
#> 2
ragged 'S E' ' ' '#' 6907 '# #' | mazesolve -f cost
#! the longest row has 10004 cells and the average row 4
#? 2
ragged + -+ '' 9000 '| |' | mazesolve --input=lines
#! filling out the short ones is over the limit
#? 2
ragged S,E , '#' 9000 '#,,#' | mazesolve
#! filling out the short ones is over the limit
#? 2

# TEST a_small_file_may_not_hold_a_vast_picture_with_shades
padded_gif '\100\100\100' | mazesolve -q -s 9,9 -g 9,9
#! 8192x8192 pixels with shades are over the limit
#? 2
padded_gif '\0\0\0' | mazesolve -q -s 9,9 -g 9,9
#? 0
