complete -c mazegen -f
complete -c mazegen -s a -l algo -x -a 'backtracker kruskal prim wilson division eller rooms caves random' -d "the kind of maze"
complete -c mazegen -l seed -x -d "the same seed always gives the same maze"
complete -c mazegen -l braid -x -d "open this share of the dead ends, making loops"
complete -c mazegen -l density -x -d "the share of walls for random (default 25)"
complete -c mazegen -s h -l help -d "show this help"
complete -c mazegen -l version -d "show the version"
