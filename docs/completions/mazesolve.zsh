#compdef mazesolve
_arguments -s -S \
    '*'{-a+,--algo=}"[the solver]:algo:(auto ping bfs dfs dijkstra astar greedy jps)" \
    {-s+,--start=}"[a point X,Y, the symbol that marks it, or a node]:start: " \
    '*'{-g+,--goal=}"[a goal; of several, the cheapest to reach wins]:goal: " \
    --moves="[8 allows diagonals; 6 and 26 are for floors]:moves:(4 8 6 26)" \
    --cut-corners="[how many walls a diagonal may brush past]:cut-corners:(never one both)" \
    --heuristic="[the guess that astar and greedy go by]:heuristic:(auto manhattan octile euclidean zero)" \
    --nearest"[if there is no path, go as near as can be]" \
    --radius="[stay more than R from every wall]:radius: " \
    --clearance="[prefer the middle of passages, this strongly]:clearance: " \
    --turn-cost="[each quarter turn costs N]:turn-cost: " \
    --facing="[the way that the start faces]:facing:(N E S W)" \
    --smooth"[give waypoints joined by straight lines]" \
    --analyze"[count regions, dead ends, loops and shortest paths]" \
    --require="[every one of these must be reachable]:require: " \
    --queries="[answer each X,Y X,Y line; - is standard input]:queries:_files" \
    --scen="[run a Moving AI scenario, with diagonals]:scen:_files" \
    --verify"[check the scenario's published costs]" \
    {-f+,--format=}"[what to print]:format:(maze summary path moves cost json midpoints tiles distances edges dot png svg gif)" \
    {-o+,--output=}"[write to FILE, in the format of its extension]:output:_files" \
    --out-dir="[write a file for each maze in DIR]:out-dir:_files -/" \
    --color="[auto colours a terminal, unless NO_COLOR is set]:color:(auto always never)" \
    --stats"[also report cells expanded and time taken]" \
    {-q,--quiet}"[print only errors; the exit status is the answer]" \
    --explored"[also draw the cells that were searched]" \
    --heatmap"[colour a picture by the cost from the start]" \
    --animate"[play the search in the terminal]" \
    --compare"[run the solvers side by side]" \
    --scale="[pixels a cell, in a picture]:scale: " \
    --fps="[frames a second, in an animation (default 20)]:fps: " \
    --input="[the dialect of the maze]:input:(auto image edges adjacency incidence ros movingai voxels list hex lines floors wide table tiles)" \
    --walls="[these symbols are walls]:walls: " \
    --open="[these symbols are floor]:open: " \
    '*'--cost="[entering that symbol costs N; may be repeated]:cost: " \
    --threshold="[darker pixels are wall: 0 to 1, or 2 to 255]:threshold: " \
    --unknown="[what unknown space is, in a ROS map]:unknown:(wall open)" \
    --world"[take and print points in metres, in a ROS map]" \
    --directed"[a graph's edges run only one way]" \
    --coordinates="[NAME X Y lines, for A* in a graph]:coordinates:_files" \
    --max-cells="[refuse a larger maze (default 2147483648)]:max-cells: " \
    --explain"[say how each file was read, and why]" \
    {-j+,--jobs=}"[use N threads; 0 is one for each processor]:jobs: " \
    {-h,--help}"[show this help]" \
    --version"[show the version]" \
    '*:maze:_files'
