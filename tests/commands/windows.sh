# What only the Windows programs do. These run under Wine, whose drive Z: is the whole file system.

# TEST an_image_is_found_beside_its_map
need is_under_wine
echo decoy >map.pgm
want=$(mazesolve -s 3,3 -g 9,9 -f cost mazes/robot/map.yaml) &&
    for map in 'mazes\robot\map.yaml' 'Z:mazes\robot/map.yaml' "Z:$PWD\\mazes\\robot\\map.yaml"; do
        test "$(mazesolve -s 3,3 -g 9,9 -f cost "$map")" = "$want" || exit
    done
#? 0

mkdir d
sed "s|map.pgm|Z:$PWD/mazes/robot/map.pgm|" mazes/robot/map.yaml >d/map.yaml
mazesolve -q -s 3,3 -g 9,9 'd\map.yaml'
#? 0

# TEST outputs_take_backslashes_and_drives
need is_under_wine
mazesolve --out-dir='out\deep' 'mazes\classic.txt' 'Z:mazes\loops.txt' && ls out/deep
#> classic.txt
#> loops.txt

cp mazes/classic.txt a.txt; mazesolve --out-dir="Z:$PWD\\o\\" Z:a.txt && ls o
#> a.txt

mkdir -p in/sub; cp a.txt in/sub; mazesolve --out-dir=p 'in\' && ls p/sub
#> a.txt

for _ in 1 2; do mazesolve a.txt -f cost -o 'o\a.b\..\cost'; done; cat o/cost; ls -A o
#> 110
#> a.txt
#> cost

mazesolve a.txt -o '.\A.TXT'
#! error
#? 2

cp "$UNDER_WINE"/mazesolve.exe . && wine cmd /c 'mazesolve -o a.txt <a.txt'
#! this is an input
#? 2

mazesolve -H -f cost 'in\sub\a.txt'
#> in/sub/a.txt	110

mazesolve a.txt -o NUL
#? 0

# TEST names_and_symbols_are_utf8
need is_under_wine
mkdir 迷路
echo 'S░█░E' >迷路/é🙂.txt
mazesolve --open=█░ 迷路 && mazesolve --open=█░ 迷路/é🙂.txt -o 迷路/答.json && ls 迷路
#> 迷路/é🙂.txt	solved	4	4
#> é🙂.txt
#> 答.json

# TEST a_link_to_a_directory_is_not_followed
need is_under_wine
mkdir d; cp mazes/classic.txt d; ln -s . d/loop; mazesolve d
#> d/classic.txt	solved	110	110
