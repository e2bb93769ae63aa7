# Queries that edit the maze.

# TEST queries_go_on_after_a_solver_refuses_many
{
    echo 'set 2,3 9'
    yes '1,1 3,3' | head -130
    echo 'set 2,3 1'
    echo 1,1 3,3
} >q
mazesolve --queries=q --moves=8 -a jps -f cost mazes/classic.txt | uniq
#> ok
#> error
#> ok
#> 4
#! needs every cell to cost the same

# TEST queries_may_set_cells
printf '...\n...\n' >m
cat >q <<'END'
0,0 2,0
set 1,0 wall
0,0 2,0
set 1, 0 2.5
0,0 2,0
set 9,9 wall
set 1,0 dear
0,0 2,0
END
mazesolve --queries=q -f cost m
#> 2
#> ok
#> 4
#> ok
#> 3.50000000
#> error
#> error
#> 3.50000000
#! q:6: error: the cell 9,9 is off the grid
#? 2

cat q | mazesolve --queries=- -f cost m
#> 2
#> ok
#> 4
#> ok
#> 3.50000000
#> error
#> error
#> 3.50000000
#! a cell is set to a wall, or to a cost
#? 2

printf 'set 1,0 wall\nset 1,1 3\n0,0 2,0\nset 1,1 1.5\n0,0 2,0\n' | mazesolve --queries=- -f maze m
#> ok
#> ok
#> S#E
#> •³•
#> ok
#> S,#,E
#> 1*,1.5*,1*

echo 'set a' >g; echo 'set a' | mazesolve --input=edges --queries=- -f cost g
#> 1

echo 'set 1,0 wall' | mazesolve --radius=0.5 --queries=- -f cost m
#> error
#! --radius
#? 2

echo 'set 3,1 wall' | mazesolve --keys --queries=- -f cost mazes/keys.puzzle
#> error
#! a part of the puzzle
#? 2

{
    yes '1,1 39,9' | head -300
    echo 'set 2,3 wall'
    yes '1,1 39,9' | head -300
} >q
mazesolve -j2 --queries=q -f cost mazes/classic.txt | uniq -c | tr -s ' '
#>  300 110
#>  1 ok
#>  300 none
