# The command line: output, messages and exit statuses.

# Animates a.txt in a terminal, which the program `script` provides, and says what was seen there. The arguments
# are the value of NO_COLOR, and perhaps one more option.
play() {
    NO_COLOR=$1 TERM=xterm script -qec "mazesolve --animate --fps=1000 ${2-} a.txt" /dev/null >seen &&
        if grep -q "$(printf '\033')" seen; then echo escapes; else grep -c 'S\*\*' seen; fi
}

# TEST each_format
put_mazes
mazesolve a.txt
#> #####
#> #S**#
#> ###E#
#> #####

mazesolve <a.txt | mazesolve - -f tiles
#> #####
#> #S..#
#> ###E#
#> #####

mazesolve -f summary a.txt
#> a.txt	solved	3	3

mazesolve a.txt --format path
#> 1,1
#> 2,1
#> 3,1
#> 3,2

mazesolve -fmoves -- a.txt
#> EES

mazesolve -f moves --moves=8 --cut-corners=one a.txt
#> E SE

mazesolve -f cost --moves=8 --cut-corners=one a.txt
#> 2.41421356

mazesolve -a bfs -f json a.txt
#> {"file":"a.txt","status":"solved","algo":"bfs","width":5,"height":4,"start":[1,1],"goal":[3,2],"steps":3,"cost":3,"optimal":true,"expanded":4,"warnings":[],"path":[[1,1],[2,1],[3,1],[3,2]]}

printf 'S..\n##.\n...\n.##\n..E\n' | mazesolve -f midpoints | cut -c1-2 | head -1
#> 0 

mazesolve -a dfs -f json a.txt | grep -c '"optimal":false'
#> 1

mazesolve --stats -f json a.txt | grep -c '"seconds":'
#> 1

# TEST no_path_is_status_one
put_mazes
mazesolve shut.txt
#> S.#.E
#! shut.txt: there is no path
#? 1

mazesolve -f cost shut.txt
#> none
#? 1

mazesolve -f summary shut.txt
#> shut.txt	no_path	-	-
#? 1

mazesolve -q shut.txt
#? 1

mazesolve -q a.txt
#? 0

# TEST bad_input_is_status_two
put_mazes
mazesolve bad.txt
#! mazesolve: bad.txt:2:3: error: unknown symbol '?'
#? 2

mazesolve missing.txt
#! missing.txt: error: cannot open
#? 2

mazesolve
#! the file is empty
#? 2

mazesolve -s 0,0 a.txt
#! a.txt:1:1: error: the start 0,0 is in a wall
#? 2

mazesolve -g 1,2 a.txt
#! 2,1 is open
#? 2

mazesolve -f json bad.txt | cut -d, -f2
#> "status":"error"
#! unknown symbol

# TEST bad_usage_gets_a_suggestion
put_mazes
mazesolve --fromat=json a.txt
#! did you mean --format?
#? 2

mazesolve --algo=pnig a.txt
#! did you mean 'ping'?
#? 2

mazesolve a.txt --algo
#! --algo needs a value
#? 2

mazesolve --moves=5 a.txt
#! not '5'
#? 2

mazesolve -a bfs --heuristic=zero a.txt
#! bfs takes no --heuristic
#? 2

mazesolve -a bfs -f midpoints a.txt
#! only ping has midpoints
#? 2

version=$(sed -n 's/^#define MAZE_VERSION "\(.*\)"/\1/p' "$SOURCE"/include/mazesolve.h)
mazesolve --version >out && echo "mazesolve $version" | cmp - out
#? 0

mazesolve --help | sed -n 4p
#> Examples:

mazesolve --help | awk 'length > 80'
#? 0

# TEST names_ignore_case_and_have_aliases
put_mazes
mazesolve -a 'A*' -f JSON --heuristic=Zero --input=TILES a.txt | cut -d, -f3
#> "algo":"astar"

mazesolve -a PING -f MidPoints a.txt >a; mazesolve -a ping -f midpoints a.txt | cmp - a
#? 0

echo a b | mazesolve --input=EDGES -s a -g b
#> a
#> b

mazesolve -f PNG --out-dir=o a.txt; ls o
#> a.png

mazesolve --compare -a AUTO a.txt 2>&- | grep -c -e ^bfs -e ^auto
#> 1

mazesolve --compare -a 'a*' -a BFS a.txt | cut -d' ' -f1
#> algo
#> astar
#> bfs

mazesolve --turn-cost=1 --facing=w -f cost a.txt
#> 6

