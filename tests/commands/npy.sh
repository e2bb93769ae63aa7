# NumPy's .npy files on the command line.

# Prints the header of a file that mazesolve wrote, and then its numbers.
show() {
    head -c 128 "$1" | tail -c 118 | sed 's/ *$//'
    od -An -v -j128 -tf8 "$1" | xargs
}

# TEST distances_are_written_as_an_array
printf 'S2#.\n..#E\n' | mazesolve -o d.npy
show d.npy
#> {'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }
#> 0 2 inf inf 1 2 inf inf

printf 'a b 2.5\nb c 1\nd e 1\n' | mazesolve --input=edges --start=b -o d.npy
show d.npy
#> {'descr': '<f8', 'fortran_order': False, 'shape': (5,), }
#> 2.5 0 1 inf inf

# TEST several_mazes_need_a_file_each
mazesolve -f npy mazes/classic.txt mazes/terrain.txt
#! --out-dir=DIR
#? 2

mazesolve -q -f npy --out-dir=out mazes/classic.txt mazes/terrain.txt
ls out
#> classic.npy
#> terrain.npy

# TEST an_array_is_read_from_a_pipe
printf 'S.\n#E\n' | mazesolve -f npy | mazesolve --cost=0=1
#> 0*,1*
#> inf,2*

# TEST what_follows_the_array_gets_a_warning
(printf 'S.\n#E\n' | mazesolve -f npy && echo more) | mazesolve --cost=0=1 -f cost
#> 3
#! goes on after its first array

# TEST an_archive_is_refused_by_name
printf 'PK\3\4%022d\11\0\0\0arr_0.npy' 0 | mazesolve
#! .npz archive
#? 2

# TEST an_array_of_bit_masks_is_walls_as_a_table_of_them_is
printf '\223NUMPY\1\0\100\0%-64s\11\5\3\12\15\6\14\5\7' "{'descr':'|u1','fortran_order':False,'shape':(3,3)}" >a.npy
for input in auto walls table npy; do mazesolve -f cost --input=$input a.npy; done
#> 4
#> 4
#> 21
#> 4
