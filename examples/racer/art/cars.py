"""Cars face -Z and stand on Y = 0. Their sizes match those in rules.hpp."""

import math
import random
from collections.abc import Callable, Sequence

from artkit.colour import Colour, mix, rgb
from artkit.model import Area, Model, Outline, Polygon
from light import shaded, sunlit

Builder = Callable[[Colour, bool], Model]

ASPHALT = rgb(0x5A5868)
TYRE = rgb(0x1A1824)
STEEL = rgb(0xD8D8E0)
GLASS = rgb(0x24345C)
GLINT = rgb(0x6C9CD0)
LAMP = rgb(0xFF4830)
AMBER = rgb(0xFFC040)
WHITE = rgb(0xF8F4EC)
BACK, UP = (0, 0, 1), (0, 1, 0)


def hull(model: Model, profile: Outline, half_width: float, colour: Colour,
         taper: float = 0.0) -> tuple[list[Polygon], Polygon, Polygon]:
    """A side view of (z, y) points, given width. Returns the quad across each edge, and the two sides."""
    floor = min(y for _, y in profile)
    sides: list[Polygon] = [[(side * (half_width - taper * (y - floor)), y, z) for z, y in profile]
                            for side in (-1, 1)]
    left, right = sides
    model.loft([left, right], colour)
    return [[left[i], right[i], right[i + 1], left[i + 1]] for i in range(len(profile) - 1)], left, right


def mirrored(model: Model, quad: Polygon, area: Area, colour: Colour, lift: float = 0.01) -> None:
    left, bottom, right, top = area
    for patch in (area, (1 - right, bottom, 1 - left, top)):
        model.decal(quad, BACK, patch, colour, lift)


def wheels(model: Model, half_width: float, axles: Sequence[float], radius: float, clearance: float,
           fine: bool) -> None:
    for side in (-1, 1):
        inner, outer = side * (half_width - 0.42), side * half_width
        rear = max(axles) + radius * 0.8
        model.flat([(inner, 0, rear), (outer, 0, rear), (outer, clearance, rear), (inner, clearance, rear)],
                   TYRE, BACK)
        for axle in axles if fine else ():
            for lift, size, colour in ((0.01, 1.08, TYRE), (0.02, 0.55, STEEL)):
                model.flat([(outer + side * lift, radius + size * radius * math.cos(a),
                             axle + size * radius * math.sin(a))
                            for a in (math.pi * (i + 0.5) / 4 for i in range(8))], colour, (side, 0, 0))


def cabin(model: Model, profile: Outline, half_width: float, paint: Colour, fine: bool) -> Polygon:
    """`profile` runs from the foot of the rear window over the roof. Returns the roof."""
    quads, left, right = hull(model, profile, half_width, paint, taper=0.36)
    model.decal(quads[0], BACK, (0.07, 0.14, 0.93, 0.9), GLASS)
    if fine:
        model.decal(quads[0], BACK, (0.09, 0.66, 0.91, 0.88), GLINT, 0.02)
        for side, points in ((-1, left), (1, right)):
            model.decal([points[i] for i in (0, 3, 2, 1)], (side, 0, 0), (0.08, 0.12, 0.94, 0.86), GLASS)
    return quads[1]


def shadow(model: Model, half_width: float, half_length: float,
           colour: Colour = shaded(ASPHALT, 0.62)) -> Model:
    """It falls ahead and to the right."""
    x, z = half_width + 0.08, half_length + 0.12
    model.flat([(-x, 0, z), (x, 0, z), (x + 0.6, 0, z - 0.6), (x + 0.6, 0, -z - 0.4), (-x, 0, -z)],
               colour, UP)
    return model


def tail(model: Model, quad: Polygon, fine: bool) -> None:
    mirrored(model, quad, (0.04, 0.52, 0.26, 0.86), LAMP)
    if fine:
        model.decal(quad, BACK, (0, 0, 1, 0.26), TYRE)
        model.decal(quad, BACK, (0.38, 0.4, 0.62, 0.72), WHITE)


def saloon(paint: Colour, fine: bool) -> Model:
    model = shadow(Model(sunlit), 0.95, 2.1)
    quads, _, _ = hull(model, [(2.1, 0.3), (2.1, 0.92), (-1.3, 0.92), (-2.1, 0.74), (-2.1, 0.3)], 0.95, paint)
    tail(model, quads[0], fine)
    cabin(model, [(1.5, 0.92), (0.95, 1.5), (-0.45, 1.5), (-1.15, 0.92)], 0.9, paint, fine)
    wheels(model, 0.95, (1.35, -1.35), 0.36, 0.3, fine)
    return model


