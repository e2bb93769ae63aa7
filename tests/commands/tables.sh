# Tables: a .tsv has tabs and a .csv has commas, and every row has the columns of the header.

# TEST a_batch_has_a_row_for_each_maze
put_mazes
mazesolve a.txt shut.txt bad.txt -o all.csv 2>&-; cat all.csv
#> file,status,steps,cost
#> a.txt,solved,3,3
#> shut.txt,no_path,,
#> bad.txt,error,,

mazesolve -j2 a.txt shut.txt -o all.tsv; cat all.tsv
#> a.txt	solved	3	3
#> shut.txt	no_path	-	-

mazesolve -f csv --out-dir=out a.txt && cat out/a.csv
#> file,status,steps,cost
#> a.txt,solved,3,3

printf 'set 3,2 5\n1,1 3,1\n' | mazesolve --queries=- a.txt -o q.csv && cut -d, -f1-4 q.csv
#> file,status,steps,cost
#> a.txt,solved,2,2

# TEST the_csv_of_one_maze_is_its_distances
put_mazes
mazesolve a.txt -o a.csv && sed -n 2p a.csv
#> ,0,1,2,

# TEST a_name_stays_one_field_of_text
need_posix
put_mazes
cp a.txt '=1,"2".txt'; cp a.txt "$(printf 'b\nc')"
mazesolve -f csv =* b?c
#> file,status,steps,cost
#> "./=1,""2"".txt",solved,3,3
#> b\nc,solved,3,3

# TEST every_row_has_as_many_fields_as_the_header
put_mazes
for option in --compare --analyze --stats; do
    mazesolve -j2 $option bad.txt a.txt shut.txt -o t.csv 2>&-
    mazesolve -j2 $option bad.txt a.txt shut.txt -o t.tsv 2>&-
    echo $(awk -F, '{ print NF }' t.csv | uniq) $(awk -F'\t' '{ print NF }' t.tsv | uniq) $(grep -c ^file t.csv)
done
#> 10 10 1
#> 11 11 1
#> 6 6 1

# TEST an_analysis_and_a_comparison_as_tables
put_mazes
mazesolve --analyze a.txt -o a.tsv && cat a.tsv
#> file	status	open	reachable	regions	dead_ends	junctions	loops	shortest_paths	saturated	perfect
#> a.txt	solved	4	4	1	2	0	0	1	no	yes

mazesolve -a bfs,dfs a.txt -o c.csv && cut -d, -f1-8 c.csv
#> file,algo,status,steps,cost,optimal,expanded,explored
#> a.txt,bfs,solved,3,3,yes,4,4
#> a.txt,dfs,solved,3,3,no,4,4

# TEST counting_the_cells_of_paths
printf 'S..\n.#.\n..E\n' >ring.txt; put_mazes
mazesolve -f count ring.txt; mazesolve -f count --all-paths ring.txt
#> 5
#> 8

mazesolve --all-paths ring.txt shut.txt
#> ring.txt	8
#> shut.txt	none
#? 1

# TEST a_directory_can_list_names_to_pass_over
put_mazes
mkdir -p d/old d/new; cp a.txt d; for name in notes.txt x.draft.txt old/b.txt new/notes.txt; do cp bad.txt d/$name; done
printf '\357\273\277notes.txt\r\n# a.txt\r\n\r\n*.draft* \r\nold/\r\n' >d/.mazeignore
mazesolve d 2>messages; tail -1 messages
#> d/a.txt	solved	3	3
#> d/new/notes.txt	error	-	-
#> mazesolve: passed over d/notes.txt and 1 more, as not being mazes

# TEST results_that_are_saved_among_the_mazes_are_not_solved
mkdir d; cp mazes/sheet.csv mazes/list.json d
for _ in first second; do
    for name in a.csv a.tsv a.json; do mazesolve d -o d/$name 2>&-; done
    mazesolve --analyze d -o d/b.tsv 2>&-; mazesolve --compare d -o d/b.csv 2>&-
done
mazesolve d | cmp - d/a.tsv && cut -f1 d/a.tsv
#> d/list.json
#> d/sheet.csv
#! passed over d/a.csv and 4 more

mazesolve d -o d/sheet.csv
#! will not be overwritten
#? 2

# TEST an_extension_is_never_that_of_another_format
put_mazes
for wrong in 'png x.jpg' 'tiles x.pdf' 'csv x.xlsx' 'svg x.txt' 'csv x.tsv' 'distances x.tsv' 'summary x.csv' 'path x.png'; do
    set -- $wrong; mazesolve a.txt -f $1 -o $2 2>&1 | sed 's/.*name a \([.a-z]*\).*/\1/'
done | xargs; ls x.* 2>&-
#> .png .svg .csv .svg .csv .csv .tsv .txt
#? 2

mazesolve a.txt -f path -o x.csv && mazesolve a.txt -f json -o x.txt && mazesolve a.txt -f png -o x.tmp && echo x.*
#> x.csv x.tmp x.txt

# TEST a_list_of_analyses_has_a_line_for_a_failure
put_mazes
mazesolve --analyze bad.txt a.txt 2>&- | sed -n 1,2p
#> bad.txt	error	-	-
#> a.txt	open: 4
