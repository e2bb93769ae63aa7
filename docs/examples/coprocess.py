"""Keeps mazesolve running, and sends it queries and edits. Usage: coprocess.py MAZE"""
import subprocess
import sys

command = ["mazesolve", "--queries=-", "--format=cost", sys.argv[1]]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as solver:
    def ask(line: str) -> str:
        """Every line gets one line back."""
        assert solver.stdin and solver.stdout
        print(line, file=solver.stdin, flush=True)
        return solver.stdout.readline().strip()

    print(ask("1,1 39,9"))
    print(ask("set 2,3 wall"))
    print(ask("1,1 39,9"))
