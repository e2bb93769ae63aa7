"""Ways to write down the rows of a maze of #, ., S and E."""
import struct
import zlib
from collections.abc import Callable

Speller = Callable[[list[str]], bytes]


def symbols(wall: str, floor: str, between: str = "", title: str = "") -> Speller:
    marks = {mark: mark.ljust(len(wall) if not between else 1) for mark in "SE"}
    cells = {"#": wall, ".": floor, **marks}
    return lambda rows: (title + "".join(between.join(map(cells.__getitem__, row)) + "\n" for row in rows)).encode()


def drawn(rows: list[str]) -> bytes:
    text = []
    for y, row in enumerate(rows):
        narrow = {"#": "|" if y % 2 else "+", ".": " "}
        wide = {"#": "---", ".": "   ", "S": " S ", "E": " E "}
        text += [(wide if x % 2 else narrow)[cell] for x, cell in enumerate(row)] + ["\n"]
    return "".join(text).encode()


def rgb_png(rows: list[str]) -> bytes:
    pixels = b"".join(b"\0" + b"".join(b"\0\0\0" if cell == "#" else b"\xff\xff\xff" for cell in row) for row in rows)
    chunks = b"IHDR" + struct.pack(">II5B", len(rows[0]), len(rows), 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(pixels), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


# Each comes with how many tiles make one of its steps.
SPELLINGS: dict[str, tuple[Speller, int]] = {
    "`#` and `.`": (symbols("#", "."), 1),
    "the same with a title": (symbols("#", ".", title="A maze\n"), 1),
    "`█` and space": (symbols("█", " "), 1),
    "`##` and two spaces": (symbols("##", "  "), 1),
    "`1,0`": (symbols("1", "0", ","), 1),
    "`1 0`": (symbols("1", "0", " "), 1),
    "`+---+`": (drawn, 2),
    "RGB PNG": (rgb_png, 1),
    "`⬛` and `🟩`": (symbols("⬛", "🟩"), 1),
    "`1.0 0.0`": (symbols("1.0", "0.0", " "), 1),
}
