"""Slanted, outlined lettering for a title screen."""

from collections.abc import Sequence
from typing import Optional

from artkit.colour import Colour, Picture, gradient

WIDTH, HEIGHT = 128, 32
LETTERS = {
    "A": (".###.", "##.##", "##.##", "#####", "##.##", "##.##"),
    "C": (".####", "##...", "##...", "##...", "##...", ".####"),
    "E": ("#####", "##...", "####.", "##...", "##...", "#####"),
    "H": ("##.##", "##.##", "#####", "##.##", "##.##", "##.##"),
    "O": (".###.", "##.##", "##.##", "##.##", "##.##", ".###."),
    "R": ("####.", "##.##", "##.##", "####.", "##.##", "##.##"),
    "S": (".####", "##...", "####.", ".####", "...##", "####."),
    "T": ("######", "..##..", "..##..", "..##..", "..##..", "..##.."),
}


def logo(word: str, stops: Sequence[Colour], outline: Colour) -> Picture:
    """Returns colour_at(x, y). `stops` colour the letters from top to bottom."""
    rows = [".".join(LETTERS[letter][row] for letter in word) for row in range(6)]
    across, down, top = min(3.6, (WIDTH - 12) / len(rows[0])), 4, 3
    left = (WIDTH - across * len(rows[0])) / 2

    def is_ink(x: int, y: int) -> bool:
        row, column = (y - top) // down, int((x + (y - HEIGHT / 2) / 4 - left) // across)
        return 0 <= row < len(rows) and 0 <= column < len(rows[0]) and rows[row][column] == "#"

    def colour_at(x: int, y: int) -> Optional[Colour]:
        if is_ink(x, y):
            return gradient(stops, (y - top) // 2 / 11)
        near_ink = any(is_ink(x + i, y + j) for i in (-2, -1, 0, 1) for j in (-3, -2, -1, 0, 1))
        return outline if near_ink else None

    return colour_at
