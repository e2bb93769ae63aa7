# The limits on the size of a maze.

# TEST every_dialect_keeps_to_max_cells
for m in classic.txt lines.txt picture.png hex.txt sheet.csv; do
    n=$(($(mazesolve -f json mazes/$m | sed 's/.*width":\([0-9]*\),"height":\([0-9]*\).*/\1*\2/')))
    mazesolve -q --max-cells=$n mazes/$m &&
        ! mazesolve --max-cells=$((n - 1)) mazes/$m 2>&1 | grep -v 'more than .* cells' || exit 9
done
#? 0
