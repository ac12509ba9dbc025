"""Slanted, outlined lettering for a title screen."""

from artkit.colour import gradient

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


def logo(word, stops, outline):
    """Returns colour_at(x, y). `stops` colour the letters from top to bottom."""
    rows = [".".join(LETTERS[letter][row] for letter in word) for row in range(6)]
    across, down, top = min(3.6, (WIDTH - 12) / len(rows[0])), 4, 3
    left = (WIDTH - across * len(rows[0])) / 2

    def is_ink(x, y):
        row, column = (y - top) // down, int((x + (y - HEIGHT / 2) / 4 - left) // across)
        return 0 <= row < len(rows) and 0 <= column < len(rows[0]) and rows[row][column] == "#"

    def colour_at(x, y):
        if is_ink(x, y):
            return gradient(stops, (y - top) // 2 / 11)
        return outline if any(is_ink(x + i, y + j) for i in (-2, -1, 0, 1) for j in (-3, -2, -1, 0, 1)) else None

    return colour_at
