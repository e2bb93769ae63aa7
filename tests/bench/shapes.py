"""The mazes of the benchmark that mazegen does not make. Each is square, with a wall all round it."""
import math
import random

Rows = list[bytearray]
WALL, FLOOR, START, GOAL = b"#.SE"


def walled(inside: Rows) -> Rows:
    """Adds the wall, and puts the ends in opposite corners."""
    inside[0][0], inside[-1][-1] = START, GOAL
    edge = b"#" * (len(inside[0]) + 2)
    return [bytearray(edge), *(bytearray(b"#" + row + b"#") for row in inside), bytearray(edge)]


def noise(size: int, seed: int) -> Rows:
    chance = random.Random(seed)
    return walled([bytearray(chance.choices(b"123456789", k=size - 2)) for _ in range(size - 2)])


def hills(size: int, seed: int) -> Rows:
    """Digits that rise and fall smoothly, as the sum of two products of waves."""
    chance = random.Random(seed)

    def wave(length: float) -> list[float]:
        phase, step = chance.uniform(0, math.tau), math.tau / (length * chance.uniform(0.8, 1.2))
        return [math.sin(phase + step * at) for at in range(size - 2)]

    across, down = list(zip(wave(400), wave(130))), zip(wave(400), wave(130))
    return walled([bytearray(int(ord("5") + 0.5 + 2.9 * broad_x * broad_y + 1.5 * fine_x * fine_y)
                             for broad_x, fine_x in across) for broad_y, fine_y in down])


def corridor(size: int, _seed: int) -> Rows:
    """One corridor, two cells wide, that winds from side to side."""
    rows = [bytearray(b"." * (size - 2)) for _ in range(size - 2)]
    for y in range(2, size - 3, 3):
        rows[y] = bytearray(b"..".rjust(size - 2, b"#") if y % 2 == 0 else b"..".ljust(size - 2, b"#"))
    return walled(rows)


def stairs(size: int, _seed: int) -> Rows:
    """One corridor that winds between diagonal walls, each with a gap at the other end from the last."""
    side = size - 2
    rows = [bytearray(b"." * side) for _ in range(side)]
    for index, diagonal in enumerate(range(3, 2 * side - 4, 3)):
        crossed = range(max(0, diagonal - side + 1), min(diagonal, side - 1) + 1)
        for y in crossed[2:] if index % 2 else crossed[:-2]:
            rows[y][diagonal - y] = WALL
    return walled(rows)


def add_goals(rows: Rows) -> Rows:
    """Adds two goals, three quarters of the way along the last row and down the last column."""
    last = (len(rows) - 3) | 1
    for y in last, last * 3 // 4 | 1:
        rows[y][rows[y].rindex(FLOOR, 0, None if y < last else last * 3 // 4 + 1)] = GOAL
    return rows


def sealed_goals(size: int, count: int, seed: int) -> Rows:
    """Open ground, with all the goals behind a wall across its last tenth."""
    rows = walled([bytearray(b"." * (size - 2)) for _ in range(size - 2)])
    barrier = size * 9 // 10
    rows[barrier] = bytearray(b"#" * size)
    rows[-2][-2] = FLOOR
    for cell in random.Random(seed).sample(range((size - 2 - barrier) * (size - 2)), count):
        rows[barrier + 1 + cell // (size - 2)][1 + cell % (size - 2)] = GOAL
    return rows


def with_prices(rows: Rows, seed: int) -> Rows:
    """Gives each floor cell a price from 1 to 9."""
    chance = random.Random(seed)
    return [bytearray(price if cell == FLOOR else cell for cell, price in zip(row, chance.choices(b"123456789", k=len(row))))
            for row in rows]


def with_rules(rows: Rows, seed: int) -> Rows:
    """Adds two portals near the middle, and an arrow to the east or the south in about one cell of a thousand."""
    chance, size = random.Random(seed), len(rows)
    for at in size * 2 // 5 | 1, size // 2 | 1:
        rows[at][rows[at].index(FLOOR, at)] = ord("%")
    for _ in range(size * size // 1000):
        row, x = chance.choice(rows), chance.randrange(size)
        row[x] = chance.choice(b">v") if row[x] == FLOOR else row[x]
    return rows


def raster(size: int, seed: int, spelling: str) -> Rows:
    """A table of the costs of hills, each with a random fraction added, in a spelling such as %.3f."""
    chance = random.Random(seed)
    return [bytearray(",".join(spelling % (cell % 16 + chance.random()) for cell in row[1:-1]).encode())
            for row in hills(size + 2, seed)[1:-1]]
