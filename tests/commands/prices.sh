# Which solver `auto` chooses, and when it hands over to another.

# Runs mazesolve, and prints the name of the solver that answered.
chosen_solver() {
    mazesolve "$@" -f json | grep -o '"algo":"[a-z]*' | cut -d'"' -f4
}

# TEST auto_jumps_only_where_corners_are_few
mazegen -a random --density=0 301x301 | sed '150s/./#/g; 150s/#/./3' | chosen_solver --moves=8
#> jps

# With nothing in the way, ping's probe answers first.
mazegen -a random --density=0 301x301 | chosen_solver --moves=8
#> ping

mazegen --seed=2 -a random --density=15 301x301 | chosen_solver --moves=8
#> ping

chosen_solver --moves=8 mazes/terrain.txt
#> ping

# TEST auto_takes_ping_for_rules_in_the_open_and_in_corridors
mazegen -a random --density=0 901x801 | sed '2s/./#/400; 400s/./#/2' >open
chosen_solver --turn-cost=2 open
chosen_solver --wrap=x open
mazesolve --turn-cost=2 -f cost open
#> ping
#> ping
#> 1700

mazegen --seed=1 301x301 >winding
mazesolve --turn-cost=2 --stats -f json winding | grep -o '"corridors"'
mazesolve --wrap=x --stats -f json winding | grep -o '"corridors"'
#> "corridors"
#> "corridors"

# TEST auto_hands_over_to_dijkstra_before_a_frontier_fills_the_plane
# A cheap corridor winds between walls that can be crossed at a great price.
awk 'BEGIN {
    for (y = 0; y < 801; y++) {
        gap = y % 4 == 1 ? 800 : 0
        for (x = 0; x < 801; x++) printf y % 2 && x != gap ? "x" : "."
        print ""
    }
}' >soft
set -- --cost=x=1e7 -s 0,0 -g 800,800 soft
chosen_solver "$@"
mazesolve -f cost "$@"
#> dijkstra
#> 321600

# TEST auto_sees_that_there_is_no_path_before_it_counts_turns
chosen_solver --turn-cost=2 mazes/no-path.txt
#> ping

mazesolve --turn-cost=2 -q mazes/no-path.txt
#? 1

# TEST a_list_of_costs_in_one_option_is_refused
printf 'S~=E\n' >marsh
mazesolve --cost='~=5,==9' -f cost marsh 2>&1 | grep -o 'give one symbol at a time'
mazesolve --cost='~=5' --cost='==9' -f cost marsh
#> give one symbol at a time
#> 15

# TEST a_spreadsheets_columns_of_three_letters_are_no_totals
# Column 703 is AAA, and column 1255 is AVG.
lettered() {
    awk -v width="$1" 'function name(n) { return n ? name(int((n - 1) / 26)) sprintf("%c", 65 + (n - 1) % 26) : "" }
    BEGIN {
        for (y = 0; y < 3; y++) {
            for (x = 0; x <= width; x++) printf "%s%s", !y ? name(x) : !x ? y : 2.5, x < width ? "," : "\n"
        }
    }'
}
lettered 704 >lettered
mazesolve -f cost lettered
lettered 1300 | mazesolve -f cost
#> 1760
#> 3250

sed '1s/AAB$/SUM/' lettered | mazesolve -f cost
#! this column looks like a total
#? 2

# TEST decimals_may_be_padded_with_zeros
printf '002.50 003.25 0 004.50\n012.00 002.75 005.25 007.50\n' | mazesolve --walls=0 -s 0,0 -g 3,0 -f cost
#> 23.25000000

# TEST distances_keep_every_step_beside_vast_costs
# Every route pays for just one x, so a dearer x adds the same to every distance.
awk 'BEGIN {
    for (y = 0; y < 61; y++) {
        for (x = 0; x < 61; x++) printf "%s", x + y == 1 ? "x" : (x * x * y + y * y + x) % 17 < 5 ? "9" : "."
        print ""
    }
}' >vast
mazesolve -s 0,0 --cost=x=1 -f distances vast | tr , '\n' | sed 1d >small
mazesolve -s 0,0 --cost=x=4000000000000001 -f distances vast | tr , '\n' | sed '1d; s/^40*//' | cmp - small
#? 0
