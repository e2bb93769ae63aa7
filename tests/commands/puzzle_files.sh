# Puzzles as a user meets them: how their symbols are read, what is written, and what is refused.

# TEST letters_are_keys_doors_and_marks
echo 'a.S.A.E' | mazesolve --keys -f moves
#> WWEEEEEE

echo 'b.@.a.B.c' | mazesolve --keys -f cost
#> 10

echo 's.@S.eE.a' | mazesolve --keys -f cost
#> 10

printf 'XXXXXXX\nXS.A.EX\nXaXXXXX\nXXXXXXX\n' | mazesolve --keys -f cost
#> 6

printf 'Level one\n#######\n#a@A.b#\n#######\n' | mazesolve --keys -f cost
#> 5

echo 'S.a.H' | mazesolve --keys -f cost
#> 2
#! the door 'H' has no key

echo 'S.a.G' | mazesolve --keys --goal=G -f cost
#> 4

echo 'S.A.E' | mazesolve -q --keys
#? 1

echo 'a.A.E' | mazesolve --keys -s 2,0
#! the start 2,0 is in a door
#? 2

# TEST named_symbols_are_floor
echo '1.0..2' | mazesolve --start=0 --collect=12 -f cost
#> 7

echo '1.0..2' | mazesolve --start=0 --goal=0 --collect=12 -f cost
#> 10

echo 'g.S..b' | mazesolve --collect=bg -f cost
#> 7

echo 'A.S.E.G' | mazesolve --via=G --via=A --via=S -f cost
#> 14

echo 'S...E.k..k' | mazesolve --also-start=k -f path
#> 6,0
#> 5,0
#> 4,0

echo 'S...E.S' | mazesolve --also-start=S -f cost
#> 2

echo 'S→.←E' | mazesolve --one-way -f cost
#> none
#? 1

printf 'S,2,$\n1,#,1\n' | mazesolve --collect='$' --cost='$=4' -f cost
#> 6

printf 'S#\n.%%\n\n%%#\n#E\n' | mazesolve --input=floors --portals=% --goal=0,0,1 -f moves
#> U

# TEST titles_are_no_keys_and_rows_are_no_titles
printf 'Dungeon\n#######\n#S.a.A#\n#####.#\n#E....#\n#######\nby Anna\n' | mazesolve --keys -f cost
#> 10

printf 'abcABC..\n.#####@d\n' | mazesolve --keys -q
#? 1

printf 'b cd\n ## #\n @ aA\n' | mazesolve --keys -f cost
#! 1:1: error: this line could be a title
#? 2

printf 'S1#1E\n11#11\nabcAB\n' | mazesolve --keys -f cost
#> 8

printf 'S.##.E\n.####.\n.1##1.\n2b5BcC\n' | mazesolve --keys -f cost
#> 15

printf 'Level 1\nS.a.A..E\n........\n' | mazesolve --keys -f cost
#> 7

# TEST puzzle_symbols_keep_their_meaning_in_any_spelling
printf '##############\n##S %% ##%% E ##\n##  ######  ##\n##          ##\n##############\n' |
    mazesolve --portals=% -f moves
#> EPE

echo 'a.S.A.E' | mazesolve --keys --cost=a=5 --cost=A=3 -f cost
#> 14

printf '#####\n#..E#\n#####\n' | mazesolve --also-start=1,1 -f cost
#> 2

printf '#####\n...k.\n#####\n' | mazesolve --also-start=k -f cost
#> 1

mazesolve --also-start=centre -g centre -f cost mazes/circle.png
#> 0

mazesolve --via=red mazes/circle.png
#! --via=red, but no red mark
#? 2

# TEST faulty_puzzles_are_refused
echo 'S%.E' | mazesolve --portals=%
#! 1:2: error: the portal '%' is on 1 cell
#? 2

echo 'Skk.E' | mazesolve --via=k
#! 1:3: error: --via=k needs one cell
#? 2

echo 'S..E' | mazesolve --via=k
#! --via=k is neither a point
#? 2

echo 'S.#E' | mazesolve --via=2,0
#! the via 2,0 is in a wall
#? 2

echo 'S.#E' | mazesolve --collect=# --walls=#
#! both --collect and --walls
#? 2

echo 'S$$$$$$$$$$$$$$$$$$$$$' | mazesolve --collect='$'
#! 21 cells to collect
#? 2

echo 'S..E' | mazesolve --collect='$' -f cost
#> 3
#! --collect names '$', which no cell holds

mazesolve --wrap=x mazes/lines.txt
#! --wrap needs a grid whose walls are cells
#? 2

mazesolve --keys mazes/picture.png
#! --keys makes no sense
#? 2

mazesolve --keys --analyze mazes/keys.puzzle
#! --analyze cannot go with --keys
#? 2

mazesolve --keys -f distances mazes/keys.puzzle
#! cannot go with --keys
#? 2

mazesolve --keys -f edges mazes/keys.puzzle
#! cannot go with --keys
#? 2

mazesolve --via=3,3 --smooth mazes/classic.txt
#! --smooth cannot go with --via
#? 2

mazesolve --max-cost=3 --nearest mazes/classic.txt
#! --nearest cannot go with --max-cost
#? 2

