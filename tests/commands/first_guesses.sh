# What a newcomer types first either works, or is answered with what to type.

# TEST a_name_from_other_programs_leads_to_the_option
for option in --end=1,1 --from=1,1 --diagonal --json --png --bfs --verbose -v -V --algorithm=bfs -Z; do
    mazesolve $option mazes/classic.txt
done 2>&1 | cut -d';' -f2
#>  did you mean --goal?
#>  did you mean --start?
#>  did you mean --moves=8?
#>  did you mean --format=json?
#>  did you mean --format=png?
#>  did you mean --algo=bfs?
#>  did you mean --explain?
#>  did you mean --explain, or --version?
#>  did you mean --version?
#>  did you mean --algo?
#>  see mazesolve --help

mazegen --width=9
#! did you mean a size on its own, such as 41x15?
#? 2

# TEST mazegen_takes_two_numbers_and_dfs
mazegen --seed=1 -a dfs 21 9 >a.txt
mazegen --seed=1 -a backtracker 21x9 | cmp - a.txt && wc -l <a.txt
#> 9

mazegen 21 nine
#! give one size
#? 2

# TEST a_picture_and_its_extension_must_agree
mazesolve -f tiles -o a.png mazes/classic.txt
#! a.png: error: the tiles format is not what a .png file holds; name a .txt file, or leave out --format
#? 2

for pair in png:a.svg svg:a.json npy:a.csv gif:a.png; do mazesolve -f ${pair%:*} -o ${pair#*:} mazes/classic.txt; done 2>&1 | grep -c 'is not what'
ls
#> 4
#> mazes

mazesolve -f reading -o a.png mazes/classic.txt && mazesolve -f path -o a.csv mazes/classic.txt && head -1 a.csv
#> 1,1

# TEST a_missing_output_option_and_recursion_are_explained
mazesolve mazes/box.txt out.png >/dev/null
#! to write this file, put -o before its name
#? 2

mazesolve -r mazes
#! a directory on its own
#? 2
