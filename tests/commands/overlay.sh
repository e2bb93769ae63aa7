# Solutions that are drawn over the picture that was read.

# TEST an_svg_embeds_the_picture_unless_it_shows_the_search
mazesolve mazes/picture.png -o a.svg
sed -n 's/.*base64,\([^"]*\).*/\1/p' a.svg | base64 -d >a.png
mazesolve -f tiles a.png >a
mazesolve -f tiles mazes/picture.png | cmp - a
grep -c '<path\|<circle' a.svg
#> 3

for o in --explored --heatmap --compare; do
    mazesolve $o -f svg mazes/picture.png
done | grep -c base64
#> 0
#? 1
