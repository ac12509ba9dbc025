"""What flies. The player's ship faces -Z, and enemies +Z. Daub lights these, since they turn."""

import random
from collections.abc import Sequence
from typing import Optional

from artkit.colour import Colour, gradient, mix, rgb
from artkit.model import Model, Polygon, Vector, dot, ring, unit

UP = (0, 1, 0)


def section(z: float, half_width: float, top: float, x: float = 0.0) -> Polygon:
    """A diamond across a hull."""
    return [(x - half_width, 0, z), (x, top, z), (x + half_width, 0, z), (x, -0.5 * top, z)]


def both_sides(model: Model, outline: Polygon, colour: Colour, lit: bool = True) -> None:
    for side in (-1, 1):
        (model.face if lit else model.flat)([(side * x, y, z) for x, y, z in outline], colour, UP)


def ship() -> Model:
    """Its colours are dark, as the sphere map is added to them."""
    steel, blue = rgb(0x485470), rgb(0x1038A0)
    model = Model()
    model.loft([[(0, 0, -2.2)], section(-0.3, 0.5, 0.42), section(1.1, 0.42, 0.3)], steel)
    both_sides(model, [(0.5, 0, -0.3), (0.42, 0, 1.1), (1.45, -0.15, 1.2)], blue)
    both_sides(model, [(0.5, 0, -0.3), (1.45, -0.15, 1.2), (1.45, -0.15, 0.45)], steel)
    model.rounded(0.6)
    # Unlit faces take no sphere map, and cost a tenth as much.
    for x, colour in ((1.42, 0xD84818), (1.92, 0xFF9040)):
        both_sides(model, [(1.66, 0.08, -0.9), (x, -0.15, 0.85), (1.66, 0.08, 1.5)], rgb(colour), lit=False)
    both_sides(model, [(0, 0.27, -1.2), (0.24, 0.25, -0.35), (0, 0.45, -0.3)], rgb(0x102050), lit=False)
    return model.seen_from([(x, 16, 11) for x in (-20, 20)])


def dart() -> Model:
    model = Model()
    model.loft([[(0, 0, 1.3)], section(-0.3, 0.45, 0.5), [(0, 0, -0.9)]], [rgb(0xFFF0E0), rgb(0xFFB040)])
    both_sides(model, [(0.45, 0, -0.3), (0.2, 0, 0.55), (1.35, 0.25, -0.2)], rgb(0xFF4060))
    both_sides(model, [(0.45, 0, -0.3), (1.35, 0.25, -0.2), (1.2, 0.4, -1.3)], rgb(0xFF7088))
    return model.scaled(1.2)


def gunship() -> Model:
    model = Model()
    green = rgb(0x58D880)
    model.lathe((0, 0, 0), [(-0.3, 0.7), (0, 1.25), (0.45, 0.6)], 6, [rgb(0x285848), green], 0.5)
    model.flat(ring((0, 0.46, 0), 0.42, 6, 0.5), rgb(0xFFE860), UP)
    for side in (-1, 1):
        x = side * 1.5
        model.loft([[(x * 0.7, 0, 1.9)], section(0, 0.38, 0.45, x), [(x, 0, -1.2)]],
                   [rgb(0xE8F0E8), green])
    return model.scaled(1.15)


def rock(seed: int, sides: int, colour: Colour) -> Model:
    """Of radius about 1: two twisted rings between two poles, shaken."""
    chance = random.Random(seed)

    def shaken(points: Polygon) -> Polygon:
        return [tuple(c * size for c in point) for point in points
                for size in [0.85 + 0.35 * chance.random()]]

    upper, lower = (shaken(ring((0, y, 0), 0.9, sides, turn)) for y, turn in ((0.42, 0), (-0.42, 0.5)))
    top, bottom = shaken([(0.1, 0.95, 0), (0, -0.95, 0.1)])
    model = Model()
    for i in range(sides):
        for points in ([top, upper[i - 1], upper[i]], [upper[i - 1], lower[i - 1], upper[i]],
                       [lower[i - 1], lower[i], upper[i]], [bottom, lower[i - 1], lower[i]]):
            tint = colour if chance.random() < 0.7 else mix(colour, rgb(0x705060), 0.4)
            model.face(points, tint, points[0])
    return model


def health() -> Model:
    model = Model()
    green = rgb(0x60FF80)
    model.box((-0.25, -0.75, -0.25), (0.25, 0.75, 0.25), green)
    for side in (-1, 1):
        model.box((side * 0.25, -0.25, -0.25), (side * 0.75, 0.25, 0.25), green)
    return model


def weapon() -> Model:
    model = Model()
    for y in (-0.75, 0.05):
        model.lathe((0, y, 0), [(0, 0.7), (0.8, 0)], 4, rgb(0x60E0FF))
    return model


def gem() -> Model:
    model = Model()
    model.lathe((0, 0, 0), [(-0.75, 0), (0.15, 0.7), (0.5, 0.4)], 5, rgb(0xFFD830))
    return model


def planet(bands: Sequence[int], rings: Optional[int] = None) -> Model:
    """Of radius 1, seen from +Z, with its light baked in."""
    to_sun = unit((-0.75, 0.5, 0.45))

    def shade(colour: Colour, normal: Vector) -> Colour:
        light = round(6 * max(dot(normal, to_sun), 0) ** 0.7) / 6
        return gradient([mix(colour, rgb(0x100C28), 0.9), mix(colour, rgb(0x100C28), 0.45)], light)

    model = Model(shade)
    heights = (-1, -0.92, -0.7, -0.38, 0, 0.38, 0.7, 0.92, 1)
    model.lathe((0, 0, 0), [(y, (1 - y * y) ** 0.5) for y in heights], 12,
                [rgb(bands[i % len(bands)]) for i in range(len(heights) - 1)])
    model.seen_from([(x, y, 8) for x in (-3, 3) for y in (0, 5)])
    if rings:
        inner, outer = (ring((0, 0, 0), radius, 16) for radius in (1.3, 1.6))
        for i in range(16):
            model.flat([inner[i - 1], inner[i], outer[i], outer[i - 1]], rgb(rings), UP)
    return model
