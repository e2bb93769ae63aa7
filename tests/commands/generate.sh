# The mazes that mazegen writes, and the options that it refuses.

# TEST a_seed_means_one_maze
# Users keep seeds, so these sums must never change.
for a in backtracker kruskal prim wilson division eller rooms caves random; do
    mazegen -a $a --seed=1 --braid=20 61x41 | cksum | cut -d' ' -f1
done | xargs
#> 2266736828 650075675 1434374900 3935256252 2331597732 3361298859 4008860451 3047790013 3899712737

mazegen --seed=1 21x21 >first; mazegen --seed=2 21x21 | cmp -s first -
#? 1

# TEST the_command_line
mazegen 5x3
#> #####
#> #S.E#
#> #####

mazegen -a eller 21x2000000000 | head -100000 | tail -1 | wc -c
#> 22

mazegen -a prim 21x2000000000
#! only eller
#? 2

mazegen 4x4
#! the smallest maze is
#? 2

mazegen 41
#! WIDTHxHEIGHT
#? 2

mazegen --braid=101 9x9
#! from 0 to 100
#? 2

mazegen -a kruskall 9x9
#! did you mean 'kruskal'
#? 2

mazegen 999x999 >/dev/full
#! cannot write
#? 2
