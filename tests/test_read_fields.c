/* Tables, lists, edges and matrices as pandas, NumPy, networkx and spreadsheets write them. */
#include "support/shell.h"

/* A file, the options for it, the cost (or "" if it is refused), and part of any message. */
struct example {
    const char *text, *options, *cost, *message;
};

static void check(const char *input, const struct example *examples, size_t count) {
    for (const struct example *example = examples; example < examples + count; example++) {
        char command[200];
        char output[40] = "";
        put_file("f", example->text);
        snprintf(command, sizeof command, "mazesolve --input=%s -f cost %s f", input, example->options);
        if (*example->cost)
            snprintf(output, sizeof output, "%s\n", example->cost);
        expect(command, !*output ? 2 : strcmp(example->cost, "none") == 0, output, example->message);
    }
}

TEST(numbering_is_no_part_of_a_grid) {
    static const struct example examples[] = {
        {",0,1,2\n0,1,9,1\n1,1,2,1\n", "", "4", ""},
        {",1,2,3\n1,1,9,1\n2,1,2,1\n", "", "4", ""},
        {",1,2,3\n1,1,9,1\n2,1,2,1\n", "--cost=2=5", "7", ""},
        {",0,1,2,\n0,1,9,1,\n1,1,2,1,\n", "", "4", ""},
        {",1,2\n1,9,9\n,,1\n", "--cost=nan=1", "4", ""},
        {"row,5,6,7\n3,1,9,1\n4,1,2,1\n", "", "4", ""},
        {"\t0\t1\t2\n0\t1\t9\t1\n1\t1\t2\t1\n", "", "4", ""},
        {"   0  1  2  3  4\n0  1  9  1  1  1\n1  1  2  1  1  1\n", "", "6", ""},
        {"0,1,2,3\n1,9,1,1\n1,2,1,1\n", "", "5", ""},
        {"1,2,3,4\n2,3,4,5\n", "", "14", ""},
        {"1,2,3\n4,8,2\n1,5,3\n", "", "10", ""},
        {"0,1.5,2.5\n1,3.5,1.5\n2,1.5,1.5\n", "-s 0,0 -g 1,2", "5.50000000", ""},
        {"\"1\" 5 6\n\"2\" 2 1\n", "", "3", ""},
        {",Unnamed: 0,0,1\n0,0,5,6\n1,1,2,1\n", "", "3", ""},
        {"id,a,b\n7,5,6\n3,2,1\n", "", "3", ""},
        {"     [,1] [,2] [,3]\n[1,]    5    6    1\n[2,]    2    1    1\n", "", "4", ""},
        {"# a b c d\n5 6 1 1 1\n2 1 1 1 1\n3 1 1 1 1\n# the end\n", "", "7", ""},
        {"3 x 3\n1 1 1\n1 2 1\n1 1 1\n", "", "4", ""},
        {"Costs,2024,\n1,5,1\n1,2,1\n", "", "4", ""},
        {"1,2\n3,4\n5,6\n", "", "12", ""},
        {"sand,mud,water\ngrass,wall,grass\ngrass,grass,grass\n", "--walls=wall --open=grass", "",
         "unknown symbol 'sand'"},
        {",north,east,west\n0,5,6,7\n1,1,2,1\n", "", "4", ""},
        {"\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"3\",2,1\n", "", "3", ""},
        {"   0  1  2\n0  1  9  1\n1  1  2  1\n", "", "4", ""},
        {"   north  east\n0      5     6\n1      3     7\n2      2     1\n", "", "6", ""},
        {"S,1,2,3\n1,2,3,4\n2,3,4,E\n", "", "11", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(a_mark_is_no_name_of_a_column) {
    static const struct example examples[] = {
        {"cell,E,W,N,S\n\"(1, 1)\",0,0,0,1\n\"(2, 1)\",1,0,1,1\n\"(3, 1)\",1,0,1,0\n", "", "", "error"},
        {"room,N,S\nhall,0,0\nattic,0,0\n", "", "", "error"},
        {"name,A,B,C\nr1,1,9,1\nr2,1,2,1\n", "", "4", ""},
        {"name,q,k,z\nr1,1,9,1\nr2,1,2,1\n", "", "4", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(a_row_that_ends_in_missing_values_is_kept) {
    static const struct example examples[] = {
        {"name,c0,c1,c2,c3,c4,c5\nrow0,1.5,2.5,1.5,1.5,1.5,1.5\nrow1,1.5,1.5,1.5,1.5,1.5,1.5\nrow2,,14.5,8.5,"
         ",,\n",
         "--walls=nan -s 1,1 -g 1,2", "14.50000000", ""},
        {"row0,,7.5,,,\nrow1,1.5,2.5,1.5,1.5,1.5\nrow2,1.5,1.5,1.5,1.5,1.5\n", "--walls=nan -s 1,1 -g 1,0",
         "7.50000000", ""},
        {"r0\t1\t5\t1\t1\nr1\t1\t2\t1\t1\nr2\n", "--cost=nan=4 -s 0,0 -g 0,2", "5", ""},
        {"2,9,2\n2,9,2\n3,4,\n", "--walls=nan -s 0,0 -g 1,2", "9", ""},
        {"2,9,2\n2,9,2\n3,4,\n", "-s 0,0 -g 1,1", "", "a value is missing"},
        {"6,5;3,5;\n1,5;2,5;1,5\n1,5;2,5;1,5\n", "--walls=nan -s 0,0 -g 1,0", "3.50000000", ""},
        {"2,3,\n1,5,1\n1,2,1\n", "--walls=nan", "4", ""},
        {"Costs,2024,\n1,5,1\n1,2,1\n", "--walls=nan", "4", ""},
        {"Costs,,,\nr0,1,5,1\nr1,1,2,1\n", "--walls=nan", "4", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(the_first_labelled_row_is_no_header) {
    static const struct example examples[] = {
        {"r0,1,4,6\nr1,1,9,1\nr2,1,2,1\nr3,9,9,1\nr4,9,9,1\n", "-s 0,0 -g 2,4", "7", ""},
        {"Oslo,1,6,4\nBern,1,9,1\nRome,1,2,1\n", "", "5", ""},
        {"name,1,2,3\nOslo,1,9,1\nBern,1,2,1\nRome,9,9,1\nRiga,9,9,1\n", "", "6", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(tables_are_read_as_they_are_printed) {
    static const struct example examples[] = {
        {"  1   9   1\n  1   2   1\n  9   9   1\n", "", "5", ""},
        {"   0  1  2\ny\n1  1  9  1\n2  1  2  1\n", "", "4", ""},
        {"    a  b  c\nid\n0   1  9  1\n1   1  2  1\n2   9  9  1\n", "", "5", ""},
        {"  My map\nEasy\n1 90 1\n1 2 1\n90 90 1\n", "", "5", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(a_spaced_out_table_with_costs_reads_back) {
    put_file("f", "# # # # #\n# S 5   #\n# # #   #\n# E 5   #\n# # # # #\n");
    expect("mazesolve f | mazesolve -f cost", 0, "14\n", "");
}

TEST(lettered_columns_are_no_ends_of_edges) {
    put_file("f", "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v\n"
                  "2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2\n"
                  "9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,1\n");
    expect("mazesolve -f cost f", 0, "43\n", "");
}

TEST(numbering_uses_up_no_symbols) {
    expect("(echo ,0,1; seq 0 999 | sed 's/$/,0,0/') | mazesolve -f cost", 0, "1000\n", "");
}

TEST(a_comma_in_a_number_is_decimal_or_is_refused) {
    static const struct example examples[] = {
        {"S\t1,200\tE\n1\t1,500\t1\n", "", "", "1:3: error: the comma in this number"},
        {"S,\"1,200\",E\n9,9,9\n", "", "", "1:3: error: the comma in this number"},
        {"S\t1,200\tE\n1\t2,5\t1\n", "", "2.20000000", ""},
        {"S;1.200;E\n1;2,5;1\n", "", "", "1:3: error: the point in this number"},
        {"S;1,200;E\n1;1,500;1\n", "", "2.20000000", ""},
    };
    check("auto", examples, COUNT_OF(examples));
    expect("printf 'a\\tb\\t1,200' | mazesolve --input=edges", 2, "", "1:5: error: the comma in this number");
}

TEST(empty_fields_beside_open_ground_are_floor) {
    static const struct example examples[] = {
        {"S,#,E\n,#,\n,,\n", "", "6", ""},
        {"S,#,E\n,,\n", "", "4", ""},
        {"S,#,#\n,,\n#,#,E\n", "", "4", ""},
        {"#,#,#,#\n#,S,#,#\n,,,\n#,#,E,#\n#,#,#,#\n", "", "3", ""},
        {"S,,,\n#,#,,\nE,,,\n", "", "6", ""},
        {"\" \",,\n,#,\nS,#,E\n", "", "6", ""},
        {",,,,,\n,#,#,#,#,\n,S,,,E,\n,#,#,#,#,\n,,,,,\n", "-s 0,1", "3", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(arrays_are_read_as_numpy_prints_them) {
    static const struct example examples[] = {
        {"array([[0, 1, 0],\n       [0, 0, 0]], dtype=uint8)\n", "", "3", ""},
        {"array([[0., 1.,\n        0.],\n       [0., 0.,\n        0.]], dtype=float32)\n", "", "3", ""},
        {"[[False  True False]\n [False False False]]\n", "", "3", ""},
        {"True,True,True,True\nFalse,False,False,False\nTrue,True,True,True\n", "", "3", ""},
        {"[[True, False], [True, True]]\n", "--walls=False", "2", ""},
        {"[[0 0 ... 0 0]\n [0 0 ... 0 0]]\n", "", "", "1:7: error: '...' stands for cells"},
        {"[[0 0]\n ...\n [0 0]]\n", "", "", "2:2: error: '...' stands for cells"},
        {"[0 1 0;0 0 0]", "", "3", ""},
        {"maze = [1, 5, ... % wide\n 1\n 2 Inf 1;\n];\n", "", "7", ""},
        {"[[np.float64(1.5), np.float64(2.5)], [np.int64(9), np.int64(1)]]", "", "3.50000000", ""},
        {"[\"S..\", \"...\", \"..E\"]\n", "", "4", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(infinity_is_a_wall_and_zero_is_no_cost) {
    static const struct example examples[] = {
        {"1,inf,1\n1,3,1\n", "-s 0,0 -g 2,0", "6", ""},
        {"inf,inf,inf\n1,1,1\n1,2,1\n1,1,1\n1,1,1\n", "-s 0,2 -g 2,2", "3", ""},
        {"S,1,1\n#,inf,1\n1,1,E\n", "", "4", ""},
        {"[[0, Infinity], [0, 0]]", "", "2", ""},
        {"1,0,1\n1,3,1\n", "", "", "1:3: error: the '3' on line 2 looks like a cost"},
        {"5,0,5\n5,inf,5\n", "", "", "--walls=0 or --cost=0=N"},
        {"1,0,1\n1,3,1\n", "--walls=0", "5", ""},
        {"1,0,1\n1,3,1\n", "--cost=0=2", "4", ""},
        {"0,1,0\n0,0,0\n", "--cost=0=2", "6", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(only_an_outer_wall_of_zeros_suggests_that_they_are_walls) {
    static const struct example examples[] = {
        {"000000\n011000\n000100\n010000\n000000\n", "", "9", ""},
        {"00000\n01110\n01010\n01110\n00000\n", "-s 0,0 -g 4,4", "8", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(a_required_mark_is_still_an_end) {
    static const struct example examples[] = {
        {"S..\n.#.\n..E\n", "--require=S", "4", ""},
        {"SK.\n.#.\n..E\n", "--require=SKE", "4", ""},
        {"S.K\n.#.\n...\n", "--require=SK", "2", ""},
        {"SP.\n.#G\n..E\n", "--require=PG", "4", ""},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(edges_are_read_as_programs_write_them) {
    static const struct example examples[] = {
        {",source,target\n0,2,1\n1,1,3\n2,0,3\n", "-s 2 -g 0", "3", ""},
        {"\tsource\ttarget\n0\t2\t1\n1\t1\t3\n2\t0\t3\n", "-s 2 -g 0", "3", ""},
        {",0,1,2\n0,a,b,3\n1,b,c,4\n", "-s a -g c", "7", ""},
        {"id,weight,target,source,colour\n7,3,b,a,red\n", "--directed -s a -g b", "3", ""},
        {",weight,u,v\n0,3,a,b\n1,4,b,c\n", "-s a -g c", "7", ""},
        {"u,cost,v\na,3,b\nb,4,c\n", "-s a -g c", "7", ""},
        {"a b {'meta': {'weight': 9}, 'weight': 2}\n", "-s a -g b", "2", ""},
        {"p max 3 \n", "-s p -g max", "3", ""},
        {"0,1,2\na,b,3\n", "-s a -g b", "3", ""},
        {"0,1\n0,2\n2,1\n", "-s 0 -g 1", "1", "1:1: warning: taking this line for an edge"},
        {"0,1\n1,2\n", "-s 0 -g 2", "2", ""},
        {"0 1 {'colour': 'a, b', 'weight': 3}\n1 2 {}\n2 3 {'weight': np.int64(2)}\n",
         "--cost=nan=1 -s 0 -g 3", "6", ""},
        {"(0, 0) (0, 1) {}\n", "-s '(0, 0)' -g '(0, 1)'", "1", ""},
        {"edge_id,start_node,end_node,length\n1,5,6,2.5\n2,6,7,3\n", "-s 5 -g 7", "5.50000000", ""},
        {"ToNodeId,FromNodeId,km\n6,5,2\n", "--directed -s 5 -g 6", "2", ""},
        {"user_id,item_id,cost\n6,5,2\n", "-s 5 -g 6", "2", ""},
        {"source,target,id\n1,2,100\n2,3,101\n", "-s 1 -g 3", "2", ""},
        {"source,target,weight,year\n1,2,3,1999\n", "-s 1 -g 2", "3", ""},
        {"a b {'travel_time': 2, 'name': 'x: y'}\n", "-s a -g b", "2", ""},
        {"\"from\" \"to\"\n\"1\" 4 5\n\"2\" 3 4\n", "-s 3 -g 5", "2", ""},
        {"# source,target,id\n1,2,100\n", "-s 1 -g 2", "1", ""},
        {"0 1 3\n1 2 4\n2 3 1\n3 0 9\n", "-s 0 -g 3", "8", ""},
        {"1,2.0\n2,1e+05\n100000,3.0\n", "-s 1 -g 3.0", "3", ""},
        {"1.0 1.1\n1 2\n", "-s 1.1 -g 2", "none", ""},
        {"[[1, 2, 5], [2, 7, 4]]", "-s 1 -g 7", "9", ""},
        {"# source -> target\n1 2 3\n2 3 4\n", "-s 1 -g 3", "7", ""},
        {"# u v c\n1 2 3\n2 3 4\n", "-s 1 -g 3", "7", ""},
        {",,0\n0,1,6.0\n1,0,6.0\n1,2,2.0\n", "-s 0 -g 2", "8", ""},
        {"from,to,\nA,B,3\nB,C,4\n", "-s A -g C", "7", ""},
        {"2\n1 2 3\n2 3 4\n", "-s 1 -g 3", "7", ""},
        {"+44 44\n44 1.0\n", "-s +44 -g 1.0", "2", ""},
        {"start,end\nstart,A\nA,b\n", "-s end -g b", "3", ""},
        {"NA,ZA\nZA,BW\n", "-s NA -g BW", "2", ""},
        {"1,2\n2,NA\nNA,3\n", "-s 1 -g 3", "", "2:3: error: this end of the edge is missing"},
        {"a b inf\nb c 1\n", "-s a -g c", "none", ""},
    };
    check("edges", examples, COUNT_OF(examples));
}

TEST(a_list_may_say_which_edges_are_directed) {
    static const struct example examples[] = {
        {"Source,Target,Type\na,b,Directed\nb,c,Undirected\nc,a,Directed\n", "-s b -g a", "2", ""},
        {"Source,Target,Type\na,b,Directed\nb,c,Undirected\nc,a,Directed\n", "-s c -g b", "1", ""},
        {"u,v,oneway\na,b,True\nb,c,False\n", "-s c -g a", "none", ""},
        {"u,v,bidirectional\na,b,1\nb,c,0\n", "-s b -g a", "1", ""},
        {"a b {'oneway': True}\n", "-s b -g a", "none", ""},
        {"# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n", "-s 2 -g 1", "none", ""},
        {"% asym unweighted\n% 1 2 2\n1 2\n", "-s 2 -g 1", "none", ""},
        {"# directed: false\n1 2\n", "-s 2 -g 1", "1", ""},
        {"from,to,relation\na,b,directed\nb,c,wrote\n", "-s c -g a", "2", ""},
        {"u,v,direction\na,b,north\n", "-s b -g a", "", "2:5: error: 'north' does not say whether"},
    };
    check("auto", examples, 4);
    check("edges", examples, COUNT_OF(examples));
}

TEST(a_hash_is_a_comment_or_part_of_a_name) {
    static const struct example examples[] = {
        {"A,Gate #1,50\nGate,B,1\nA,B,20\n", "-s A -g B", "20", ""},
        {"Gate #A,B,5\nB,Pier # 2,1\n", "-s 'Gate #A' -g 'Pier # 2'", "6", ""},
        {"A,B,5 #1 road, by the sea\nB,C,1 # a, b\n", "-s A -g B", "5", ""},
        {"A B 1 # one, two\nB C 2 #3\n", "-s A -g C", "3", ""},
        {"a,b\nb,c #2nd edge\n", "-s a -g c", "", "2:3: error: the # here could"},
        {"a,b\nb,Gate #2\n", "-s a -g 'Gate #2'", "2", ""},
        {"A,B #C\n", "-s A -g B", "", "1:3: error: the # here could"},
        {"from,to,cost\na,#x,2\n#x,b,3\n", "-s a -g b", "5", ""},
        {"#x,#y\n#y,#z\n", "-s '#x' -g '#z'", "2", ""},
        {"a,b,9\n#a,b,1\n", "-s a -g b", "9", ""},
        {"#some roads\na b\n", "-s a -g b", "1", ""},
        {"a,b\n#x,b\n#x,c\nc,d\n", "-s a -g d", "", "2:1: error: this could be a comment"},
    };
    check("edges", examples, COUNT_OF(examples));
}

TEST(matrices_may_be_nested_or_labelled) {
    static const struct example examples[] = {
        {"[[0, 3, 0], [3, 0, 4], [0, 4, 0]]", "-s 1 -g 3", "7", ""},
        {"array([[0., 3.,\n  inf], [3., 0., 4.],\n [inf, 4., 0.]], dtype=float32)", "-s 1 -g 3", "7", ""},
        {"[[False  True]\n [ True False]]", "-s 1 -g 2", "1", ""},
        {"[0 1\n 1 0]", "-s 1 -g 2", "1", ""},
        {"01 # packed\n10\n", "-s 1 -g 2", "1", ""},
        {",0,1,2\n0,0,3,0\n1,3,0,4\n2,0,4,0\n", "-s 0 -g 2", "7", ""},
        {"0,1,2\n0,3,0\n3,0,4\n0,4,0\n", "-s 0 -g 2", "7", ""},
        {"  a b\na 0 3\nb 3 0\n", "-s a -g b", "3", ""},
        {"sep=;\n0;2,5\n2,5;0\n", "-s 1 -g 2", "2.50000000", ""},
        {"a,0,3\nb,3,0\n", "-s a -g b", "3", ""},
        {",a,b\n0,0,3\n1,3,0\n", "-s a -g b", "3", ""},
        {",a,b\nb,3,0\na,0,3\n", "", "", "2:1: error: row 1 is labelled 'b'"},
        {",a,a\na,0,3\na,3,0\n", "", "", "1:4: error: each node needs its own label"},
        {"3\n0 3 0\n3 0 4\n0 4 0\n", "-s 1 -g 3", "7", ""},
        {"[0 3 0;3 0 4;0 4 0]", "-s 1 -g 3", "7", ""},
        {"\"\",\"V1\",\"V2\"\n\"1\",0,2\n\"2\",2,0\n", "-s V1 -g V2", "2", ""},
        {",2.0,3.0\n2.0,,9.0\n3.0,9.0,\n", "-s 2 -g 3", "5", ""},
        {"\t2\n2\t\t4\n\t4\n", "-s 1 -g 3", "6", ""},
        {"\ta\tb\tc\na\t\t\t4\nb\nc\t4\n", "-s a -g c", "4", ""},
        {"      a  b\nnode\na     0  3\nb     3  0\n", "-s a -g b", "3", ""},
        {"0\t\t2.5\n1\t3.5\n2\t\t4.5\n", "-s 2 -g 0", "8", ""},
        {"0\t\t2\n1\t3\n2\t\t4\n", "-s 2 -g 0", "", "--index=yes"},
        {"0\t\t2\n1\t3\n2\t\t4\n", "-s 2 -g 0 --index=yes", "7", ""},
        {"0,5,9,\n5,0,2,\n9,2,0,\n", "-s 1 -g 3", "7", ""},
        {",X,Y,Z\nX,0,1,2\nY,1,0,5\nZ,2,5,0\n", "-s Y -g Z", "3", ""},
    };
    check("adjacency", examples, COUNT_OF(examples));
    expect("printf ',e,f\\na,2,0\\nb,2,3\\nc,0,3\\n' | mazesolve --input=incidence -s a -g c -f cost", 0,
           "5\n", "");
}

TEST(a_typo_in_the_outer_wall_of_a_wide_maze_is_reported) {
    static const struct example examples[] = {
        {"##############\n##S   ##    ##\n##  ####  ####\n##    ##    ##\n####  ##  ####\n##        E ##\n"
         "#x############\n",
         "", "", "7:1: error: cells are two characters wide"},
    };
    check("auto", examples, COUNT_OF(examples));
}

TEST(a_scenario_of_version_0_is_verified_with_diagonals) {
    put_file("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
    put_file("a.scen", "version 0\n0 a.map 0 0 2 1 2.41\n");
    expect("mazesolve --scen=a.scen --verify | tail -1", 0, "1 of 1 optimal\n", "");
}

TEST(coordinates_may_have_an_index) {
    put_file("places", ",name,x,y\n0,a,0,0\n1,b,3,4\n");
    expect("echo a b 5 | mazesolve --input=edges --coordinates=places -s a -g b -f cost", 0, "5\n", "");
}

RUN_TESTS(S(numbering_is_no_part_of_a_grid), S(a_mark_is_no_name_of_a_column),
          S(a_row_that_ends_in_missing_values_is_kept), S(the_first_labelled_row_is_no_header),
          S(lettered_columns_are_no_ends_of_edges), S(tables_are_read_as_they_are_printed),
          S(numbering_uses_up_no_symbols), S(a_spaced_out_table_with_costs_reads_back),
          S(a_comma_in_a_number_is_decimal_or_is_refused), S(empty_fields_beside_open_ground_are_floor),
          S(arrays_are_read_as_numpy_prints_them), S(infinity_is_a_wall_and_zero_is_no_cost),
          S(only_an_outer_wall_of_zeros_suggests_that_they_are_walls), S(a_required_mark_is_still_an_end),
          S(edges_are_read_as_programs_write_them), S(a_list_may_say_which_edges_are_directed),
          S(a_hash_is_a_comment_or_part_of_a_name), S(matrices_may_be_nested_or_labelled),
          S(a_typo_in_the_outer_wall_of_a_wide_maze_is_reported),
          S(a_scenario_of_version_0_is_verified_with_diagonals), S(coordinates_may_have_an_index))
