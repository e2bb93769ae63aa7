# Pictures of mazes that ImageMagick or mazesolve has drawn.

# TEST invert_swaps_the_tones
echo 'P2 4 1 255 255 128 127 0' >a.pgm
mazesolve -f tiles --invert --threshold=0.5 a.pgm; mazesolve -f tiles --invert --threshold=0.9 a.pgm
#> ##..
#> #...

mazesolve --invert mazes/classic.txt
#! --invert makes no sense
#? 2

# TEST what_mazesolve_draws_reads_back_by_the_plain_rule
# The path may outnumber the white floor, and the explored cells have patches of every colour.
for seed in 1 2 3 4 5 6; do
    mazegen --seed=$seed 9x39 | tr SE .. | sed '1s/^##/# /; $s/##$/ #/' >a.txt
    for look in --scale=1 '--scale=8 --explored' '--scale=3 --heatmap'; do
        mazesolve $look a.txt -o a.png
        mazesolve -f tiles --threshold=0.5 a.png >plain
        mazesolve -f tiles a.png | cmp plain -
    done
    mazesolve --scale=1 a.txt -o a.png
    test $(mazesolve -f cost a.png) = $(mazesolve -f cost a.txt) || echo $seed
done
#? 0

# TEST a_picture_with_no_walls_is_refused_unless_it_is_blank
need_picture_tools
convert -size 60x60 xc:gray80 a.png; mazesolve -f cost -s 0,0 -g 9,0 a.png
#! no pixel is dark enough
#? 2

convert -size 60x60 xc:white a.png; mazesolve -f cost -s 0,0 -g 9,0 a.png
#> 9

echo S..E | mazesolve --scale=1 -o a.png; mazesolve -f cost -s 0,0 -g 3,0 a.png
#> 3

convert mazes/picture.png -threshold 50% -negate -transparent black PNG32:a.png
mazesolve -f cost a.png
#! what is transparent counts as white
#? 2

mazesolve a.png 2>&1 | sed 's/.*ImageMagick: //; s/^magick/convert/' | sh
convert a.png -background black -flatten b.png
mazesolve --invert -f png b.png | cmp - a.solved.png && mazesolve -f cost --invert b.png
#> 884

# TEST two_spots_on_open_ground_are_its_ends
need_picture_tools
convert -size 200x150 xc:white +antialias -draw 'rectangle 60,9 66,90 rectangle 110,60 150,66' -fill lime -draw 'circle 20,20 26,20' -fill red -draw 'circle 180,130 186,130' a.png
mazesolve -f cost a.png
#> 270

# TEST a_very_thin_picture_is_plain
awk 'BEGIN { print "P2 300000 1 255"; for (x = 0; x < 300000; x++) print x < 9 ? 255 : x * x % 251 }' |
    tee a.pgm | mazesolve -f cost -s 0,0 -g 8,0
#! no maze's outline is seen
#? 2

advised -f cost -s 0,0 -g 8,0 a.pgm
#> 8
