# A hint must work when it is pasted, so these tests run what a refusal advises and check the answer.

# Checks that a file is refused, and runs the command that ends the message, with the second argument after it.
follow_hint() {
    mazesolve -- "$1" 2>refusal
    test $? = 2 && eval "$(sed 's/.*: error: [^:]*: //' refusal) $2"
    cat refusal >&2
}

# TEST spreadsheets
need_posix
need ssconvert --version
printf 'S,0,0\n1,1,0\nE,0,0\n' >m.csv
for e in xlsx ods xls; do ssconvert m.csv "my level.$e"; done 2>/dev/null
#? 0

follow_hint 'my level.xlsx' '-f cost'
#> 6
#! an xlsx spreadsheet

follow_hint 'my level.ods' '-f cost'
#> 6
#! an ods spreadsheet

follow_hint 'my level.xls' '-f cost'
#> 6
#! an xls spreadsheet

# TEST dot
need_posix
need gvpr -V
cat >-g.dot <<'END'
/* roads */
// one way
strict DiGraph "a {map}"
{ "New York" -> "a,b" [weight=2.5]
"a,b" -> c [label=4]; c -> {d e}; e -> "New York" }
END
follow_hint -g.dot "-f cost -s 'New York' -g e"
#> 7.50000000
#! a DOT graph

echo 'graph{a--b--c}' >u.gv
follow_hint u.gv '-f cost -s c -g a'
#> 2
#! a DOT graph

printf '# 1 "made.dot"\n/** stars * and / slashes **/ graph{a--b--c}' >c.gv
follow_hint c.gv '-f cost -s c -g a'
#> 2
#! a DOT graph

mazesolve mazes/terrain.txt -o own.dot
#? 0

mazesolve -f cost -s 0,0 -g 26,8 mazes/terrain.txt >cost
#? 0

follow_hint own.dot '-f cost -s 0:0 -g 26:8 | cmp - cost && echo same'
#> same
#! a DOT graph

printf "graph a {'weight': 2}\na b {'weight': 1}\n" | mazesolve --input=edges -s graph -g a -f cost
#> 2

# TEST dimacs
need_posix
cat >sp.gr <<'END'
c one way

p sp 3 3
a 1 2 5
a 2 3 2
a 3 1 1
END
follow_hint sp.gr '-f cost -s 1 -g 3'
#> 7
#! DIMACS

printf 'p edge 3 2\ne 2 1\ne 3 2\n' >n=3.col
follow_hint n=3.col '-f cost -s 1 -g 3'
#> 2
#! DIMACS

cat >min <<'END'
p min 3 2
n 1 4
a 1 2 0 9 3
a 2 3 0 9 2
END
follow_hint min '-f cost -s 1 -g 3'
#> 5
#! DIMACS

cat >max <<'END'
p max 3 2
n 1 s
a 1 2 9
a 2 3 9
END
follow_hint max '-f cost -s 1 -g 3'
#> 2
#! DIMACS

# TEST matrix_market_entries
need_posix
cat >g.mtx <<'END'
%%MatrixMarket matrix coordinate real general
% 1
3 3 3
1 2 5
2 3 2
3 1 1
END
follow_hint g.mtx '-f cost -s 1 -g 3'
#> 7
#! Matrix Market

cat >s.mtx <<'END'
%%MatrixMarket matrix coordinate pattern symmetric
% not general
3 3 2
2 1
3 2
END
follow_hint s.mtx '-f cost -s 1 -g 3'
#> 2
#! Matrix Market

# TEST a_matrix_market_array
need_posix
need python3 -c 'import scipy.io'
cat >a.mtx <<'END'
%%MatrixMarket matrix array real general
3 3
0
0
1
5
0
0
0
2
0
END
follow_hint a.mtx '--input=adjacency -f cost -s 1 -g 3'
#> 7
#! Matrix Market

# TEST ldtk
need_posix
need jq --version
cat >w.ldtk <<'END'
{"__header__":{"app":"LDtk","url":"https://ldtk.io"},"defs":{"layers":[{"__type":"IntGrid"}]},"levels":[{"layerInstances":[{"__type":"Entities","__cWid":4,"intGridCsv":[]},{"__type":"IntGrid","__cWid":4,"intGridCsv":[0,0,0,0,1,1,1,0,0,0,0,0]}]}]}
END
follow_hint w.ldtk '--walls=1 -s 0,0 -g 0,2 -f cost'
#> 8
#! an LDtk file

# TEST tiled
need_posix
need command -v tiled
cat >m.tmx <<'END'
<?xml version="1.0"?>
<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="0"/><tile id="1"/></tileset><layer name="a" width="3" height="3"><data encoding="csv">0,0,0,2,2,0,0,0,0</data></layer></map>
END
follow_hint m.tmx '2>/dev/null; mazesolve m.tmx.csv --walls=1 -s 0,0 -g 0,2 -f cost'
#> 6
#! a Tiled map

# TEST a_name_that_cannot_be_pasted_is_left_out
need_posix
printf 'p sp 2 1\na 1 2 1\n' >'it'"'"'s.gr'
mazesolve it*
#! ' FILE | mazesolve --input=edges --directed$
#? 2

long=$(printf %0250d 0); mv it* $long; mazesolve $long
#! ' FILE | mazesolve --input=edges --directed$
#? 2

# TEST hints_about_options
printf 'S#\n.E\n' >m
mazesolve --cut-corners=one m
#! add --moves=8
#? 2

mazesolve --cut-corners=one --moves=8 -f cost m
#> 1.41421356

mazesolve --cut-corners=one --moves=4 -f cost m; mazesolve --cut-corners=never -f cost m
#> 2
#> 2

printf 'a b\nb c\n' >g.edges
mazesolve g.edges -s a -g c -f cost $(mazesolve g.edges 2>&1 | grep -o -e '--input=edges' | tail -1)
#> 2

s=mazes/benchmark/yard.map.scen
mazesolve $s 2>&1 | grep -q -e --scen=FILE && mazesolve --scen=$s --verify -q
#? 0
