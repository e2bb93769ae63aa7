# Many queries on one maze: --queries and --scen.

put_map() {
    printf 'type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.G.T.\r\nS@.W.\r\n...O.\r\n' >a.map
}



# TEST jps_refuses_what_it_cannot_honour
mazesolve -a jps mazes/classic.txt
#! jps needs --moves=8
#? 2

mazesolve -a jps --moves=8 --cut-corners=one mazes/classic.txt
#! --cut-corners=never
#? 2

mazesolve -a jps --moves=8 mazes/terrain.txt
#! cost the same
#? 2

mazesolve -a jps --moves=8 mazes/lines.txt
#! walls are cells
#? 2

# TEST a_moving_ai_map_has_fixed_symbols
put_map
mazesolve -f tiles a.map
#> S..#.
#> .#.#.
#> ...#E

sed s/O/x/ a.map | mazesolve
#! -:7:4: error: a Moving AI map has only
#? 2

sed 7d a.map | mazesolve
#! has 2 rows, but the stated height is 3
#? 2

# TEST each_query_gives_one_line
put_map
printf '\357\273\2770,0 2,0\r\n\r\n# a comment\r\n0, 0\t4, 0\r\n1,1 0,0\r\n0,0\r\n2,2 2,2' >q
mazesolve --queries=q -f cost a.map
#> 2
#> none
#> error
#> error
#> 0
#! q:5: error: the start 1,1 is in a wall
#? 2

cat q | mazesolve --queries=- -f path a.map
#> 0,0 1,0 2,0
#> none
#> error
#> error
#> 2,2
#! -:6: error: a query is
#? 2

# Once the regions have been labelled, a goal that cannot be reached costs nothing.
yes 0,0 4,0 | head -100 | mazesolve --queries=- a.map | sed -n '1p; $p'
#> a.map	no_path	-	-	12
#> a.map	no_path	-	-	0

mazesolve --queries=q --stats a.map 2>&- | awk -F '	' '{ print NF }' | uniq
#> 6

mazesolve --queries=/dev/null a.map; : >none; mazesolve --queries=none a.map
#? 0

mazesolve --queries=-
#! cannot both come from standard input
#? 2

mazesolve --queries=q -o q a.map
#! will not be overwritten
#? 2

# TEST a_pipe_is_answered_before_it_closes
put_map
mkfifo in out
mazesolve --queries=- -f moves a.map <in >out &
exec 3>in 4<out
for query in '0,0 2,0' '2,0 2,2'; do
    echo $query >&3
    timeout 20 head -1 <&4
done
exec 3>&-
wait
#> EE
#> SS

# TEST threads_and_preparation_change_no_answer
mazegen --seed=1 --braid=20 201x201 >m
awk 'BEGIN {
    for (i = 0; i < 1500; i++)
        print i * 14 % 200 + 1 "," i * 6 % 198 + 1, i * 22 % 196 + 1 "," i * 2 % 200 + 1
}' >q
for moves in 4 8; do
    set -- --moves=$moves m
    mazesolve --queries=q -f json "$@" >one
    mazesolve -j3 --queries=q -f json "$@" | cmp - one
    mazesolve --queries=q -f cost -a dijkstra "$@" >exact
    mazesolve --queries=q -f cost "$@" | cmp - exact
    cat q | mazesolve --queries=- -f cost "$@" | cmp - exact
done
grep -c '"algo":"auto"' one
#> 1500

# TEST a_scenario_is_verified_to_the_precision_given
cat >o.map <<'END'
type octile
height 3
width 5
map
...@.
...@.
...@.
END
cat >tabs.scen <<'END'
version 1
0	maps/old/o.map	5	3	0	0	2	1	2.41421

0	maps/old/o.map	5	3	0	0	2	0	2
0	maps/old/o.map	5	3	0	0	4	0	0
END
mazesolve --scen=tabs.scen --verify
#> 3 of 3 optimal

mazesolve --scen=tabs.scen -f cost --moves=4 o.map
#> 3
#> 2
#> none
#? 1

{
    printf 'version 1.0\r\n'
    printf '0 gone.map 5 3 0 0 2 1 2.41\r\n'
    printf '0 gone.map 5 3 0 0 1 1 1.42\r\n'
    printf '0 gone.map 5 3 3 0 1 1 2.00\r\n'
} >o.map.scen
mazesolve --scen=o.map.scen --verify
#> o.map.scen:3: expected 1.42, but: 1.41421356
#> o.map.scen:4: expected 2, but: the start 3,0 is in a wall
#> 1 of 3 optimal
#? 1

sed 's/2.41421/2/' tabs.scen | mazesolve --scen=- --verify o.map | tail -1
#> 2 of 3 optimal

mazesolve --scen=tabs.scen mazes/classic.txt
#! tabs.scen:2: error: this row is for a map of 5x3
#? 2

echo '0 a b c d e f g h' >>tabs.scen; mazesolve --scen=tabs.scen
#! tabs.scen:6: error: a row of a scenario is
#? 2

rm o.map; mazesolve --scen=o.map.scen
#! gone.map, is not beside it
#? 2
