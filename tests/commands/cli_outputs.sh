# The files that the command line writes, and those that it must leave alone.

# Writes map.yaml and broken.yaml, which both name the image a.png. Text may not go to a .png at all, so
# plain.yaml and plain-broken.yaml name a.pgm, which is protected only because it is an input.
put_robot_maps() {
    put_mazes
    mazesolve --scale=1 a.txt -o a.png &&
        sed 's/map.pgm/a.png/' mazes/robot/map.yaml >map.yaml &&
        sed 's/^resolution.*/resolution: none/' map.yaml >broken.yaml &&
        cp mazes/robot/map.pgm a.pgm &&
        sed 's/a.png/a.pgm/' map.yaml >plain.yaml &&
        sed 's/a.png/a.pgm/' broken.yaml >plain-broken.yaml
}

# Runs the second argument, and returns its status if it has left the file that the first names as it was.
keeping() {
    cp "$1" .before
    eval "$2" >/dev/null
    status=$?
    cmp .before "$1" && return $status
}

# Root may write to any file, so root runs the command without that right.
as_user() {
    if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=-dac_override "$@"; else "$@"; fi
}

# TEST files_are_written_whole_or_not_at_all
put_mazes
mazesolve a.txt -o out.json && cut -c1-15 out.json
#> {"file":"a.txt"

mazesolve a.txt -o ./a.txt
#! will not be overwritten
#? 2

mazesolve a.txt --out-dir=.
#! will not be overwritten
#? 2

echo kept >old.txt; mazesolve bad.txt -o old.txt; cat old.txt; ls -A | grep tmp
#> kept
#! unknown symbol
#? 1

mkdir x y
cp a.txt x
cp shut.txt y/a.txt
mazesolve -f cost --out-dir=o x/a.txt y/a.txt
cat o/a.txt o/a-2.txt
#> 3
#> none

# TEST a_run_without_a_result_replaces_no_file
put_mazes
mkdir empty
echo kept >old
echo 9,9 9,9 >q
: >none
for run in empty 'bad.txt gone' '-j2 -f json bad.txt gone' '--queries=q a.txt' '--queries=none a.txt'; do
    mazesolve $run -o old
    echo $?
done | xargs
cat old
#> 2 2 2 2 2
#> kept
#! left as it was

mkdir o; echo kept >o/bad.txt; mazesolve bad.txt a.txt --out-dir=o; cat o/bad.txt
#> kept
#! error

mazesolve bad.txt gone -o new; mazesolve -j2 bad.txt shut.txt -o old; cut -f2 new old | xargs
#> error error error no_path
#! error

# TEST no_file_stands_in_for_a_closed_stream
need_posix
put_mazes
mazesolve shut.txt -o out 2>&-; cat out
#> S.#.E

mazesolve shut.txt -o out <&- >&- 2>&-; cat out
#> S.#.E

mazesolve --explain --stats shut.txt --out-dir=o 2>&-; cat o/shut.txt
#> S.#.E

mazesolve a.txt >&-
#! standard output: error: cannot write
#? 2

mazesolve -o out <&-
#! cannot read
#? 2

# TEST a_map_from_a_pipe_keeps_its_image
need_posix
put_robot_maps
#? 0

sed "s|a.png|$PWD/a.png|" map.yaml >far.yaml; mkfifo fifo
#? 0

keeping a.png 'cat far.yaml | mazesolve -f png --out-dir=. a.txt /dev/stdin'
#! this is an input, and will not be overwritten
#? 2

keeping a.png '(sleep 0.1; cat far.yaml) | mazesolve -j3 -f png --out-dir=. a.txt shut.txt /dev/stdin'
#! this is an input, and will not be overwritten
#? 2

keeping a.png 'cat map.yaml >fifo & mazesolve -f png --out-dir=. a.txt fifo'
#! this is an input, and will not be overwritten
#? 2

keeping a.png 'cat map.yaml | mazesolve -f png --out-dir=. a.txt -'
#! this is an input, and will not be overwritten
#? 2

keeping a.png 'iconv -t UTF-16 far.yaml | mazesolve -f png --out-dir=. a.txt /dev/stdin'
#! will not be overwritten
#? 2

keeping a.pgm 'sed s/a.png/a.pgm/ far.yaml | iconv -t UTF-16 | mazesolve -f cost -o a.pgm a.txt /dev/stdin'
#! will not be overwritten
#? 2

