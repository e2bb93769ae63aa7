"""Turns the mazes of the benchmark into puzzles that can be solved."""
import random
import string

from shapes import FLOOR, GOAL, START, WALL, Rows

Cell = tuple[int, int]


def reach(rows: Rows, shut: set[Cell]) -> list[Cell]:
    """The cells that the start can get to, and the shut ones that stop it, nearest first."""
    cells = [(row.index(START), y) for y, row in enumerate(rows) if START in row]
    seen = set(cells)
    for x, y in cells:
        for u, v in () if (x, y) in shut else ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (u, v) not in seen and 0 <= v < len(rows) and 0 <= u < len(rows[v]) and rows[v][u] != WALL:
                seen.add((u, v))
                cells.append((u, v))
    return cells


def with_items(rows: Rows, seed: int) -> Rows:
    for x, y in random.Random(seed).sample([(x, y) for x, y in reach(rows, set()) if rows[y][x] not in (START, GOAL)], 20):
        rows[y][x] = ord("$")
    return rows


def with_keys(rows: Rows, seed: int) -> Rows:
    """It has no goal, so all 26 are collected. Each lies at random where it can be fetched before its door."""
    chance = random.Random(seed)
    rows = [row.replace(b"E", b".") for row in rows]
    shut = set(chance.sample(reach(rows, set())[100:], 26))
    (x, y), *_ = reach(rows, set())
    for letter in string.ascii_lowercase:
        cells = reach(rows, shut)
        door = chance.choice([cell for cell in cells if cell in shut])
        key = chance.choice([(u, v) for u, v in cells if rows[v][u] == FLOOR and (u, v) not in shut])
        shut.remove(door)
        rows[key[1]][key[0]] = ord(letter)
        rows[door[1]][door[0]] = ord(letter.upper()) if letter != "s" else ord("?")
    rows[y][x] = ord("@")
    return [row.replace(b"?", b"S") for row in rows]
