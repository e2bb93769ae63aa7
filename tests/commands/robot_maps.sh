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
