"""peer_skimage.py MOVES FILE: scikit-image's cost from S to the nearest E.

With 4 moves it sums the cells of the path, which is our cost plus that of the start. With 8 it cuts corners, and
prices a move by the mean of its two cells, so it solves our problem only on empty ground.
"""
import sys

import numpy
from skimage.graph import MCP, route_through_array

diagonals = sys.argv[1] == "8"
with open(sys.argv[2], "rb") as file:
    text = file.read()
symbols = numpy.frombuffer(text, numpy.uint8).reshape(-1, text.index(b"\n") + 1)[:, :-1]
table = numpy.ones(256)
table[ord("1"):ord("9") + 1] = range(1, 10)
table[ord("#")] = -1  # A negative price cannot be entered.
start, goals = numpy.argwhere(symbols == ord("S"))[0], numpy.argwhere(symbols == ord("E"))
if len(goals) == 1:
    try:
        _, cost = route_through_array(table[symbols], start, goals[0], fully_connected=diagonals, geometric=diagonals)
    except ValueError:  # This is how it says that there is no path.
        cost = numpy.inf
else:
    # route_through_array takes one goal, so this calls the search that it wraps.
    assert not diagonals
    costs, _ = MCP(table[symbols], fully_connected=False).find_costs([start], goals, find_all_ends=False)
    cost = costs[tuple(goals.T)].min()
print("none" if numpy.isinf(cost) else cost - (0 if diagonals else 1))
