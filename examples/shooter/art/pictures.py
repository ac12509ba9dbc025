"""Each function returns colour_at(x, y) for a square picture."""

import math
import random
from collections.abc import Callable, Sequence

from artkit.colour import Colour, Picture, gradient, mix, rgb

SKY_SIDE = 128
CELL = 32  # The glows are a sheet of 4 by 4 cells.
BLAST_FRAMES = 12
BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def clouds(seed: int) -> Callable[[float, float], float]:
    """Smooth noise from about 0 to 1, which repeats when u or v has gone up by 1."""
    chance = random.Random(seed)
    grids = [[[chance.random() for _ in range(n)] for _ in range(n)] for n in (3, 6, 12, 24)]

    def sample(grid: list[list[float]], u: float, v: float) -> float:
        n = len(grid)
        (x, across), (y, down) = divmod(u * n, 1), divmod(v * n, 1)
        across, down = (t * t * (3 - 2 * t) for t in (across, down))
        return sum(grid[int(y + j) % n][int(x + i) % n] * (across if i else 1 - across)
                   * (down if j else 1 - down) for i in (0, 1) for j in (0, 1))

    return lambda u, v: sum(sample(grid, u, v) * 0.533 / (1 << octave) for octave, grid in enumerate(grids))


def nebula(seed: int, stops: Sequence[int]) -> Picture:
    density, swirl, chance = clouds(seed), clouds(seed + 1), random.Random(seed)
    colours, steps = [rgb(stop) for stop in stops], 9

    def colour_at(x: int, y: int) -> Colour:
        u, v = x / SKY_SIDE, y / SKY_SIDE
        level = (density(u + 0.3 * swirl(u, v), v + 0.3 * swirl(v, u)) - 0.3) * 2
        dither = 0.25 + BAYER[y % 4 * 4 + x % 4] / 32
        colour = gradient(colours, int(max(level, 0) ** 1.4 * steps + dither) / steps)
        return mix(colour, rgb(0xC0C8FF), 0.15 + 0.4 * chance.random()) if chance.random() < 0.004 else colour

    return colour_at


def chrome(side: int) -> Picture:
    """A mirror ball under a bright sky, over a warm horizon."""
    sky = [rgb(c) for c in (0x000008, 0x502818, 0xA87040, 0x000010, 0x102848, 0x406888, 0x88A8C0)]

    def colour_at(x: int, y: int) -> Colour:
        u, v = 2 * (x + 0.5) / side - 1, 1 - 2 * (y + 0.5) / side
        glint = math.exp(-((u + 0.4) ** 2 + (v - 0.55) ** 2) * 22)
        return mix(gradient(sky, 0.42 + 0.58 * v - 0.3 * u), rgb(0xFFFFFF), glint)

    return colour_at


def glows() -> Picture:
    """To be added, so black is clear: the frames of a blast, then a bolt, plasma, an exhaust and a halo."""
    fire = [rgb(c) for c in (0x000000, 0x581020, 0xD03810, 0xFF9020, 0xFFE070, 0xFFFFFF)]
    ice = [rgb(c) for c in (0x000000, 0x082878, 0x1890F0, 0x90F0FF, 0xFFFFFF)]
    plasma = [rgb(c) for c in (0x000000, 0x600848, 0xFF2888, 0xFFB0D8, 0xFFFFFF)]
    lumps = clouds(7)

    def blast(u: float, v: float, age: float) -> Colour:
        r = math.hypot(u, v)
        lump = lumps(u * 0.35 + age * 0.1, v * 0.35) - 0.5
        edge = min((0.92 - r + lump * 1.1) * 3, (1 - r) * 6, 1)
        hollow = max(0, age * 1.0 - 0.3 - r * 0.8)
        heat = 1.15 - 0.62 * age - 0.45 * r + lump * (0.9 + 1.5 * age) - hollow
        return gradient(fire, max(edge, 0) * heat)

    def colour_at(x: int, y: int) -> Colour:
        cell = y // CELL * 4 + x // CELL
        u, v = (2 * (c % CELL + 0.5) / CELL - 1 for c in (x, y))
        r = math.hypot(u, v)
        if cell < BLAST_FRAMES:
            return blast(u, v, cell / (BLAST_FRAMES - 1))
        return (gradient(ice, (1 - r) * (1.7 - 0.8 * v)),
                gradient(plasma, (1 - r) * 1.6),
                gradient(ice, (1 - math.hypot(u * (1.3 + 0.5 * v), v)) * (1.1 - 0.9 * v)),
                gradient(ice, 0.7 - abs(r - 0.8) * 3.6))[cell - BLAST_FRAMES]

    return colour_at