mazegen -a RANDOM --density=0 --seed=1 9x9 | mazesolve -q
#? 0

# TEST short_help_is_one_screen
for p in mazesolve mazegen; do $p -h | awk 'length > 80 || NR > 23'; done
#? 0

mazesolve -h | grep -o -e '--algo=NAME' -e --max-cells
#> --algo=NAME

mazesolve --help | grep -o -e '--algo=NAME' -e --max-cells
#> --algo=NAME
#> --max-cells

# TEST with_filename_labels_a_single_file
put_mazes
mazesolve -H -f cost a.txt
#> a.txt	3

mazesolve --with-filename -f moves <a.txt
#> -	EES

mazesolve -H a.txt | head -2
#> ==> a.txt <==
#> #####

mazesolve -H a.txt -o a.png && mazesolve a.txt -f png | cmp - a.png
#? 0

echo kept >old; mazesolve -H -f summary bad.txt -o old; cat old
#> kept
#! unknown symbol

# TEST the_last_of_a_repeated_option_counts
put_mazes
mazesolve -f cost -s 1,1 -s 3,1 a.txt
#> 1
#! warning: --start=1,1 is ignored

mazesolve -q -s 1,1 -s 3,1 a.txt
#? 0

mazesolve -f cost -s 3,1 --also-start=1,1 a.txt
#> 1

mazesolve -j2 -f json -s 1,1 -s 3,1 a.txt a.txt | grep -c '"warnings":.{"message":"--start=1,1 is'
#> 2
#! is ignored

mazesolve -f json -f cost -jx -j2 a.txt
#> 3

# TEST a_repeat_that_might_add_to_the_first_is_refused
echo 'S.E#K' >m
mazesolve --require=K --require=E m
#! --require is given as both 'K' and 'E'
#? 2

for o in walls open collect portals queries scen wrap; do
    mazesolve --$o=x --$o=y m
done 2>&1 | grep -c 'as both'
#> 7

mazesolve -q --require=K --require=K m
#! cannot be reached
#? 1

mazesolve --open=K -f cost -s 1,0 -s 1,0 m
#> 1

# TEST json_carries_the_warnings
printf '0,1\n1,2\n0,2\n' >g
echo S..E >m
mazesolve --input=edges -s 0 -g 2 -f json g | grep -c '"warnings":.{"message":"[^}]*","line":1[,}]'
#> 1
#! warning

echo 0,0 1,0 >q
for o in -H '--compare -a bfs -a astar' --queries=q; do
    mazesolve -f json $o --collect='$' m
done | grep -c '"warnings":.{"message":"--collect names'
#> 4
#! no cell holds

mazesolve -q --analyze --collect='$' m -o out.json
grep -c '"warnings":.{"message":"--collect names' out.json
#> 1

mazesolve --analyze -f json m | grep -c '"warnings":..}$'
#> 1

# TEST a_level_that_fails_its_check_is_not_solved
printf '#######\n#S.E#K#\n#######\n' >m
mazesolve --require=K -f summary m
#> m	unreachable	2	2
#! cannot be reached
#? 1

for o in -H --analyze '--compare -a bfs'; do
    mazesolve --require=K -f json $o m
done | cut -d, -f2 | uniq -c | xargs
#> 3 status:unreachable
#! cannot be reached

tr SE .. <m | mazesolve --analyze --require=K
#! start
#? 2

# TEST quiet_names_each_of_several_files_that_failed
put_mazes
mazesolve -q a.txt shut.txt 2>&1
#> mazesolve: shut.txt: there is no path from the start to the goal
#? 1

mazesolve -q -j2 -f json --out-dir=o a.txt shut.txt 2>&1
#> mazesolve: shut.txt: there is no path from the start to the goal
#? 1

mazesolve -q --compare a.txt shut.txt 2>&1
#> mazesolve: shut.txt: there is no path from the start to the goal
#? 1

mazesolve -q --nearest a.txt shut.txt
#! shut.txt: the goal cannot be reached
#? 1

cat >island.txt <<'END'
#######
#.....#
#.....#
#..E..#
#.....#
#S....#
#######
END
mazesolve -q -a left-hand a.txt island.txt
#! island.txt: the solver gave up
#? 1

mazesolve -q --compare -a bfs -a left-hand island.txt
#? 1

# TEST every_picture_in_a_directory_counts
mkdir d
cp mazes/classic.txt d
echo junk | tee d/a.jpg d/b.gif >d/c.png
mazesolve -f summary d | cut -f1,2
#> d/a.jpg	error
#> d/b.gif	error
#> d/c.png	error
#> d/classic.txt	solved
#! d/a.jpg

