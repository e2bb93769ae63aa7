# Rough places, the labels of the reading format, and the ends of what mazesolve draws.

# Prints the start and the goal.
ends() {
    mazesolve -f json "$@" | sed 's/.*"start":\[\([^]]*\)\],"goal":\[\([^]]*\)\].*/\1 \2/'
}

# Writes a maze with gaps at 1,0 11,0 0,3 and 7,6.
put_gaps() {
    printf '%s\n' '# ######### #' '#           #' '# ######### #' '            #' '# ######### #' \
        '#           #' '####### #####' >gaps.txt
}

# Turns a maze in text into a picture with a pixel for each cell.
as_pbm() {
    awk '{ rows[NR] = $0 } END { print "P1", length($0), NR; for (y = 1; y <= NR; y++) print rows[y] }' |
        sed '2,$s/[ .SE]/0/g; s/#/1/g'
}

# Prints the colour of a pixel of a picture.
color_at() {
    convert "$1" -crop 1x1+$2+$3 -depth 8 rgb:- | od -An -tx1 | tr -d ' '
}

# TEST a_place_goes_to_the_nearest_opening
put_gaps
ends -s top-left -g bottom gaps.txt
ends -s 'Upper Right' -g LEFT gaps.txt
ends -s topright -g '10%, 50%' gaps.txt
#> 1,0 7,6
#> 11,0 0,3
#> 11,0 0,3

mazesolve -q --explain -s top-left -g lower-right gaps.txt 2>&1 | grep -o 'place: .*'
#> place: top-left goes to 1,0, the nearest likely end (an opening in the border)
#> place: lower-right goes to 11,5, the nearest floor, as no unused opening is near

# TEST two_ends_never_take_one_opening
put_gaps
ends -s top -g top-left gaps.txt
ends -s top -g top gaps.txt
ends -s 1,0 -g top gaps.txt
ends -s bottom mazes/openings.txt
#> 11,0 1,0
#> 1,0 11,0
#> 1,0 11,0
#> 21,12 3,0

# TEST vias_and_other_starts_take_places
put_gaps
mazesolve -f cost -s top-left -g left --via=top-right gaps.txt
ends -s top-right --also-start=top-left -g left gaps.txt
ends --also-start=top-left -g left gaps.txt
#> 26
#> 1,0 0,3
#> 1,0 0,3

# TEST a_place_is_in_the_maze_and_not_in_its_margin
printf '%s\n' ........... ..#######.. ..#.....#.. ..#.###.#.. ..#.....#.. ..#######.. ........... |
    as_pbm >a.pbm
ends -s top-left -g 100%,100% a.pbm
#> 3,2 7,4

# TEST a_symbol_or_a_node_of_that_name_wins
printf '1,1,1\n1,1,top\n1,1,1\n' | ends --input=table -s bottom-left -g top
echo 'top left 5' | mazesolve --input=edges -f cost -s top -g left
#> 0,2 2,1
#> 5

# TEST what_is_no_place_is_refused
for end in top- left-top topmost 101%,5% 5%,5 5%,5%,5%; do
    mazesolve -s $end mazes/picture.png 2>&1
done | grep -c 'neither a point.*such as top-left'
#> 6

printf 'S.\n..\n\n..\n.E\n' | mazesolve --input=floors -s top
#! the place top does not say which floor
#? 2

echo P1 2 2 11 11 | mazesolve -s top -g left
#! there is no floor for the place top
#? 2

echo P1 3 3 000 010 000 | mazesolve
#! a rough place, such as top-left, bottom or 20%,90%, will do
#? 2

# TEST pictures_take_places
put_gaps
as_pbm <gaps.txt | ends -s top-right -g bottom
ends -s bottom-right -g top mazes/picture.png
ends -s 45%,55% -g top mazes/circle.png
#> 11,0 7,6
#> 368,260 28,16
#> 279,279 279,13

# The corner of a round maze's box is in the margin.
ends -s top -g bottom-left mazes/circle.png | tr , ' ' |
    awk '{ r = sqrt(($3 - 279) ^ 2 + ($4 - 279) ^ 2); print ($3 < 120 && $4 > 440 && r > 240 && r < 265) }'
#> 1

