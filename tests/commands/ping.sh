# Ping's short cuts act on mazes of the sizes that they are meant for.

# Each of these picks one field out of a result in JSON.
short_cuts() {
    grep -o '"short_cuts":[^]]*' | cut -d[ -f2
}

splits() {
    grep -o '"splits":[0-9]*' | cut -d: -f2
}

# TEST each_short_cut_acts_at_its_real_threshold
mazegen --seed=2 --algo=random --density=0 401x401 | mazesolve -a ping --stats -f json 2>/dev/null |
    short_cuts
#> "beam"

mazegen --seed=2 401x401 | mazesolve -a ping --stats -f json 2>/dev/null | short_cuts
#> "lattice","dead_ends","corridors"

mazegen --seed=2 --algo=rooms 2001x2001 | mazesolve -a ping --stats -f json 2>/dev/null | short_cuts |
    grep -o stripes
#> stripes

mazegen --seed=2 301x301 | sed 's/[#.]/&&/g; s/[SE]/&./; /^#*$/!{p; s/[SE]/./}' |
    mazesolve -a ping --stats -f json 2>/dev/null | short_cuts | grep -o dead_ends
#> dead_ends

mazegen -a random --density=0 901x901 | sed '6s/^#\.\./#.#/' |
    mazesolve -a ping -s 1,5 -g 3,5 --stats -f json 2>/dev/null | short_cuts | grep -o window
#> window

mazegen --seed=2 --algo=random --density=0 401x401 |
    mazesolve -a ping --moves=8 --stats -f json 2>/dev/null | short_cuts
#> "bend"

mazegen --seed=2 --algo=rooms 401x401 | mazesolve -a ping --moves=8 --stats -f json 2>/dev/null |
    short_cuts
#> "blocks"

mazegen --seed=2 401x401 | mazesolve -a ping --moves=8 --cut-corners=one --stats -f json 2>/dev/null |
    short_cuts
#> "lattice","dead_ends","corridors","blocks"

mazegen --seed=2 301x301 | sed 's/[#.]/&&/g; s/[SE]/&./; /^#*$/!{p; s/[SE]/./}' | sed '2s/\./5/' |
    mazesolve -a ping --moves=8 --stats -f json 2>/dev/null | short_cuts | grep -o trails
#> trails

# TEST a_small_maze_gets_the_plain_recursion_only_when_ping_is_named
mazegen --seed=2 255x257 >small; mazegen --seed=2 257x257 >large
#? 0

mazesolve -a ping small --stats -f json 2>/dev/null | short_cuts
#>

test $(mazesolve -a ping small --stats -f json 2>/dev/null | splits) -eq $(mazesolve -f midpoints small | wc -l)
#? 0

mazesolve -a ping large --stats -f json 2>/dev/null | short_cuts | grep -c lattice
#> 1

mazesolve small --stats -f json 2>/dev/null | short_cuts | grep -c lattice
#> 1

echo 1,1 253,255 | mazesolve --queries=- -a ping small --stats -f json 2>/dev/null | short_cuts |
    grep -c lattice
#> 1
