# The completions, as they are installed, work in each shell that this machine has.

# TEST every_script_has_every_option
names() {
    sed 's/ -l / --/' | grep -o -e '--[a-z][a-z-]*' | sort -u
}
for program in mazesolve mazegen; do
    $program --help | grep -E '^  (-., |    )--' | cut -c1-27 | names >wanted
    for shell in bash zsh fish; do
        $program --completions=$shell | names | diff wanted - && grep -c -x -e --algo wanted
    done
done
#> 1
#> 1
#> 1
#> 1
#> 1
#> 1

mazesolve --completions=csh
#! is bash|zsh|fish, not 'csh'
#? 2

# TEST bash_completes
need command -v bash
cat >try <<'END'
. "$BUILD"/completions/$1.bash
compopt() { :; }
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_$1; echo "${COMPREPLY[*]}"
END
bash try mazesolve --no-sh
#> --no-short-cuts

bash try mazesolve --algo = dij
#> dijkstra

bash try mazesolve -f su
#> summary

bash try mazesolve --cut-corners =
#> never one both

bash try mazegen --se
#> --seed=

# TEST the_bash_script_passes_shellcheck
need command -v shellcheck
mazesolve --completions=bash >a && mazegen --completions=bash >b && shellcheck a b
#? 0

# TEST zsh_completes
# Zsh completes only in a terminal, so this types into one and lets the line print itself.
need command -v zsh
cat >try <<'END'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -D -u'
zpty -w shell 'finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey "^T" finish'
zpty -w -n shell "$1"$'\t\C-t'
while zpty -r shell >/dev/null; do :; done
cat line
END
mkdir functions; for p in mazesolve mazegen; do cp "$BUILD"/completions/$p.zsh functions/_$p; done
#? 0

timeout 60 zsh -f try 'mazesolve --algo=dij'
#> mazesolve --algo=dijkstra 

timeout 60 zsh -f try 'mazesolve --scen=mazes/benchmark/yard.map.s'
#> mazesolve --scen=mazes/benchmark/yard.map.scen 

timeout 60 zsh -f try 'mazegen -a wil'
#> mazegen -a wilson 

# TEST fish_completes
need command -v fish
printf 'source "$BUILD"/completions/$argv[1].fish\ncomplete -C "$argv" | cut -f1\n' >try
HOME=$PWD fish -N try mazesolve --with-f
#> --with-filename

HOME=$PWD fish -N try mazesolve --algo=dij
#> --algo=dijkstra

HOME=$PWD fish -N try mazegen -a wil
#> wilson