# TEST a_place_may_go_with_the_centre_on_open_ground
echo P1 5 5 00000 01000 00000 00000 00000 | mazesolve -q --explain -s bottom-left -g centre 2>&1 | grep -o 'start: .*'
#> start: 0,4 (as --start says)

# TEST a_mark_is_preferred_to_the_floor
need_picture_tools
convert mazes/picture.png +antialias -fill red -draw 'circle 188,148 192,148' a.png
ends -s top-left -g 55%,45% a.png
#> 28,16 188,148

# TEST the_reading_labels_each_candidate
need_picture_tools
put_gaps
as_pbm <gaps.txt | mazesolve -f reading -o a.png
identify -format '%wx%h\n' a.png
convert a.png -fill black +opaque '#003caa' -fill white -opaque '#003caa' \
    -define connected-components:verbose=true -define connected-components:area-threshold=200 \
    -connected-components 4 null: | grep -c '(255'
#> 312x168
#> 4

# The first label, with each dot of its font as one character.
convert a.png -crop 34x14+61+5 +repage -sample 50% -threshold 90% -compress none pbm:- | sed 1,2d | tr -d ' ' | tr 01 '#.'
#> ..#..........###.
#> .##.........#...#
#> ..#.........#..##
#> ..#.........#.#.#
#> ..#....##...##..#
#> ..#.....#...#...#
#> .###...#.....###.

# A picture with no room for a label has none.
echo P1 9 3 111111111 000000000 111111111 | mazesolve -f reading --scale=1 | convert - -format '%wx%h\n' info:
#> 9x3

# TEST a_drawn_grid_reads_back_with_its_ends
mazesolve mazes/loops.txt -o a.png
ends a.png
ends -g 56,24 a.png
ends -s 56,24 a.png
#> 23,23 759,279
#> 23,23 56,24
#> 56,24 759,279

for look in '' --moves=8 --explored --heatmap; do
    mazesolve --scale=1 $look mazes/rooms.txt -o a.png
    ends a.png
done | uniq
mazesolve --scale=3 mazes/loops.txt -o a.png
ends a.png
#> 1,1 24,9
#> 4,4 142,52

printf '#######\n#E.#.S#\n#######\n' | mazesolve --scale=5 -o a.png 2>log
mazesolve -q --explain a.png 2>&1 | grep -o -e 'start: .*' -e 'goal: .*'
#> start: 27,7 (marked)
#> goal: 7,7 (marked)

# Dots cover many cells of a large maze.
mazegen --seed=1 401x401 | mazesolve --scale=1 -s 345,37 -g 399,399 -o a.png
ends a.png
#> 345,37 399,399

# TEST ends_that_are_not_certain_are_not_read_back
mazesolve -g 3,1 -g 47,17 mazes/loops.txt -o goals.png
mazesolve --also-start=47,1 mazes/loops.txt -o starts.png
mazesolve --via=47,1 mazes/loops.txt -o via.png
mazesolve -f cost goals.png starts.png via.png 2>&1 | grep -c 'no start or goal'
#> 3

# TEST a_dense_maze_has_a_halo_and_reads_back
need_picture_tools
mazegen --algo=kruskal --seed=1 601x601 | as_pbm >a.pbm
convert a.pbm +level-colors '#202020',white b.png
for file in a.pbm b.png; do
    mazesolve -s 301,301 -g 599,599 $file -o out.png
    convert out.png -grayscale Rec601Luma -threshold 50% pbm:- | compare -metric AE - a.pbm null: 2>&1
    # The halo covers several pixels for each one of the path.
    tinted=$(convert out.png -fx 'b - r > 0.2' -format '%[fx:round(mean * w * h)]' info:)
    echo '' $((tinted > 3 * $(mazesolve -f cost -s 301,301 -g 599,599 a.pbm))) \
        $(color_at out.png 303 303) $(color_at out.png 597 597)
done
#> 0 1 14c83e ff5034
#> 0 1 14c83e ff5034

mazesolve -s 301,301 -g 599,599 a.pbm -o out.png
ends out.png
#> 301,301 599,599

# TEST a_solved_picture_reads_back_though_its_dots_touch_the_line
mazesolve -s 45%,55% -g 20%,20% mazes/picture.png -o out.png
ends -s 45%,55% -g 20%,20% mazes/picture.png
ends out.png
#> 172,151 28,16
#> 171,150 28,16
