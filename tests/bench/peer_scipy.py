"""SciPy's breadth_first_order on a sparse matrix of the maze."""
import sys

import numpy
from scipy.sparse import csgraph, csr_matrix

with open(sys.argv[1], "rb") as file:
    text = file.read()
line = text.index(b"\n") + 1
is_open = numpy.frombuffer(text, numpy.uint8) > ord("#")
across = numpy.flatnonzero(is_open[:-1] & is_open[1:])
down = numpy.flatnonzero(is_open[:-line] & is_open[line:])
ends = numpy.concatenate([across, down]), numpy.concatenate([across + 1, down + line])
graph = csr_matrix((numpy.ones(len(ends[0])), ends), shape=(len(text), len(text)))
_, parents = csgraph.breadth_first_order(graph, text.index(b"S"), directed=False)
steps, at = 0, parents[text.index(b"E")]
while at >= 0:
    steps, at = steps + 1, parents[at]
print(steps or "none")
