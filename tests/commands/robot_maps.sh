# The images of ROS maps, read without their YAML.

# Prints the cost of crossing the top row of a map: 2 through its unknown cell, or 4 around it.
across() {
    mazesolve -f cost -s 0,0 -g 2,0 "$@"
}

# TEST a_map_without_its_yaml_keeps_its_unknown_space
echo 'P2 4 2 255  254 205 254 0  254 254 254 0' >a.pgm
across a.pgm
across --unknown=open a.pgm
across --threshold=0.5 a.pgm
#> 4
#> 2
#> 2

mazesolve a.pgm
#! give --start=X,Y and --goal=X,Y
#? 2

across --radius=0.18 a.pgm
#! looks like metres
#? 2

sed s/254/255/g a.pgm >b.pgm
across b.pgm
#! --unknown=wall to keep out of it, or --unknown=open
#? 2

across --threshold=0.5 --unknown=wall a.pgm
across --threshold=0.9 --unknown=open a.pgm
#> 4
#> 2

across --unknown=wall b.pgm
across --unknown=open b.pgm
#> 4
#> 2

need_picture_tools
for kind in PNG8 PNG24 PNG32 PNG48; do
    convert a.pgm -interlace PNG $kind:a.png
    across a.png
done | xargs
#> 4 4 4 4

# TEST a_plan_is_cropped_to_what_is_mapped_and_shows_unknown_space_in_grey
awk 'BEGIN { print "P2 200 100 255"
             for (y = 0; y < 100; y++) for (x = 0; x < 200; x++)
                 print (x < 131 || x > 140 || y < 50 || y > 54 || (x == 135 && y < 54) ? 205 : 254) }' >wide.pgm
sed s/map.pgm/wide.pgm/ mazes/robot/map.yaml >wide.yaml
size() {
    mazesolve -f svg -s 131,50 "$@" | sed -n '1s/.*viewBox="0 0 \([^"]*\)".*/\1/p; s/.*fill="#787c80".*/grey/p' | xargs
}
size -g 140,50 --scale=10 wide.yaml
size -g 140,50 --scale=10 --explored wide.pgm
size -g 150,50 --scale=10 --nearest wide.yaml 2>&-
size -g 140,50 --scale=10 --unknown=open wide.yaml
size -g 140,50 --scale=1 wide.yaml
#> 120 70 grey
#> 120 70 grey
#> 220 70 grey
#> 2000 1000
#> 200 100 grey

mazesolve -s 131,50 -g 140,50 --explored --algo=bfs wide.yaml | sed -n 1p | tr -d '#\n' | wc -c
#> 0

# Read back, unknown space is still wall.
mazesolve -s 131,50 -g 140,50 --scale=1 wide.yaml -o plan.png && mazesolve -f cost -s 131,50 -g 140,50 plan.png
#> 17
