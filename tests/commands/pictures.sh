# Pictures, animations and comparisons.

# TEST an_svg_merges_walls_and_keeps_a_name_as_text
need_posix
printf '#####\n#S.E#\n#####\n' >"$(printf '<a&b>\001')"
mazesolve -f svg '<'* | grep -e title -e '#000000' | sed 's/.*d=//'
#> <title>&lt;a&amp;b&gt;&#xfffd;</title>
#> "M0 0h5v1h-5zM0 1h1v2h-1zM4 1h1v2h-1zM1 2h3v1h-3z"/></g>

# TEST explored_cells_show_in_text_and_read_back
printf '#######\n#..S.E#\n#######\n' >a
mazesolve -a bfs --explored a
#> #######
#> #.◦S•E#
#> #######

for m in classic lines wide terrain underscores; do
    mazesolve --explored mazes/$m.txt | mazesolve -f cost >again
    mazesolve -f cost mazes/$m.txt | cmp - again
done
#? 0

# TEST pictures_go_to_files
mazesolve -f png --out-dir=out mazes/classic.txt mazes/hex.txt
mazesolve mazes/picture.png -o out/a.gif
ls out
#> a.gif
#> classic.png
#> hex.png

mazesolve mazes/picture.png -o a.png; mazesolve -f cost a.png
#> 884

mazesolve --animate mazes/classic.txt >a; mazesolve mazes/classic.txt | cmp - a
#? 0

mazesolve -o a.png mazes
#! --out-dir
#? 2

mazesolve --scale=3 mazes/classic.txt
#! --scale does not go with the maze format
#? 2

mazesolve --scale=900 -o b.png mazes/large.txt; ls b.png 2>&-
#! use a smaller --scale
#? 2

# TEST an_svg_line_has_a_vertex_at_each_turn_and_a_break_at_each_jump
printf '%s\n' '#####' '#S..#' '###%#' '#####' '#%.E#' '#####' >a
mazesolve --portals=% --scale=2 -f svg a | sed -n 's/.*round.*d=//p'
#> "M3,3 7,3 7,5M3,9 7,9"/></g>

mazesolve --portals=% --goal=1,4 --scale=2 -f svg a | sed -n 's/.*round.*d=//p'
#> "M3,3 7,3 7,5M3,9h0"/></g>

# TEST an_svg_splits_a_long_line_without_a_break
# Each element must begin at the vertex where the one before it ended.
mazegen --seed=1 401x401 | mazesolve -f svg | sed -n '/linejoin/,/<.g>/{s/.*d=.M//; s/".*//; p;}' |
    awk 'NR > 1 { print $1 == last } { last = $NF }' | uniq
#> 1
