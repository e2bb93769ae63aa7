# The options that game levels need: footprints, named keys, and grey pictures as costs.

put_hall() {
    printf '%s\n' '#########' '#S..#.E.#' '#.......#' '#...#...#' '#.......#' '#.......#' '#########' >hall.txt
}

# TEST a_footprint_goes_round_a_narrow_door
put_hall
for size in 1x1 2x1 1x2 2x2; do mazesolve -f cost --footprint=$size hall.txt; done
#> 7
#> 7
#> 11
#> 11

mazesolve -f cost --footprint=2x3 hall.txt
#> none
#? 1

printf '1,1 6,1\nset 4,3 1\n1,1 6,1\nset 4,5 wall\nset 4,2 wall\n1,1 6,1\n' | mazesolve -f cost --footprint=2x2 --queries=- hall.txt
#> 11
#> ok
#> 7
#> ok
#> ok
#> 9

# TEST an_end_needs_room_for_the_footprint
put_hall
mazesolve --footprint=3x1 hall.txt
#! hall.txt:2:7: error: a footprint of 3x1 does not fit with its top left cell on the goal 6,1$
#? 2

mazesolve --footprint=2147483647x2147483647 -f distances hall.txt
#! does not fit with its top left cell on the start 1,1$
#? 2

mazesolve --footprint=2x2 --via=4,2 hall.txt
#! on the via 4,2$
#? 2

mazesolve -f cost --footprint=2x2 -g 4,2 -g 6,1 --also-start=7,2 hall.txt
#> 11

mazesolve -f path --footprint=3x1 --nearest hall.txt 2>/dev/null | tail -1
#> 5,1

# TEST what_a_footprint_does_not_suit_is_refused
put_hall
for option in --radius=0.5 --clearance=1 --require=E --collect=E --wrap=x; do mazesolve --footprint=2x2 $option hall.txt; done 2>&1 | grep -c footprint
#> 5

echo 'a b' | mazesolve --input=edges -s a -g b --footprint=2x2
#! --footprint needs a grid
#? 2

for size in 2 0x2 2x 2x2x2 -1x1 3000000000x1; do mazesolve --footprint=$size hall.txt; done 2>&1 | grep -c 'error: --footprint'
#> 6

# TEST a_named_key_opens_its_doors
printf '%s\n' '###########' '#S.D.G.+.E#' '#.#.#######' '#K#1#######' '###########' >level.txt
mazesolve --key=K:D --key K:G --key=1:+ level.txt | tee solved.txt
#> ###########
#> #S•D•G•+•E#
#> #⁚#⁚#######
#> #K#1#######
#> ###########
#! the stops in order: K at 1,3; 1 at 3,3

mazesolve -f cost --key=K:D --key=K:G --key=1:+ solved.txt
#> 16

mazesolve -f cost --key=1:D --key=K:G --key=K:+ level.txt
#> none
#? 1

# TEST named_keys_go_with_letters_emoji_and_tables
printf '%s\n' '#########' '#S.K.D.E#' '#.##.####' '#k##*####' '#########' >level.txt
mazesolve -f cost --keys --key='*:D' level.txt
#> 14

printf '%s\n' '🧱🧱🧱🧱🧱' '🧱🚩🚪🏁🧱' '🧱🔑🧱🧱🧱' '🧱🧱🧱🧱🧱' | mazesolve -f cost --key=🔑:🚪
#> 4

printf '%s\n' 'S,door,E' 'key,#,#' | mazesolve -f cost --key=key:door
#> 4

# TEST a_key_that_makes_no_sense_is_refused
for value in K K: :D K:D,L:M K:K; do mazesolve --key=$value mazes/classic.txt; done 2>&1 | grep -c 'error: --key'
#> 5

mazesolve --key=K:D --key=L:D mazes/classic.txt
#! the door 'D' can have only one key
#? 2

mazesolve --key=K:D --key=D:X mazes/classic.txt
#! 'D' cannot be both a key and a door
#? 2

mazesolve -q --key=K:D mazes/classic.txt 2>&1 | wc -l; mazesolve -f cost --key=K:D mazes/classic.txt
#> 0
#> 110
#! --key names 'K' and 'D', which no cell holds

echo SDE | mazesolve -f cost --key=K:D
#> none
#! the door 'D' has no key
#? 1

# TEST a_grey_picture_is_read_as_costs
printf 'P2 3 3 255  255 250 255  254 0 254  255 255 255\n' >a.pgm
for options in '' --invert --threshold=252 --threshold=255 --threshold=0; do mazesolve -f cost --input=shades -s 0,0 -g 2,0 $options a.pgm; done
#> 7
#> 505
#> 8
#> none
#> 7

printf 'P1 3 2  0 1 0  0 0 0\n' | mazesolve -f cost --input=shades --invert -s 0,0 -g 2,0
#> 1020

printf 'P3 2 1 255  255 0 0  255 255 255\n' | mazesolve --input=shades
#! this picture has colours
#? 2

# TEST an_end_that_was_not_marked_only_has_to_be_covered
printf '%s\n' '.....' '.....' '.....' >room.txt
mazesolve -f cost --footprint=2x2 room.txt
mazesolve -f cost --footprint=2x2 -s bottom-left -g top-right room.txt
printf '%s\n' '#..####' '#.....#' '#.....#' '####..#' | mazesolve -f path --footprint=2x2 | sed -n '1p;$p'
#> 4
#> 4
#> 1,0
#> 4,2

mazesolve --footprint=2x2 -g 4,2 -f edges room.txt
#! does not fit with its top left cell on the goal 4,2
#? 2

# TEST named_keys_take_an_at_sign_and_emoji_as_keyboards_type_them
selector=$(printf '\357\270\217')
printf '%s\n' '#####' '#@DE#' "#🗝$selector###" '#####' >level.txt
mazesolve -f cost --key="🗝$selector:D" level.txt
mazesolve -f svg --key="🗝$selector:D" level.txt | grep -o '>[A-Za-z]</text>'
#> 4
#> >D</text>
