# The pictures, the recipes and the lists of options in the manual are true. test_docs.c runs its examples.

# TEST the_pictures_are_what_their_commands_make
mkdir -p docs/images
cat "$SOURCE"/README.md "$SOURCE"/docs/*.md | grep -o 'maze[sg][a-z]* [^`]* -o docs/images/[a-z.-]*' |
    sh -e && diff -r docs/images "$SOURCE"/docs/images
#? 0

# TEST every_link_leads_to_a_page_and_a_heading
# A heading's anchor is its text in lower case, with hyphens for spaces and no other punctuation.
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}
for page in "$SOURCE"/README.md "$SOURCE"/docs/*.md; do
    cd "$(dirname "$page")" || exit
    for link in $(grep -o -e '[]]([^):]*)' -e 'src="[^"]*"' "$page" | sed 's/^src="//; s/^](//; s/[)"]$//'); do
        file=${link%%#*}
        [ -e "${file:-$page}" ] || echo "$page: no $link"
        [ "$file" = "$link" ] || anchors "${file:-$page}" | grep -q -x -e "${link#*#}" || echo "$page: no $link"
        echo checked
    done
done | uniq
#> checked

# TEST gnu_parallel_spreads_a_batch
need command -v parallel
rm mazes
cp -r "$SOURCE"/mazes .
grep '| parallel' "$SOURCE"/docs/recipes.md | HOME=$PWD sh
test $? -eq 1 && mazesolve -f json $(find mazes -name '*.txt' | sort) | cmp - results.jsonl
#? 0

# TEST man_pages_and_the_manual_have_every_option
# The help is printed from the table of options, so whatever agrees with it agrees with the table.
sorted() {
    LC_ALL=C sort -u
}
names() {
    grep -o -e '--[a-z][a-z-]*' | sorted
}
cd "$SOURCE"/docs || exit
for program in mazesolve mazegen; do
    options=$($program --help | grep -E '^  (-., |    )--' | cut -c1-27 | names)
    listed=$($program --help | sed -n 's/^          \([a-z][a-z-]*\) .*/\1/p')
    own=$($program --help | sed -n 's/^  .*--[a-z-]*=\([^ ]*|[^ ]*\).*/\1/p' | tr '|' ' ')
    page=$(sed 's/\\-/-/g; s/\\f[BIR]/ /g' man/$program.1)
    [ "$(echo "$page" | names)" = "$options" ] || echo $program.1 has other options
    for choice in $listed $own; do
        echo "$page" | grep -q -w $choice || echo $program.1 lacks $choice
    done
    for option in $options; do
        grep -q -e "${option}[=\`]" command-line.md || echo the manual lacks $option
    done
    echo $options | grep -o -e --algo
done
#> --algo
#> --algo
