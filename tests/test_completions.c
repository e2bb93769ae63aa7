/* The completions, as they are installed, work in each shell that this machine has. */
#include "support/shell.h"

static void skip_without(const char *program) {
    struct text command = {0};
    text_add(&command, "command -v %s >/dev/null", program);
    const int status = system(command.bytes); /* NOLINT(cert-env33-c) */
    free(command.bytes);
    if (status != 0)
        skip();
}

#define INSTALLED BUILD_DIR "/completions/"

TEST(every_script_has_every_option) {
    put_file("check",
             "names() { sed 's/ -l / --/' | grep -o -e '--[a-z][a-z-]*' | sort -u; }\n"
             "for program in mazesolve mazegen; do\n"
             "  $program --help | grep -E '^  (-., |    )--' | cut -c1-27 | names >wanted\n"
             "  for shell in bash zsh fish; do\n"
             "    $program --completions=$shell | names | diff wanted - && grep -c -x -e --algo wanted\n"
             "  done\n"
             "done\n");
    expect("sh check", 0, "1\n1\n1\n1\n1\n1\n", "");
    expect("mazesolve --completions=csh", 2, "", "is bash|zsh|fish, not 'csh'");
}

TEST(bash_completes) {
    skip_without("bash");
    put_file("try", ". " INSTALLED "$1.bash\n"
                    "compopt() { :; }\n"
                    "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                    "_$1; echo \"${COMPREPLY[*]}\"\n");
    expect("bash try mazesolve --no-sh", 0, "--no-short-cuts\n", "");
    expect("bash try mazesolve --algo = dij", 0, "dijkstra\n", "");
    expect("bash try mazesolve -f su", 0, "summary\n", "");
    expect("bash try mazesolve --cut-corners =", 0, "never one both\n", "");
    expect("bash try mazegen --se", 0, "--seed=\n", "");
}

TEST(the_bash_script_passes_shellcheck) {
    skip_without("shellcheck");
    expect("mazesolve --completions=bash >a && mazegen --completions=bash >b && shellcheck a b", 0, "", "");
}

/* Zsh completes only in a terminal, so this types into one and lets the line print itself. */
TEST(zsh_completes) {
    skip_without("zsh");
    put_file(
        "try",
        "zmodload zsh/zpty\n"
        "zpty shell zsh -f -i\n"
        "zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -D -u'\n"
        "zpty -w shell 'finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey \"^T\" finish'\n"
        "zpty -w -n shell \"$1\"$'\\t\\C-t'\n"
        "while zpty -r shell >/dev/null; do :; done\n"
        "cat line\n");
    expect("mkdir functions; for p in mazesolve mazegen; do cp " INSTALLED "$p.zsh functions/_$p; done", 0,
           "", "");
    expect("timeout 60 zsh -f try 'mazesolve --algo=dij'", 0, "mazesolve --algo=dijkstra \n", "");
    expect("timeout 60 zsh -f try 'mazesolve --scen=mazes/benchmark/yard.map.s'", 0,
           "mazesolve --scen=mazes/benchmark/yard.map.scen \n", "");
    expect("timeout 60 zsh -f try 'mazegen -a wil'", 0, "mazegen -a wilson \n", "");
}

TEST(fish_completes) {
    skip_without("fish");
    put_file("try", "source " INSTALLED "$argv[1].fish\ncomplete -C \"$argv\" | cut -f1\n");
    expect("HOME=$PWD fish -N try mazesolve --with-f", 0, "--with-filename\n", "");
    expect("HOME=$PWD fish -N try mazesolve --algo=dij", 0, "--algo=dijkstra\n", "");
    expect("HOME=$PWD fish -N try mazegen -a wil", 0, "wilson\n", "");
}

RUN_TESTS(S(every_script_has_every_option), S(bash_completes), S(the_bash_script_passes_shellcheck),
          S(zsh_completes), S(fish_completes))
