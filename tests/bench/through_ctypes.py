"""Prints the milliseconds that one query on a NumPy array takes through the ctypes example, and in scikit-image."""
import math
import sys
import timeit
from pathlib import Path

import numpy as np
from skimage.graph import route_through_array

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "docs" / "examples"))
from numpy_grid import route  # noqa: E402

costs = np.random.default_rng(1).uniform(1, 9, (512, 512))
for name, goal in ("across the map", (511, 511)), ("12 cells each way", (12, 12)):
    def ours(goal: tuple[int, int] = goal) -> float:
        return route(costs, (0, 0), goal)[1]

    def theirs(goal: tuple[int, int] = goal) -> float:
        """It pays for the start too."""
        return float(route_through_array(costs, (0, 0), goal, fully_connected=False, geometric=False)[1] - costs[0, 0])

    if not math.isclose(ours(), theirs()):
        sys.exit(f"{name}: the costs differ")
    print(name, *(1000 * min(timeit.repeat(solve, number=1, repeat=5)) for solve in (ours, theirs)), sep="\t")
