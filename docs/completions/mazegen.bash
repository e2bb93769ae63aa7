# shellcheck shell=bash
_mazegen() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
    # Bash makes the equals sign a word of its own.
    [ "$option" != = ] || option=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" != = ] || word=
    case $option in
    --algo | -a) choices='backtracker kruskal prim wilson division eller rooms caves random' ;;
    esac
    [[ $word != -* ]] || choices='--algo= --seed= --braid= --density= --help --version'
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -F _mazegen mazegen