mazesolve --wrap=x -a tremaux mazes/classic.txt
#! tremaux cannot follow
#? 2

# TEST an_unknown_symbol_suggests_its_rule
mazesolve mazes/keys.puzzle
#! add --keys
#? 2

mazesolve mazes/portals.puzzle
#! --portals
#? 2

mazesolve --portals='%&' mazes/portals.puzzle
#! add --one-way
#? 2

mazesolve mazes/coins.puzzle
#! --collect
#? 2

# TEST drawings_and_tiles_read_back
{
    printf 'while read -r name options; do\n'
    printf '  want=$(mazesolve $options -f cost mazes/$name) || exit\n'
    printf '  for how in '"'"'-f maze'"'"' '"'"'-f tiles'"'"' --explored --all-paths; do\n'
    printf '    got=$(mazesolve $options $how mazes/$name 2>/dev/null | mazesolve $options -f cost)\n'
    printf '    [ "$got" = "$want" ] || echo $name $how\n'
    printf '  done\n'
    printf 'done <<'"'"'END'"'"'\n'
    printf 'keys.puzzle --keys\n'
    printf 'portals.puzzle --portals=%%& --one-way\n'
    printf 'coins.puzzle --collect=$ --wrap=xy\n'
    printf 'classic.txt --via=17,1 --also-start=3,3\n'
    printf 'terrain.txt --via=9,3\n'
    printf 'END\n'
} >check
sh check
#? 0

mazesolve --via=0,2 mazes/lines.txt | mazesolve -f tiles >a
mazesolve -f tiles mazes/lines.txt | cmp - a
#? 0

mazesolve --portals='%&' --one-way -f edges mazes/portals.puzzle | mazesolve --input=edges -f cost
#> 56

# TEST json_has_the_stops_and_the_cheapest_cells
echo 'a.@.."' | mazesolve --keys --collect='"' --via=1,0 -f json | grep -o '"goal.*"optimal'
#> "goal":[5,0],"steps":7,"cost":7,"stops":[{"at":[1,0],"step":1},{"at":[0,0],"step":2,"symbol":"a"},{"at":[5,0],"step":7,"symbol":"\""}],"optimal

echo 'S#$' | mazesolve --collect='$' -f json | grep -o '"goal":null'
#> "goal":null

printf 'S.\n.E\n..\n' | mazesolve --all-paths -f json | grep -o 'cheapest_cells.*,"opt'
#> cheapest_cells":[[0,0],[1,0],[0,1],[1,1]],"opt

# TEST pictures_have_a_badge_for_each_part
mazesolve --keys -f svg mazes/keys.puzzle | grep -o '>[a-cA-C1-3]</text' | LC_ALL=C sort | cut -c2 |
    xargs
#> 1 2 3 A B C a b c

mazesolve --portals='%&' --one-way -f svg mazes/portals.puzzle | grep -c 'polygon\|r="24"'
#> 8

# TEST distances_follow_the_rules
echo 'S...>..' | mazesolve --one-way --wrap=x -f distances
#> 0,1,2,3,3,2,1

echo 'S....k.' | mazesolve --also-start=k --max-cost=1 -f distances
#> 0,1,,,1,0,1

echo 'K<S.E' | mazesolve --one-way --require=K -q && echo 'K>S.E' |
    mazesolve --one-way --require=K -q
#! 'K' at 0,0 cannot be reached
#? 1

# TEST a_limit_on_cost_limits_the_work
for n in 201 1001; do
    mazegen -a random --density=0 ${n}x$n | mazesolve --max-cost=9 --stats -f summary | cut -f2,5
done
#> no_path	55
#> no_path	55

printf 'S9E\n111\n' | mazesolve -a bfs --max-cost=5 -f summary
#> -	gave_up	-	-
#? 1

printf 'S9E\n111\n' | mazesolve --max-cost=4 -f cost
#> 4

# TEST every_teaching_solver_gives_the_one_path_of_a_perfect_maze
for g in backtracker kruskal prim division; do
    mazegen -a $g 41x31 >m
    mazesolve -f path m >want
    for a in left-hand right-hand tremaux flood-fill dead-end; do
        mazesolve -a $a -f path m | cmp - want
    done
done
#? 0

# TEST walkers_count_their_steps_and_say_when_they_give_up
printf '#.#\n.S#\n#E#\n' >fork
for a in left-hand right-hand tremaux flood-fill; do
    mazesolve -a $a --stats -f summary fork | cut -f3,5
done
#> 1	1
#> 1	5
#> 1	3
#> 1	1

echo 'S.#E' | mazesolve -a left-hand
#> S.#E
#! gave up
#? 1

echo 'S.#E' | mazesolve -a right-hand -f cost
#> gave_up
#? 1

echo 'S.#E' | mazesolve -a left-hand --nearest -f cost
echo '@Aa' | mazesolve -a left-hand --keys -f cost
#> gave_up
#> gave_up
#? 1

echo 'S.#E' | mazesolve -a tremaux -f cost
#> none
#? 1

mazesolve --compare fork 2>&- | grep -c -e hand -e dead
mazesolve --compare -a dead-end fork | grep -c dead
#> 0
#> 1

mazesolve -a tremaux --keys -f cost mazes/keys.puzzle >/dev/null
#? 0
