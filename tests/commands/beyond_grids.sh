# Floors, voxels and graphs on the command line.

# TEST one_graph_in_three_forms
cat >edges <<'END'
6 4
4 5
4 3
3 2
2 5
1 2
5 1
END
cat >adjacency <<'END'
[[0,1,0,0,1,0],
 [1,0,1,0,1,0],
 [0,1,0,1,0,0],
 [0,0,1,0,1,1],
 [1,1,0,1,0,0],
 [0,0,0,1,0,0]]
END
cat >incidence <<'END'
0 0 0 0 0 1 1
0 0 0 1 1 1 0
0 0 1 1 0 0 0
1 1 1 0 0 0 0
0 1 0 0 1 0 1
1 0 0 0 0 0 0
END
for form in edges adjacency incidence; do mazesolve --input=$form -s 6 -g 1 $form | xargs; done
#> 6 4 5 1
#> 6 4 5 1
#> 6 4 5 1

printf '0 5\n0 0\n' | mazesolve --input=adjacency -s 2 -g 1 -f cost
#> none
#? 1

printf '3\n-3\n' | mazesolve --input=incidence --directed -s 2 -g 1 -f cost
#> 3

# TEST dot_quotes_names_and_marks_the_path
printf '"a""b",c\\,2\n"a""b",c\\,1\nc\\,x&y,1\n' >g
mazesolve --input=edges -s 'c\' -g 'a"b' -f dot g | sed 's/ .style.*//'
#> graph {
#>   "a\"b"
#>   "c\\"
#>   "x&y" [label="x&amp;y"];
#>   "a\"b" -- "c\\" [label="2"];
#>   "a\"b" -- "c\\" [label="1", color="#3c8cff", penwidth=4];
#>   "c\\" -- "x&y" [label="1"];
#> }

printf 'source,target\nx,%%d\n' | mazesolve -f dot | sed -n 3p
#>   "%d" [label="%d"];

# TEST floors_and_voxels_on_the_command_line
cat >f <<'END'
Ground floor
S#E
.##

First floor
##.
...
END
for format in moves maze; do mazesolve --input=floors -f $format f; done
#> SUEEND
#> S#E
#> •##
#>
#> ##•
#> •••

mazesolve --input=floors f | mazesolve --input=floors -s 2,0,1 -f path
#> 2,0,1
#> 2,0,0

mazesolve f
#! --input=floors
#? 2

mazesolve --input=floors -s 1,0,1 f
#! f:6:2: error: the start 1,0,1 is in a wall
#? 2

mazesolve --input=floors -s 0,0 f
#! must be X,Y,Z
#? 2

echo '...' >>f; mazesolve --input=floors f
#! f:6:1: error: this floor has 3 rows
#? 2

printf 'voxel 3 3 3\n2 2 2\n' >v.3dmap
cat >v.3dscen <<'END'
version 1
v.3dmap
0 0 0 1 1 1 1.73205081 1.000
1 1 2 2 2 1 2.41421356 1.394
END
mazesolve --scen=v.3dscen --verify
#> 2 of 2 optimal

mazesolve --moves=26 -s 0,0,2 -g 1,1,1 -f moves v.3dmap
#> SED

echo 3 0 0 >>v.3dmap; mazesolve v.3dmap
#! v.3dmap:3:1: error: this voxel is outside
#? 2