# TEST an_unsolvable_jpeg_in_a_directory_fails
need_picture_tools
mkdir d
convert -size 64x64 xc:black -fill white -draw 'rectangle 24,0 31,15 rectangle 24,48 31,63' d/shut.jpg
mazesolve -q --threshold=0.5 -s 28,4 -g 28,60 d
#! d/shut.jpg: there is no path
#? 1

# TEST the_image_of_a_map_is_not_solved_again
mkdir -p d/img
cp mazes/robot/map.pgm d/img/a.pgm
cp d/img/a.pgm d/img/b.pgm
sed 's|map.pgm|img/../img/a.pgm|' mazes/robot/map.yaml >d/z.yaml
mazesolve -s 10,10 -g 12,12 d 2>/dev/null | cut -f1
#> d/img/b.pgm
#> d/z.yaml

mazesolve -s 10,10 -g 12,12 d/z.yaml d/img/a.pgm 2>/dev/null | cut -f1
#> d/z.yaml
#> d/img/a.pgm

# TEST no_field_begins_with_a_stray_quote
need_posix
echo SE >'"a'
mazesolve -f summary *a; mazesolve -H -f cost *a
#> ./"a	solved	1	1
#> ./"a	1

printf 'source,target\n"""x",y\n' >g
mazesolve -H -s '"x' -g y g
#> g	"""x"
#> g	y

echo '"""x" y' | mazesolve --queries=- -f path g
#> """x" y

# TEST short_cuts_change_the_work_and_not_the_cost
mazegen --seed=1 601x601 >m
mazesolve -a ping --stats -f summary m | cut -f4,5 >tuned
mazesolve -a ping --no-short-cuts --stats -f summary m | cut -f4,5 | paste tuned - |
    awk '{ print $1 == $3, $2 < $4 }'
#> 1 1

# TEST options_that_cannot_go_together
put_mazes
mazesolve -o x --out-dir=y a.txt
#! --output cannot go with --out-dir
#? 2

mazesolve --facing=N a.txt
#! --facing matters only with --turn-cost=N
#? 2

mazesolve --explored -f cost a.txt
#! only with: maze, preview, png, svg, gif$
#? 2

mazesolve --queries=a.txt -f tiles a.txt
#! --queries does not go with the tiles format
#? 2

mazesolve --fps=5 a.txt
#! --fps goes with
#? 2

echo a b >g.edges; mazesolve g.edges
#! if this is a graph, use --input=edges
#? 2

# TEST a_number_is_refused_for_its_true_reason
put_mazes
mazesolve -j256 -q a.txt
#? 0

mazesolve -j257 a.txt
#! from 0 to 256, not '257'
#? 2

mazesolve --scale=0 -f png a.txt
#! from 1 to 1000
#? 2

mazesolve --threshold=256 a.txt
#! a level up to 255
#? 2

mazesolve -q --cost=.=1e-100 a.txt
#? 0

mazesolve --cost=.=9e-101 a.txt
#! a cost must be from 1e-100 to 1e+100
#? 2

mazesolve --cost=.=1e999 a.txt
#! a cost must be from 1e-100 to 1e+100
#? 2

mazesolve --turn-cost=9e-101 a.txt
#! 0, or from 1e-100 to 1e+100
#? 2

mazesolve --clearance=1e999 a.txt
#! from 0 to 1e+100
#? 2

mazesolve --clearance=nan a.txt
#! takes a number
#? 2

printf 'S,1,9e-101\n1,2,E\n' | mazesolve
#! must be from 1e-100 to 1e+100
#? 2

echo a b 1e999 | mazesolve --input=edges
#! from 0 to 1e+100
#? 2

printf 'a 1e101 0\nb 0 0\n' >c; echo a b | mazesolve --input=edges --coordinates=c
#! from -1e+100 to 1e+100
#? 2

# TEST a_query_gets_the_remarks_that_a_file_does
put_mazes
printf '0,0 1,0\n0,0 4,0\n' >q
mazesolve --queries=q --nearest -f cost shut.txt
#> 1
#> 1
#! q:2: the goal cannot be reached; the path leaves a gap of 3 cells
#? 1

mazesolve --queries=q --nearest -f moves -j2 shut.txt
#> E
#> E
#! q:2: the goal cannot be reached; the path leaves a gap of 3 cells
#? 1

