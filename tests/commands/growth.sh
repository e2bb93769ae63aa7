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
