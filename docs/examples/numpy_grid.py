"""Solves a NumPy array through ctypes. It needs mazesolve to be installed."""
import shutil
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_double, c_int, c_int32, c_size_t, c_ssize_t, c_void_p
from pathlib import Path

import numpy as np


class Point(Structure):
    _fields_ = [("x", c_int32), ("y", c_int32), ("z", c_int32)]


def load(name: str) -> CDLL:
    """The system may not know of a library that was just installed, so this also looks near the mazesolve program."""
    try:
        return CDLL(name)
    except OSError:
        program = shutil.which("mazesolve")
        for pattern in ("lib*", "lib/*") if program else ():
            for path in Path(str(program)).resolve().parent.parent.glob(f"{pattern}/{name}"):
                return CDLL(str(path))
        raise


lib = load("libmazesolve.so.2")
for name, result, arguments in [
    ("maze_reader_new", c_void_p, []),
    ("maze_reader_error", c_void_p, [c_void_p]),
    ("maze_read_costs", c_int, [c_void_p, c_void_p, Point, c_ssize_t, POINTER(c_void_p)]),
    ("maze_free", None, [c_void_p]),
    ("maze_search_new", c_void_p, []),
    ("maze_search_error", c_void_p, [c_void_p]),
    ("maze_solve_between", c_int, [c_void_p, c_void_p, Point, POINTER(Point), c_size_t]),
    ("maze_search_path", c_size_t, [c_void_p, c_void_p, c_size_t]),
    ("maze_search_cost", c_double, [c_void_p]),
    ("maze_message_text", c_char_p, [c_void_p]),
]:
    getattr(lib, name).restype, getattr(lib, name).argtypes = result, arguments
reader, search = lib.maze_reader_new(), lib.maze_search_new()


def route(costs: np.ndarray, start: tuple[int, int], goal: tuple[int, int]) -> tuple[np.ndarray, float]:
    """The (x, y) points of the cheapest path, of which there may be none, and its cost. A cost of 0 is a wall."""
    costs = np.ascontiguousarray(costs, dtype=np.float64)
    height, width = costs.shape
    maze = c_void_p()
    if lib.maze_read_costs(reader, costs.ctypes.data, Point(width, height, 1), costs.strides[0], byref(maze)):
        raise ValueError(lib.maze_message_text(lib.maze_reader_error(reader)).decode())
    try:
        if lib.maze_solve_between(search, maze, Point(*start), Point(*goal), 1):
            raise ValueError(lib.maze_message_text(lib.maze_search_error(search)).decode())
        path = np.empty((lib.maze_search_path(search, None, 0), 3), dtype=np.int32)
        lib.maze_search_path(search, path.ctypes.data, len(path))
        return path[:, :2], lib.maze_search_cost(search) if len(path) else np.inf
    finally:
        lib.maze_free(maze)


if __name__ == "__main__":
    points, cost = route(np.array([[1, 9, 1], [1, 0, 1], [1, 1.5, 1]]), (0, 0), (2, 0))
    print(cost, points.tolist())
