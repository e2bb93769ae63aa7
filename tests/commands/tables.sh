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

echo '1,1 3,1' | mazesolve --queries=- a.txt -o q.csv && cut -d, -f1-4 q.csv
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
#> mazesolve: 2 files were passed over
