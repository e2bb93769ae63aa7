# Reading PNG and Netpbm pictures.

# TEST doubt_about_a_pictures_ends_is_said
echo P1 3 3 000 010 000 | mazesolve -f cost
#! give --start=X,Y and --goal=X,Y
#? 2

echo P1 3 3 000 010 000 | mazesolve -f cost --start=0,0 --goal=2,2
#> 4

echo P1 7 4 1011101 1000001 1000001 1110111 | mazesolve -f cost
#! 3 openings, at 1,0 5,0 3,3; 
#? 2

# TEST a_slanted_gap_is_one_opening
# The outer wall is a diamond, with a gap of five pixels in each of two slanting sides.
awk 'BEGIN { print "P1 61 61"; for (y = -30; y <= 30; y++) for (x = -30; x <= 30; x++) { r = (x < 0 ? -x : x) + (y < 0 ? -y : y); print (r >= 26 && r <= 27 && (x - y) ^ 2 > 20) } }' |
    mazesolve -f json | grep -o '.start.*goal.:[^]]*]'
#> "start":[19,18],"goal":[42,41]

# TEST grey_cells_between_obstacles_are_not_hairlines
for side in 1 2 9; do
    awk -v n=$side 'BEGIN { print "P2", 41 * n, 3 * n, 255; for (y = 0; y < 3 * n; y++) for (x = 0; x < 41 * n; x++) print (int(y / n) != 1 ? 255 : int(x / n) % 2 ? 0 : 170) }' |
        mazesolve -f cost -s $((20 * side)),0 -g $((20 * side)),$((3 * side - 1))
done | xargs
#> 2 5 26

# TEST the_threshold_says_what_is_dark
echo P2 2 1 255 150 255 | mazesolve -f cost
#! error: no pixel is dark enough
#? 2

echo P2 2 1 255 150 255 | mazesolve -f cost -s 0,0 -g 1,0 --threshold=0.5
#> 1
#! warning: no pixel is dark enough

echo 'P2 4 1 255 255 128 127 0' >a.pgm
mazesolve -f tiles a.pgm
#! error: no maze's outline is seen
#? 2

mazesolve -f tiles --threshold=0.5 a.pgm
mazesolve -f tiles --threshold=0.9 <a.pgm
mazesolve -f tiles --threshold=100 a.pgm
#> ..##
#> .###
#> ...#

# TEST pictures_that_release_1_drew_keep_their_ends
# There the start has the colour of the path, which fills small cells, and red is where ping's waves met.
for name in classic small-cells diagonals explored; do
    mazesolve -f json "$SOURCE"/tests/release/written/$name.png | grep -o '"start".*"goal":[^]]*]'
done
#> "start":[1,1],"goal":[39,9]
#> "start":[1,1],"goal":[47,17]
#> "start":[2,2],"goal":[48,18]
#> "start":[8,8],"goal":[284,104]
