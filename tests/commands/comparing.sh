# --compare: which searches run, what they are called, and what is counted.

labels() {
    mazesolve -f csv "$@" | sed 1d | cut -d, -f2 | xargs
}

# TEST a_comparison_has_every_solver_that_applies
mazesolve --compare mazes/terrain.txt | awk '{ print $1, $4, $4 == "no" ? ($2 > 48) : $2 }'
#> algo optimal cost
#> ping yes 48
#> ping+cuts yes 48
#> bfs no 1
#> dfs no 1
#> dijkstra yes 48
#> astar yes 48
#> greedy no 1
#! expands some cells more than once

mazesolve --compare --moves=8 --heuristic=euclidean -f json mazes/rooms.txt |
    grep -c '"peak_bytes":[1-9].*"seconds"'
#> 8

mazesolve --compare -a ping -a bfs -f svg mazes/no-path.txt | grep -c 'no path'
#> 2

mazesolve --compare -a jps mazes/classic.txt
#! jps needs
#? 2

# TEST a_list_of_solvers_or_heuristics_compares_them
labels -a bfs,dfs mazes/loops.txt
labels -a 'a*,BFS' -a bfs --heuristic=zero mazes/loops.txt
labels -a astar,bfs,greedy --heuristic=zero,octile mazes/loops.txt
labels --compare -a astar --heuristic=auto -a astar --heuristic=zero mazes/loops.txt
labels -a ping,bfs --no-short-cuts mazes/loops.txt
labels -a auto,ping mazes/loops.txt
#> bfs dfs
#> astar bfs
#> astar:zero astar:octile bfs greedy:zero greedy:octile
#> astar astar:zero
#> ping bfs
#> auto ping ping+cuts

for h in zero manhattan; do mazesolve -a astar --heuristic=$h --no-short-cuts --stats -f summary mazes/loops.txt; done | cut -f5 >alone
mazesolve -a astar --heuristic=zero,manhattan -f summary mazes/loops.txt | sed 1d | cut -f7 | cmp - alone && uniq alone | wc -l
#> 2

mazesolve -a bfs,dsf mazes/loops.txt
#! did you mean 'dfs'?
#? 2

mazesolve -a bfs --heuristic=zero,octile mazes/loops.txt
#! none of these solvers takes a heuristic
#? 2

printf 'from,to\na,b\n' | mazesolve -s a -g b --compare -f preview
#! needs a grid
#? 2

mazesolve -a bfs, mazes/loops.txt
#! --algo needs a value
#? 2

# TEST explored_counts_each_cell_once
# In one winding corridor, a search explores every cell, and only plain ping comes back to any.
printf '%s\n' 'S....' '####.' '.....' '.####' '.....' '####.' 'E....' >snake
for rule in --moves=4 --moves=8 --turn-cost=1; do
    mazesolve -a ping,bfs $rule -f csv snake | awk -F, 'NR > 1 { print $2, $8, ($8 != "" && $7 > $8) }' | xargs
done
#> ping 23 1 ping+cuts 0 bfs 23 0
#> ping 23 1 ping+cuts 0 bfs 23 0
#> ping 23 1 ping+cuts 0 bfs 23 0

mazesolve -a ping,bfs -f json snake | grep -o '"label":"[^"]*"\|"explored":[^,]*' | xargs
#> label:ping explored:23 label:ping+cuts explored:null label:bfs explored:23

# TEST a_caption_has_the_count_of_the_table_at_any_scale
mazegen --seed=1 --braid=50 901x501 >large
for maze in mazes/terrain.txt large; do
    mazesolve -a ping,astar --no-short-cuts -f csv $maze | sed 1d | cut -d, -f8 >table
    mazesolve -a ping,astar -f svg $maze | sed -n 's/.*>\([0-9]*\) cells explored.*/\1/p' | cmp - table
done
#? 0

# TEST the_legend_names_the_colours_that_are_used
legend() {
    mazesolve -f svg "$@" | sed -n 's/.*<text.*>\([a-z ]*\)<.text>/\1/p' | paste -s -d,
}
legend -a bfs,dfs mazes/loops.txt
legend -a ping,dead-end mazes/terrain.txt
#> start,goal,path,explored from start,frontier
#> start,goal,path,explored from start,explored from goal,explored by recursion,where searches met,frontier,higher cost