def van(paint: Colour, fine: bool) -> Model:
    model = shadow(Model(sunlit), 1.0, 2.3)
    quads, _, _ = hull(model, [(2.3, 0.32), (2.3, 1.15), (-2.2, 1.15), (-2.3, 0.32)], 1.0, paint)
    tail(model, quads[0], fine)
    cabin(model, [(2.3, 1.15), (2.15, 1.95), (-1.6, 1.95), (-2.2, 1.15)], 1.0, WHITE, fine)
    wheels(model, 1.0, (1.45, -1.45), 0.38, 0.32, fine)
    return model


def lorry(paint: Colour, fine: bool) -> Model:
    model = shadow(Model(sunlit), 1.2, 3.6)
    quads, left, right = hull(model, [(3.6, 0.55), (3.6, 3.0), (-1.8, 3.0), (-1.8, 0.55)], 1.2, WHITE)
    model.decal(quads[0], BACK, (0, 0.42, 1, 0.66), shaded(paint, 0.2))
    mirrored(model, quads[0], (0.04, 0.03, 0.22, 0.13), LAMP)
    hull(model, [(-1.9, 0.55), (-1.9, 2.4), (-3.2, 2.4), (-3.6, 1.4), (-3.6, 0.55)], 1.15, paint)
    if fine:
        model.decal(quads[0], BACK, (0.49, 0.02, 0.51, 0.98), GLASS, 0.02)
        for side, points in ((-1, left), (1, right)):
            model.decal([points[i] for i in (0, 3, 2, 1)], (side, 0, 0), (0, 0.42, 1, 0.66), paint)
    wheels(model, 1.2, (2.6, -2.6), 0.5, 0.55, fine)
    return model


def distant(build: Builder, paint: Colour) -> Model:
    """The back of a car, for when it is a few pixels wide."""
    backs: dict[Builder, tuple[float, float, float, Colour]] = {
        saloon: (0.95, 0.92, 1.5, GLASS), van: (1, 1.3, 1.95, WHITE), lorry: (1.2, 1.6, 3, WHITE)}
    half, waist, height, top = backs[build]
    roof = half if build is lorry else half * 0.7
    model = Model(sunlit)
    for low, high, width, colour in ((0, 0.35, half, TYRE), (0.35, waist, half, paint),
                                     (waist, height, roof, top)):
        model.face([(-half, low, 2), (half, low, 2), (width, high, 2), (-width, high, 2)], colour)
    return model


def player(fine: bool, braking: bool) -> Model:
    paint = rgb(0xF02838)
    model = Model(sunlit)
    body = [(2.0, 0.24), (2.1, 0.78), (1.55, 0.86), (-0.9, 0.86), (-2.1, 0.5), (-2.1, 0.24)]
    quads, _, _ = hull(model, body, 1.0, paint)
    roof = cabin(model, [(1.35, 0.86), (0.45, 1.28), (-0.3, 1.28), (-0.9, 0.86)], 0.8, paint, fine)
    if fine:
        model.decal(quads[0], BACK, (0.03, 0.5, 0.97, 0.9), TYRE)
    mirrored(model, quads[0], (0.06, 0.58, 0.32, 0.82), rgb(0xFFF0C8) if braking else rgb(0xFFA030), 0.02)
    wheels(model, 1.0, (1.35, -1.3), 0.36, 0.24, fine)
    if not fine:
        model.flat([(-1, 1.02, 2.15), (1, 1.02, 2.15), (1, 1.09, 1.72), (-1, 1.09, 1.72)], WHITE, UP)
    else:
        wing, _, _ = hull(model, [(2.15, 1.06), (2.15, 1.13), (1.72, 1.09)], 1.0, WHITE)
        for x in (-0.66, 0.58):
            model.box((x, 0.86, 1.8), (x + 0.08, 1.06, 2.0), TYRE)
        model.decal(quads[0], BACK, (0.12, 0, 0.88, 0.28), TYRE)
        mirrored(model, quads[0], (0.2, 0.06, 0.28, 0.22), STEEL, 0.02)
        model.decal(quads[0], BACK, (0.4, 0.54, 0.6, 0.84), AMBER, 0.02)
        for quad in (roof, quads[3]):
            for left in (0.38, 0.53):
                model.decal(quad, UP, (left, 0, left + 0.09, 1), WHITE)
        model.decal(wing[1], UP, (0.38, 0, 0.62, 1), mix(paint, WHITE, 0.1))
    return model


def shards() -> Model:
    """What flies off in a crash, within a radius of about 1."""
    model, chance = Model(), random.Random(2)
    for i in range(14):
        turn, reach = math.pi * (i + chance.random()) / 14, 0.5 + 0.5 * chance.random()
        corners = ((reach, turn), (reach - 0.22, turn + 0.07), (reach - 0.2, turn - 0.07))
        model.flat([(r * math.cos(a), r * math.sin(a), i / 100) for r, a in corners],
                   (AMBER, WHITE, LAMP)[i % 3], BACK)
    return model
