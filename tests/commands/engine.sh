# What the engine promises, as the command line shows it.

# TEST a_goal_named_twice_counts_once
mazesolve --analyze -g 39,9 -g E mazes/classic.txt | grep shortest
#> shortest_paths: 1

mazesolve -f edges -g 39,9 -g E mazes/classic.txt | grep -c goal
#> 1

# TEST statistics_count_the_cells_that_are_drawn
mazesolve --moves=8 --stats --explored mazes/rooms.txt 2>stats | grep -o -e ◦ -e '•' -e S -e E |
    wc -l >drawn
grep -c -w "$(cat drawn) expanded" stats
#> 1

# TEST a_comparison_counts_for_the_solver_that_auto_chose
mazegen -a random --density=0 41x21 | sed '11s/./#/g; 11s/#/./3' | mazesolve --compare -a auto -a jps --moves=8 |
    awk 'NR > 1 { print $5 }' | uniq | wc -l
#> 1

# TEST analysis_refuses_a_graph_in_every_format
echo a b | mazesolve --input=edges -s a -g b --analyze
#! --analyze needs a grid
#? 2
