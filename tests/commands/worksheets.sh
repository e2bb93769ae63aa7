# Mazes drawn unsolved, and solved again from the picture.

# TEST a_worksheet_is_the_maze_of_the_same_seed_and_solves_inside_its_walls
# At 16 pixels a cell, a route through the middle of each cell has 8 pixels for each step of the text. The cheapest
# route cuts corners, but one that went round the outside would be shorter still.
for algo in backtracker kruskal prim wilson division eller; do
    for size in 41x31 20x20 9x61; do
        mazegen -a $algo --seed=7 $size --scale=16 -o sheet.png
        mazesolve --scale=1 sheet.png -o answer.png
        steps=$(mazegen -a $algo --seed=7 $size | mazesolve -f cost)
        pixels=$(mazesolve -f cost sheet.png)
        [ "$pixels" -le $((8 * steps)) ] && [ "$pixels" -ge $((3 * steps)) ] || echo $algo $size: $steps, $pixels
        mazesolve --explain -q sheet.png 2>&1 | grep -q 'margin: ' || echo $algo $size has no margin
    done
done
#? 0

# TEST every_kind_and_the_smallest_sizes_can_be_printed_and_solved
for maze in '-a rooms 60x40' '-a caves 60x40' '-a caves 9x9' '-a random --density=10 31x20' '--braid=100 21x21' 5x3 3x5 6x4; do
    mazegen --seed=2 $maze -o sheet.png && mazesolve -q sheet.png || echo $maze
done
#? 0

# TEST no_route_goes_through_the_margin
# Walls are scattered over small grids, so that many have no outer wall, or no path.
for seed in $(seq 40); do
    awk -v seed=$seed 'BEGIN { srand(seed); for (y = 0; y < 5; y++) { for (x = 0; x < 6; x++)
        printf y == 0 && x == 1 ? "S" : y == 4 && x == 3 ? "E" : rand() < seed / 50 ? "#" : "."; print "" } }' >a.txt
    mazesolve --walls='#' --unsolved --scale=1 a.txt -o a.png
    [ "$(mazesolve -f cost a.png)" = "$(mazesolve --walls='#' -f cost a.txt)" ] || cat a.txt
done
#? 0

mazegen -a random --density=70 --seed=1 21x15 -o sheet.png && mazesolve -f cost sheet.png
#> none
#? 1

# TEST thin_walls_have_an_entrance_at_the_top_and_an_exit_at_the_bottom
mazegen --seed=1 7x3 -o sheet.svg && sed -n 's/.*square.*d="\([^"]*\)".*/\1/p' sheet.svg && grep -c polygon sheet.svg
#> M1 0h2M0 1h2
#> M0 0v1M3 0v1
#> 2

# TEST mazegen_writes_what_the_extension_says
mazegen --seed=1 9x9 -o a.txt && mazegen --seed=1 9x9 -o - | cmp - a.txt
#? 0

mazegen 9x9 -o a.pdf; ls
#> a.txt
#> mazes
#! .txt, .png or .svg

seed=$(mazegen 9x9 -o b.svg 2>&1 | grep -o -e '--seed=[0-9]*'); mv b.svg first; mazegen 9x9 "$seed" -o b.svg && cmp first b.svg
#? 0

mazegen 9x9 --scale=4
#! --scale goes with -o FILE.png
#? 2

mazegen 2003x9 -o a.png; mazegen 2x2 -o a.png; test -e a.png
#! at most 2001x2001
#? 1

# TEST any_maze_can_be_drawn_unsolved
for maze in mazes/*.txt mazes/pacman.lay mazes/picture.png; do
    mazesolve --unsolved $maze -f svg | grep -c 'stroke="#3c8cff"'
    mazesolve --unsolved $maze -o a.png || echo $maze
done | uniq
#> 0

printf '###\n#.#\n###\n' | mazesolve --unsolved -f svg | grep -c -e circle -e polygon
#> 0
#? 1

# The path is as long as before, and the ends are the right way round although the exit is on top.
printf '%s\n' '###E#' '#...#' '#.###' '#S###' >up.txt
mazesolve --unsolved --scale=1 up.txt -o up.png && mazesolve -f moves up.png
#> NNEEN

mazesolve --unsolved up.txt | cmp - up.txt
#? 0

mazesolve --unsolved up.txt -o up.gif
#! --unsolved does not go with the gif format
#? 2
