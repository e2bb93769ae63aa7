# Pictures that cannot be decoded, and the advice that their refusals give.

# Runs the pipeline that a file's refusal ends in, and prints the cost that the solved picture reads back with.
solve_converted() {
    mazesolve -- "$1" 2>&1 | sed 's/.*convert it with [A-Za-z]*: //' | sh && mazesolve -f cost -- "${1%.*}.solved.png"
}

# TEST the_advice_to_convert_a_file_can_be_pasted
need_picture_tools
need_posix
convert mazes/picture.png -threshold 50% a.ppm
convert a.ppm a.ppm "Jo's maze.tif"
convert a.ppm -define webp:lossless=true ./-a.webp
convert a.ppm a.pam
cjpeg -arithmetic -quality 95 a.ppm >a.jpg
for file in "Jo's maze.tif" -a.webp a.pam a.jpg; do
    solve_converted "$file"
    rm -- *.solved.png
done | xargs
#> 884 884 884 884

# TEST an_svg_and_a_pdf_are_solved_by_one_pipeline
need command -v rsvg-convert
need command -v pdftoppm
need_posix
mazesolve mazes/openings.txt -f svg | sed 's/#3c8cff/none/; s/#14c83e/none/' >a.svg
rsvg-convert -f pdf a.svg >b.pdf
for file in a.svg b.pdf; do
    mazesolve $file 2>&1 | sed 's/.*convert it with [A-Za-z]*: //' | tee command | sh
    cat command
done
ls *.png
#> rsvg-convert -b white -w 2000 'a.svg' | mazesolve -o 'a.solved.png'
#> pdftoppm -png -singlefile 'b.pdf' | mazesolve -o 'b.solved.png'
#> a.solved.png
#> b.solved.png

# TEST the_image_of_a_map_is_only_converted
echo RIFF1234WEBPVP8 >map.webp
sed s/map.pgm/map.webp/ mazes/robot/map.yaml >map.yaml
mazesolve map.yaml 2>&1 | tr -d "\"'" | grep -o 'png:-.*'
#> png:- > map.webp.png

# TEST a_bit_a_pixel_gives_the_walls_that_a_byte_does
# Black and white rows go into the grid a word at a time, and other colours a pixel at a time.
need_picture_tools
for width in 7 64 65 601; do
    convert -size ${width}x19 xc: -seed 1 +noise Random -channel G -separate -threshold 50% a.pbm
    convert a.pbm -depth 8 a.pgm
    convert a.pbm a.png
    convert a.pbm -interlace PNG laced.png
    convert a.pbm -monochrome bmp3:a.bmp
    convert a.pbm +level-colors navy,ivory -type palette -colors 2 bmp3:navy.bmp
    for file in a.pgm a.pbm *.png *.bmp; do
        mazesolve --threshold=0.5 -f tiles $file -o out 2>log
        test -s out && cksum <out
        rm out
    done | uniq -c | awk '{print $1}'
done | xargs
#> 6 6 6 6

# TEST a_maze_and_a_map_read_the_same_in_every_format
need_picture_tools
for format in jpg gif bmp; do
    convert mazes/picture.png -threshold 50% -quality 95 maze.$format
    mazesolve -f cost maze.$format
    cp -r mazes/robot/ $format
    convert $format/map.pgm -quality 100 $format/map.$format
    sed -i s/map.pgm/map.$format/ $format/map.yaml
    rm $format/map.pgm
    mazesolve --world -s -0.9,-0.4 -g 0.9,0.4 -f cost $format/map.yaml
done | xargs
#> 884 26 884 26 884 26
