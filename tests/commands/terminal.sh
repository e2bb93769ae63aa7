# What happens in a terminal, which the program `script` provides. test_terminal.c checks the frames themselves.

need_terminal() {
    need_posix
    need sh -c 'script -V | grep -q util-linux'
}

# Runs a command in a terminal. What it shows goes to the file `seen`, and the keys come from standard input.
in_terminal() {
    SHELL=/bin/sh TERM=xterm script -qec "stty rows 24 cols 80; $1" /dev/null >seen
}

wait_to_see() {
    tries=0
    until grep -qs -e "$1" seen; do
        tries=$((tries + 1))
        [ $tries -lt 600 ] || exit
        sleep 0.1
    done
}

# Plays an animation so slow that only a key or a signal can end it. `before` and `after` get the terminal's settings.
animate() {
    rm -f seen
    echo "echo \$\$ >process; exec mazesolve --animate --fps=0.1 $1" >player
    in_terminal 'ulimit -c 0; trap : INT; tty >device; stty -g >before; sh player <mazes/classic.txt; echo status $?; stty -g >after; echo finished'
}

# TEST a_picture_is_previewed_in_a_terminal_and_is_text_in_a_pipe
need_terminal
in_terminal 'mazesolve mazes/circle.png' </dev/null
test "$(wc -l <seen)" -le 23 && grep -c '48;5;69m' seen | grep -qv '^0$' && tail -1 seen | tr -d '\r'
#> mazesolve: a route of 1346 pixels; to save the picture, add -o circle.solved.png

in_terminal 'NO_COLOR=1 mazesolve <mazes/circle.png' </dev/null; tr -d '\r' <seen
#> -	solved	1346	1346
#> mazesolve: a route of 1346 pixels; to save the picture, add -o maze.solved.png

for command in 'mazesolve -f maze mazes/circle.png' 'mazesolve mazes/circle.png | cat'; do
    in_terminal "$command" </dev/null; wc -l <seen
done
#> 560
#> 560

in_terminal 'mazesolve --color=never mazes/classic.txt' </dev/null; mazesolve mazes/classic.txt >piped; tr -d '\r' <seen | cmp - piped
#? 0

in_terminal 'mazesolve mazes/large.txt' </dev/null; tail -1 seen | grep -o -e '-f preview'
#> -f preview

in_terminal 'mazesolve mazes/box.txt -o a.csv' </dev/null; grep -o 'add -f csv' seen
#> add -f csv

# TEST keys_steer_the_animation_and_are_not_shown
need_terminal
{ wait_to_see pause; printf 'xyzzy\n '; wait_to_see play; printf '..\033[D\033[Cq'; wait_to_see finished; } | animate -
cmp before after && grep -c xyzzy seen; grep -o 'status .' seen
#> 0
#> status 0

# TEST quitting_skips_the_animations_of_the_other_mazes
need_terminal
{ wait_to_see pause; printf '\033'; wait_to_see finished; } | animate 'mazes/loops.txt mazes/rooms.txt'
grep -c solved seen
#> 2

# TEST the_terminal_is_put_back_after_a_signal
need_terminal
for signal in INT TERM HUP ABRT; do
    rm -f seen
    { wait_to_see pause; kill -s $signal "$(cat process)"; wait_to_see finished; } | animate -
    cmp before after && grep -c '?25h' seen && grep -o 'status [0-9]*' seen
done
#> 1
#> status 130
#> 1
#> status 143
#> 1
#> status 129
#> 1
#> status 134

# TEST the_keyboard_is_taken_again_after_a_stop
# While the program is stopped, the test turns echoing back on, as a shell would.
need_terminal
{
    wait_to_see pause; kill -s STOP "$(cat process)"; stty -F "$(cat device)" echo icanon; kill -s CONT "$(cat process)"
    wait_to_see '?25h.*?25l'; printf q; wait_to_see finished
} | animate -
cmp before after && grep -o 'status .' seen
#> status 0
