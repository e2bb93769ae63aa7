# shellcheck shell=bash
_mazesolve() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
    # Bash makes the equals sign a word of its own.
    [ "$option" != = ] || option=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" != = ] || word=
    case $option in
    --algo | -a) choices='auto ping bfs dfs dijkstra astar greedy jps' ;;
    --moves) choices='4 8 6 26' ;;
    --cut-corners) choices='never one both' ;;
    --heuristic) choices='auto manhattan octile euclidean zero' ;;
    --facing) choices='N E S W' ;;
    --format | -f) choices='maze summary path moves cost json midpoints tiles distances edges dot png svg gif' ;;
    --color) choices='auto always never' ;;
    --input) choices='auto image edges adjacency incidence ros movingai voxels list hex lines floors wide table tiles' ;;
    --unknown) choices='wall open' ;;
    esac
    [[ $word != -* ]] || choices='--algo= --start= --goal= --moves= --cut-corners= --heuristic= --nearest --radius= --clearance=
        --turn-cost= --facing= --smooth --analyze --require= --queries= --scen= --verify --format= --output=
        --out-dir= --color= --stats --quiet --explored --heatmap --animate --compare --scale= --fps=
        --input= --walls= --open= --cost= --threshold= --unknown= --world --directed --coordinates=
        --max-cells= --explain --jobs= --help --version'
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -o default -F _mazesolve mazesolve
