# The maps of the Moving AI benchmarks.

# TEST water_is_crossed_only_from_water
cat >lake.map <<'END'
type octile
height 3
width 5
map
.WWW.
.WWW.
..S..
END
mazesolve -s 1,0 -g 3,1 -f tiles lake.map
#> #S..#
#> #..E#
#> #####

mazesolve -s 1,0 -g 3,1 lake.map | mazesolve -f cost
#> 3

mazesolve -s 0,0 -g 4,0 -f cost lake.map
#> 8

mazesolve -s 1,0 -g 0,0 -f cost lake.map; mazesolve -s 0,0 -g 1,0 -f cost lake.map
#> none
#> none
#? 1

mazesolve -s 1,0 -g 3,1 --via=0,0 lake.map
#! across a shore
#? 2

printf '1,0 3,0\nset 2,0 wall\n1,0 3,0\nset 2,1 1\n1,0 3,0\n0,0 2,1\n' |
    mazesolve --queries=- -f cost lake.map
#> 2
#> ok
#> 4
#> ok
#> none
#> 5
#? 1

echo '1,0 3,0' | mazesolve --queries=- --radius=0.6 lake.map -f cost
#> error
#! too near a wall
#? 2

cat >lake.scen <<'END'
version 1
0 lake.map 5 3 1 0 3 1 2.41421
0 lake.map 5 3 0 0 4 0 8
0 lake.map 5 3 0 0 1 0 0
END
mazesolve --scen=lake.scen --verify
#> 3 of 3 optimal
