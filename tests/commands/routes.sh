# The options that shape a route or check a level.

# TEST a_body_that_just_touches_fits
cat >gap <<'END'
...#...
...#...
.S...E.
...#...
...#...
END
for r in 0.5 0.51 0.9; do mazesolve --radius=$r -f cost gap; done
#> 4
#> none
#> none
#? 1

printf 'S#
#E
' | mazesolve --radius=0.1 --moves=8 --cut-corners=both -f cost
#> none
#? 1

printf 'Sa.
.A.
..E
' | mazesolve --keys --radius=0.6
#! could overlap a shut door
#? 2

mazesolve --radius=0.15 -s 3,3 -g 4,4 mazes/robot/map.yaml
#! looks like metres; give --radius=1.5, which is that in cells, or add --world
#? 2

# TEST shortest_paths_are_counted_along_a_large_maze
# Each diamond doubles the paths, and the long corridors between them are soon forgotten by the count.
awk 'BEGIN { for (y = 0; y < 3; y++) { printf y == 1 ? "S" : "#"; for (i = 0; i < 40; i++) { printf y == 1 ? ".#." : "..."; for (x = 0; x < 97; x++) printf y == 1 ? "." : "#" } print y == 1 ? "E" : "#" } }' |
    mazesolve --analyze | grep -e shortest -e loops
#> loops: 40
#> shortest_paths: 1099511627776

printf 'E.S.E\n#...#\n##E##\n' | mazesolve --analyze | grep shortest
#> shortest_paths: 3

# TEST one_price_and_many_give_the_same_counts_and_distances
# A dear cell in the corner post is out of reach. It changes no answer, but rules out a search by layers.
for kind in '-a kruskal --braid=40 601x601' '-a rooms 201x201' '-a random --density=30 90x90'; do
    mazegen --seed=4 $kind | tr ' ' . | sed '1s/././' >a
    sed '1s/./5/' a >b
    for maze in a b; do
        mazesolve --analyze $maze >$maze.out
        mazesolve -f distances $maze >>$maze.out
    done
    grep -c '^shortest_paths: [1-9]' a.out
    cmp a.out b.out
done
#> 1
#> 1
#> 1

# TEST a_radius_may_be_in_metres
mazesolve --world --radius=0.1 -f tiles mazes/robot/map.yaml >a
mazesolve --radius=1 -f tiles mazes/robot/map.yaml | cmp - a
#? 0

# TEST turns_count_between_thin_walls
printf '+-+-+-+\n|S    |\n+ + + +\n|    E|\n+-+-+-+\n' | mazesolve --turn-cost=.1 --facing=S -f moves
#> SEE

# TEST a_smooth_path_across_open_ground_is_one_line
printf 'S....\n.....\n.....\n....E\n' >a; mazesolve --smooth -f path a; mazesolve --smooth -f cost a
#> 0,0
#> 4,3
#> 5

# TEST distances_count_turns_and_can_be_drawn
printf 'S.\n..\n' >a
mazesolve -f distances --turn-cost=10 --facing=E a
mazesolve --heatmap -f svg a | grep -c '#fff03c'
#> 0,1
#> 11,12
#> 1

# TEST the_count_of_shortest_paths_saturates
for side in 35 37; do
    mazegen -a random --density=0 ${side}x$side | mazesolve --analyze -f json | cut -d, -f9,10
done
#> "shortest_paths":1832624140942590534,"saturated":false
#> "shortest_paths":18446744073709551615,"saturated":true

# TEST rounding_breaks_no_tie_and_passes_no_limit
printf 'a,b,0.1\nb,c,0.2\na,c,0.3\n' | mazesolve --input=edges -s a -g c --all-paths -f json |
    grep -c '"b"'
#> 1

for last in 1.05 1; do
    echo S,1e9,0.1,0.2,$last,E | mazesolve --max-cost=1000000002.3 -q
    echo $?
done
#> 1
#> 0

# TEST a_symbol_out_of_reach_is_reported_at_its_place
mkdir levels
printf 'Level 1\n#######\n#S.E#K#\n#.$.###\n' >levels/a
printf 'S.K\n' >levels/b
mazesolve -q --require='K$' levels 2>&1
#> mazesolve: levels/a:3:6: error: 'K' at 5,1 cannot be reached from the start
#? 1

# TEST a_start_within_the_radius_drives_out
cat >room <<'END'
#########
#S......#
#.......#
#.....E.#
#.......#
#########
END
mazesolve --radius=1 room
#! with --nearest it drives out
#? 2

mazesolve --radius=1 --nearest --moves=8 -f json room | grep -o '"status.*"expanded'
#> "status":"solved","algo":"ping","width":9,"height":6,"start":[1,1],"goal":[6,3],"steps":5,"cost":5.82842712,"steps_out":1,"optimal":false,"expanded

mazesolve --radius=1 --nearest --moves=8 --smooth -f path room
#> 1,1
#> 2,2
#> 6,3

echo '7,4 1,3' | mazesolve --radius=1 --nearest --queries=- -q room
#? 1

mazesolve --radius=1 --nearest --clearance=2 -g 2,2 -f cost room
#> 3

mazesolve --radius=1 --nearest --turn-cost=3 --explored -o a.png room
#? 0

mazesolve --radius=1 --nearest -s 0,0 room
#! in a wall
#? 2

mazesolve --radius=5 --nearest room
#! nowhere can be reached
#? 2