cat q | mazesolve --queries=- --nearest -f path shut.txt
#> 0,0 1,0
#> 0,0 1,0
#! -:2: the goal
#? 1

mazesolve --queries=q --nearest shut.txt | cut -f2
#> solved
#> partial

mazesolve --queries=q --stats -f cost shut.txt
#> 1
#> none
#!  expanded in 
#? 1

mazesolve -f path shut.txt
#! there is no path
#? 1

mazesolve --stats bad.txt a.txt bad.txt | awk -F '	' '{ print NF }'
#> 6
#> 6
#> 6
#! unknown

# TEST an_animation_needs_colour
need_posix
need sh -c 'script -V | grep -q util-linux'
put_mazes
play ''
#> escapes

play 1
#> 1

play 1 --color=always
#> escapes

play '' --color=never
#> 1

# TEST explaining_and_colour
put_mazes
mazesolve --explain -f cost a.txt
#> 3
#! a.txt: wall: '#'

mazesolve --color=always a.txt | grep -c '36m\*\*'
#> 1

# TEST a_batch_goes_on_past_a_bad_file
put_mazes
mkdir -p d/sub && cp a.txt d/sub/z.txt && cp bad.txt shut.txt d && cp bad.txt d/.hidden &&
    cp bad.txt d/x.md
#? 0

mazesolve d
#> d/bad.txt	error	-	-
#> d/shut.txt	no_path	-	-
#> d/sub/z.txt	solved	3	3
#! d/bad.txt:2:3: error
#? 2

mazesolve -j3 d/
#> d/bad.txt	error	-	-
#> d/shut.txt	no_path	-	-
#> d/sub/z.txt	solved	3	3
#! d/bad.txt:2:3: error
#? 2

mazesolve -f cost a.txt shut.txt
#> a.txt	3
#> shut.txt	none
#? 1

mkdir none && mazesolve none
#! holds no mazes
#? 2

# TEST jobs_never_change_the_order
set -- mazes mazes mazes
set -- "$@" "$@" "$@" "$@"
mazesolve -f json "$@" >one 2>&1
mazesolve -j4 -f json "$@" >four 2>&1
cmp one four && test "$(wc -l <four)" -gt 100
#? 0

# TEST odd_entries_neither_hang_nor_stop_a_batch
need_posix
put_mazes
mkdir d && cp a.txt d/z.txt && mkfifo d/pipe.txt && ln -s . d/loop && ln -s self.txt d/self.txt &&
    mazesolve d
#> d/self.txt	error	-	-
#> d/z.txt	solved	3	3
#! d/self.txt: error: cannot open
#? 2

# TEST file_names_stay_text
need_posix
echo SE >"$(printf 'a\tb"\033[1m\377.txt')"
mazesolve -f summary a*
#> a\tb"\x1b[1m\xff.txt	solved	1	1

mazesolve -f json a* | cut -d, -f1
#> {"file":"a\u0009b\"\u001b[1m\ufffd.txt"

mazesolve -s 9,9 a*
#! a\tb"\x1b[1m\xff.txt: error
#? 2

# TEST file_names_are_no_formulas
for c in = + - @; do echo SE >./${c}1.txt; mazesolve -f summary -- ${c}1.txt | cut -f1; done
#> ./=1.txt
#> ./+1.txt
#> ./-1.txt
#> ./@1.txt

mazesolve -f cost =1.txt ./=1.txt - <=1.txt
#> ./=1.txt	1
#> ./=1.txt	1
#> -	1

mazesolve -f summary =gone
#> ./=gone	error	-	-
#! cannot open
#? 2

mazesolve -f json =1.txt | cut -d, -f1
#> {"file":"=1.txt"

# TEST a_header_shows_a_list_of_edges_and_a_title_does_not
for h in source,target '"from","to"' 'src, dst'; do printf "$h\na,b\n" | mazesolve -s a -g b; done
#> a
#> b
#> a
#> b
#> a
#> b

printf 'source,target\n\nα,β\n' | mazesolve -s α -g β
#> α
#> β

printf ',source,target\n0,a,b\n' | mazesolve -s b -g a
#> b
#> a

for t in 'From to the exit' 'Source Destination'; do
    printf "$t\n#####\n#S.E#\n#####\n" | mazesolve -f cost
done
#> 2
#> 2

# TEST every_sample_reads_cleanly
mazesolve mazes | grep -v -e solved
#> mazes/no-path.txt	no_path	-	-
#! passed over mazes/benchmark/yard.map.scen and 3 more