mkdir o
echo old | tee o/a.txt >o/stdin.txt
echo SE | mazesolve -j2 -f cost --out-dir=o a.txt -
cat o/*
#> 3
#> 1

# TEST a_replaced_file_keeps_its_owner
need_posix
need test "$(id -u)" = 0
put_mazes
echo old >out; chown 12:34 out; chmod 640 out; mazesolve a.txt -o out; stat -c '%u %g %a' out
#> 12 34 640

# TEST an_open_descriptor_is_added_to
need_posix
put_mazes
echo log >log; for o in /dev/stdout /dev/fd/1; do mazesolve -f cost a.txt -o $o >>log; done; cat log
#> log
#> 3
#> 3

# TEST failed_writes
put_mazes
mazesolve a.txt >/dev/full
#! standard output: error: cannot write: No space left
#? 2

mazesolve --help >/dev/full
#! cannot write
#? 2

mazesolve a.txt -o nowhere/out.txt
#! nowhere/out.txt: error: cannot write
#? 2

yes . | head -100000 | mazesolve -f path | head -1
#> 0,0

yes . | head -100000 >long; trap '' PIPE; mazesolve -f path long | head -1
#> 0,0

# TEST no_link_gets_round_the_protection
put_mazes
keeping a.txt 'ln -s a.txt soft.txt; mazesolve a.txt -o soft.txt'
#! this is an input, and will not be overwritten
#? 2

keeping a.txt 'ln a.txt hard.txt; mazesolve hard.txt -o a.txt'
#! this is an input, and will not be overwritten
#? 2

keeping bad.txt 'mazesolve a.txt bad.txt -o bad.txt'
#! this is an input, and will not be overwritten
#? 2

# TEST the_image_of_a_map_is_kept
put_robot_maps
#? 0

echo '1,1 2,1' >q
keeping a.png 'mazesolve map.yaml -o a.png'
#! this is an input, and will not be overwritten
#? 2

keeping a.pgm 'mazesolve plain.yaml --queries=q -f cost -o a.pgm'
#! this is an input, and will not be overwritten
#? 2

keeping a.pgm 'mazesolve a.txt plain-broken.yaml -f cost -o a.pgm'
#! this is an input, and will not be overwritten
#? 2

keeping a.pgm 'mazesolve a.txt plain.yaml --walls=# -f cost -o a.pgm'
#! this is an input, and will not be overwritten
#? 2

keeping a.pgm 'mazesolve a.txt - -f cost -o a.pgm <plain.yaml'
#! this is an input, and will not be overwritten
#? 2

# TEST one_job_never_replaces_the_image_of_another
put_robot_maps
#? 0

keeping a.png 'mazesolve -f png --out-dir=. a.txt map.yaml'
#! this is an input, and will not be overwritten
#? 2

keeping a.png 'mazesolve -f png --out-dir=. map.yaml a.txt'
#! this is an input, and will not be overwritten
#? 2

keeping a.png 'mazesolve -f png --out-dir=. a.txt broken.yaml'
#! this is an input, and will not be overwritten
#? 2

keeping a.png 'mazesolve -f png --out-dir=. -j3 a.txt shut.txt map.yaml'
#! this is an input, and will not be overwritten
#? 2

# The other jobs go on, and a file that is only an old result is replaced.
echo old >shut.png
mazesolve -q -f png --out-dir=. a.txt shut.txt map.yaml
head -c4 shut.png | tail -c3 && echo
#> PNG
#! will not be overwritten

# TEST the_files_that_options_name_are_kept
echo 'a b 1' >g
echo 'a typo 1' >h
printf 'a 0 0\nb 1 0\n' >g.txt
keeping g.txt 'mazesolve --input=edges g h --coordinates=g.txt -g typo -o g.txt'
#! this is an input, and will not be overwritten
#? 2

keeping g.txt 'mazesolve --input=edges g -s a -g b --coordinates=g.txt --out-dir=.'
#! this is an input, and will not be overwritten
#? 2

keeping g.txt 'mazesolve --input=edges g -s a -g b --coordinates=g.txt --coordinates=h -o g.txt'
#! this is an input, and will not be overwritten
#? 2

keeping h 'mazesolve --input=edges g --queries=h -o h'
#! this is an input, and will not be overwritten
#? 2

# TEST a_file_behind_standard_input_is_kept
# Wine cannot tell what file a Unix shell has opened.
need_posix
put_robot_maps
#? 0

echo 'a b 1' >g
echo 'a typo 1' >h
keeping a.txt 'mazesolve -o a.txt <a.txt'
#! this is an input, and will not be overwritten
#? 2

keeping a.pgm 'sed "s|a.pgm|$PWD/a.pgm|" plain.yaml | mazesolve a.txt /dev/stdin -f cost -o a.pgm'
#! this is an input, and will not be overwritten
#? 2

keeping h 'mazesolve --input=edges g --queries=- -o h <h'
#! this is an input, and will not be overwritten
#? 2

# TEST a_scenario_and_its_maps_are_kept
put_robot_maps
#? 0

cat >s.scen <<'END'
0 a.txt 5 4 1 1 2 1 1
0 gone 5 4 1 1 2 1 1
0 old/shut.txt 5 1 0 0 1 0 1
0 map.yaml 5 4 1 1 2 1 1
END
keeping s.scen 'mazesolve --scen=s.scen -f cost -o s.scen'
#! this is an input, and will not be overwritten
#? 2

keeping a.txt 'mazesolve --scen=s.scen -o a.txt'
#! this is an input, and will not be overwritten
#? 2

keeping shut.txt 'mazesolve --scen=s.scen -o shut.txt'
#! this is an input, and will not be overwritten
#? 2

keeping shut.txt 'mazesolve --scen=s.scen a.txt -o shut.txt'
#! this is an input, and will not be overwritten
#? 2

sed s/map.yaml/plain.yaml/ s.scen >plain.scen
keeping a.pgm 'mazesolve --scen=plain.scen -f cost -o a.pgm'
#! this is an input, and will not be overwritten
#? 2

# TEST a_named_pipe_hangs_no_batch
need_posix
put_robot_maps
#? 0

rm a.png; mkfifo a.png; timeout 60 mazesolve map.yaml a.txt
#> map.yaml	error	-	-
#> a.txt	solved	3	3
#! the image a.png: this is a pipe or a device
#? 2

echo a b >g; timeout 60 mazesolve --input=edges --coordinates=a.png g g
#! a regular file
#? 2

# TEST a_link_is_written_through_unless_it_dangles
need_posix
put_mazes
ln -s gone out.txt; mazesolve a.txt -o out.txt
#! out.txt: error: cannot write: this is a dangling
#? 2

mkdir o; ln -s gone o/a.txt; mazesolve a.txt --out-dir=o
#! dangling
#? 2

test -L out.txt && test -L o/a.txt && test ! -e gone
#? 0

: >gone; mazesolve -f cost a.txt -o out.txt && test -L out.txt && cat gone
#> 3

# TEST a_read_only_file_is_treated_as_cp_treats_it
need_posix
put_mazes
echo kept | tee ours >theirs
chmod 444 ours theirs
cp a.txt theirs 2>&-
mazesolve -f tiles a.txt -o ours 2>/dev/null
cmp ours theirs && ls -l ours | cut -c1-10
#> -r--r--r--

need as_user true
mkdir o; echo kept >o/a.txt; chmod 444 o/a.txt; as_user mazesolve a.txt -o o/a.txt
#! cannot write: Permission denied
#? 2

as_user mazesolve a.txt --out-dir=o; cat o/a.txt; ls -A o
#> kept
#> a.txt
#! Permission denied

# TEST signals_leave_no_temporary_file
# The program waits on a FIFO with its temporary file open, until a burst of signals ends it.
need_posix
cat >interrupt <<'END'
mazesolve never -o o/out.txt &
until [ -n "$(ls -A o)" ]; do sleep 0.01; done
kill -s $1 $! $! $! $! $! $! $! $! $! $! $! $!; wait $!
kill -l $?; ls -A o
END
mkdir o
mkfifo never
for _ in 1 2 3 4 5; do
    for s in TERM HUP ALRM; do
        timeout 60 sh interrupt $s 2>/dev/null
    done
done | sort -u
#> ALRM
#> HUP
#> TERM

# TEST a_signal_leaves_no_temporary_file_of_any_thread
need_posix
put_mazes
cat >interrupt <<'END'
mazesolve -j4 --out-dir=o $(yes a.txt | head -300) never &
until [ -e o/a-$1.txt ]; do :; done
kill $! $!; wait $!; ls -A o | grep -c tmp; rm -r o
END
mkfifo never
for n in 2 5 10 20 30 40 50 60; do
    timeout 60 sh interrupt $n 2>/dev/null
done | uniq -c | xargs
#> 8 0

# TEST an_image_is_kept_even_if_its_map_is_not_sound_text
cp mazes/robot/map.* .
(
    printf '# caf\351\n'
    cat map.yaml
) >latin.yaml
iconv -t UTF-16 map.yaml >wide.yaml
(
    cat map.yaml
    echo image: other.pgm
) >twice.yaml
for map in latin wide twice; do
    mazesolve $map.yaml mazes/loops.txt -f cost -o map.pgm
done
cmp map.pgm mazes/robot/map.pgm
#! will not be overwritten

# TEST a_lone_map_may_take_its_image_from_a_pipe
need_posix
sed 's|^image:.*|image: /dev/stdin|' mazes/robot/map.yaml >piped.yaml
cat mazes/robot/map.pgm | mazesolve piped.yaml -f cost --nearest -s 10,10 -g 12,12
#> 4

# TEST a_large_answer_is_the_same_in_every_spelling
# Large drawings are copied from a table of runs, and long paths from one of numerals.
mazegen --seed=3 403x301 | tr ' ' . >m
mazesolve m >solved
for spell in 's/#/█/g' 's/[#.*]/&&/g; s/[SE]/&./g'; do
    sed "$spell" m | mazesolve | tr -d '\n' | tr '*' . >back
    sed "$spell" m | tr -d '\n' | cmp - back
done
sed 's/#/█/g' m | mazesolve | sed 's/█/#/g' | cmp - solved
mazesolve --color=always m | sed 's/'"$(printf '\033')"'[^m]*m//g' | cmp - solved
mazesolve -f path m | tr ' ' '\n' | sort >points
awk '{ for (x = 0; x < length; x++) if (substr($0, x + 1, 1) ~ /[*SE]/) print x "," NR - 1 }' solved |
    sort | cmp - points
test "$(wc -l <points)" -gt 1000
#? 0
