# Jobs whose work must not multiply with the number of their starts, goals, doors or stops.

# Prints a square field of that side, with S and E in opposite corners. The second argument is a condition in
# awk on x and y, and the cells that meet it hold the third.
field() {
    awk -v n="$1" -v mark="$3" 'BEGIN {
        for (y = 0; y < n; y++) {
            for (x = 0; x < n; x++)
                printf "%s", x + y == 0 ? "S" : x + y == 2 * n - 2 ? "E" : ('"$2"') ? mark : "."
            print ""
        }
    }'
}

# Prints how many nodes mazesolve expands with these arguments.
expanded() {
    mazesolve -f json "$@" | sed 's/.*"expanded":\([0-9]*\).*/\1/'
}

# TEST a_walk_that_failed_is_not_repeated_from_other_starts
field 30 'y == 0 && x < 20' K | sed '29s/..$/##/; 30s/.E/#E/' >a.txt
for walker in left-hand right-hand tremaux flood-fill; do
    test "$(expanded -a $walker --also-start=K a.txt)" = "$(expanded -a $walker --open=K a.txt)" || exit 9
done
#? 0
# A start that the failed walks could not reach still has its turn.
for walker in left-hand right-hand tremaux flood-fill; do
    echo 'S.K.#K..E' | mazesolve -a $walker --also-start=K -f cost
done
#> 3
#> 3
#> 3
#> 3

# TEST jps_stops_at_the_nearest_of_many_goals_in_each_direction
field 41 'x % 20 == 0 && y % 20 == 0 || (x * 7 + y * 13) % 97 == 0' E >a.txt
for x in 1 6 11 19 21 28 39; do for y in 0 3 14 20 27 40; do
    test "$(mazesolve --moves=8 -s $x,$y -a jps -f cost a.txt)" = \
        "$(mazesolve --moves=8 -s $x,$y -a dijkstra -f cost a.txt)" || exit 9
done; done
#? 0

# TEST a_key_takes_no_more_floods_for_having_more_doors
field 61 'x == 30 || x % 4 == 2 && y % 4 == 2' A | sed '61s/^./a/' >a.txt
mazesolve --keys -f cost a.txt
#> 120
test "$(expanded --keys a.txt)" -lt 20000
#? 0

# TEST too_many_doors_of_many_keys_are_refused
field 121 'x % 3 == 1 && y % 3 == 1' A |
    awk '{ while (sub(/A/, substr("BCDFGHIJKLMN", n++ % 12 + 1, 1))); print }' |
    sed '1s/^S............/Sbcdfghijklmn/' | mazesolve --keys
#! the puzzle has too many keys, doors, items and vias
#? 2

# TEST vias_are_joined_only_to_the_next
field 41 0 . >a.txt
vias=$(awk 'BEGIN { for (y = 0; y < 41; y++) for (x = 0; x < 21; x++) print "--via=" (y % 2 ? 40 - 2 * x : 2 * x) "," y }')
mazesolve $vias --turn-cost=1 -f cost a.txt
#> 1760
test "$(expanded $vias --turn-cost=1 --all-paths a.txt)" -lt 1000000
#? 0

# TEST a_heat_map_is_the_same_by_either_field
field 90 '(x * 7 + y * 13) % 11 == 0' 5 >a.txt
for job in '-f svg a.txt' '-f png --moves=8 a.txt' '-f png --scale=1 a.txt'; do
    mazesolve --heatmap -a dijkstra $job >quick
    mazesolve --heatmap -a dijkstra --no-short-cuts $job | cmp - quick || exit 9
done
#? 0
