#compdef mazegen
_arguments -s -S \
    '*'{-a+,--algo=}"[the kind of maze]:algo:(backtracker kruskal prim wilson division eller rooms caves random)" \
    --seed="[the same seed always gives the same maze]:seed: " \
    --braid="[open this share of the dead ends, making loops]:braid: " \
    --density="[the share of walls for random (default 25)]:density: " \
    {-h,--help}"[show this help]" \
    --version"[show the version]" \
    ':WIDTHxHEIGHT: '
