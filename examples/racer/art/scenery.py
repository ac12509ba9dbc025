"""Road segments. Each runs from Z = 0 to -LENGTH, and all that stands beside the road is part of it.

`detail` is 0 for the nearest, 1 for those farther off and 2 for the farthest. A slow device shows detail 3
nearby, with about a dozen faces, and detail 4 beyond, with half as many.
"""

import math
import random
from collections.abc import Callable
from typing import Optional

from artkit.colour import Colour, mix, rgb
from artkit.model import Model, Outline, Polygon, ring
from cars import AMBER, ASPHALT, BACK, GLASS, LAMP, UP, WHITE
from light import HAZE, shaded, sunlit

LENGTH = 20
OVERLAP = 0.4  # The ground reaches back under the nearer segment, so that rounding opens no crack.
LANE = 3.5
EDGE = 2 * LANE
KERB = EDGE + 0.9


class Segment(Model):
    def __init__(self, detail: int, dark: bool, seed: str) -> None:
        super().__init__(sunlit)
        self.detail = min(detail, 2)
        self.sparse = detail >= 3
        self.bare = detail == 4
        self.wide = (100, 180, 260, 75, 110)[detail]  # Enough to fill the view from as far as it is seen.
        self.dark = dark
        self.random = random.Random(seed)
        self.ground: Optional[Colour] = None

    def pick(self, low: float, high: float) -> float:
        return low + (high - low) * self.random.random()

    def strip(self, left: float, right: float, colour: Colour, near: float = 0, far: float = LENGTH) -> None:
        near = near or -OVERLAP
        self.flat([(left, 0, -near), (right, 0, -near), (right, 0, -far), (left, 0, -far)], colour, UP)

    def land(self, left: float, right: float, colour: Colour) -> None:
        """Segments are light and dark by turns, so that speed shows."""
        self.ground = colour
        self.strip(left, right, shaded(colour, 0.07) if self.dark else colour)

    def plain(self, colour: Colour) -> None:
        """The same land on both sides."""
        wide: float = self.wide
        sides = [(-wide, wide)] if self.bare else [(-wide, -KERB), (KERB, wide)]
        for left, right in sides:
            self.land(left, right, colour)

    def road(self) -> None:
        if self.bare:
            self.strip(-KERB, KERB, ASPHALT)
            return
        self.strip(-EDGE, EDGE, shaded(ASPHALT, 0.11) if self.dark else ASPHALT)
        pieces = (4, 2, 1)[self.detail]
        for side in (-1, 1):
            for i in range(pieces):
                colour = WHITE if (i + self.dark * pieces) % 2 else rgb(0xE03840)
                self.strip(side * EDGE, side * KERB, colour, i * LENGTH / pieces, (i + 1) * LENGTH / pieces)
        dashes = (((2, 7), (12, 17)), ((4, 14),), ((6, 19),) if self.sparse and self.dark else ())
        for near, far in dashes[self.detail]:
            for x in (-LANE, 0, LANE):
                self.strip(x - 0.12, x + 0.12, WHITE, near, far)

    def shadow(self, x: float, z: float, radius: float) -> None:
        if self.detail == 0:
            assert self.ground, "the land comes before what stands on it"
            self.flat(ring((x + radius * 0.5, 0, z - radius * 0.2), radius, 6), shaded(self.ground, 0.3), UP)

    def card(self, x: float, z: float, outline: Outline, colour: Colour) -> None:
        """A flat cut-out that faces the driver: all that a small or distant thing needs."""
        self.flat([(x + across, up, z) for across, up in outline], colour, BACK)

    def post(self, x: float, z: float, width: float, height: float, colour: Colour, foot: float = 0) -> None:
        self.card(x, z, [(-width / 2, foot), (width / 2, foot), (width / 2, height), (-width / 2, height)],
                  colour)

    def peak(self, x: float, z: float, radius: float, height: float, colour: Colour, top: float = 0) -> None:
        """Two cards, one lit and one in shade, that pass for a cone."""
        if self.bare:
            outline = [(-radius, 0), (radius, 0), (top, height), (-top, height)]
            self.card(x, z, list(dict.fromkeys(outline)), shaded(colour, 0.1))
            return
        ridge = [(radius * 0.3, 0), (top * 0.3, height)]
        for side, shade in ((-1, colour), (1, shaded(colour, 0.3))):
            self.card(x, z, list(dict.fromkeys([(side * radius, 0), *ridge, (side * top, height)])), shade)

    def pine(self, x: float, z: float, height: float) -> None:
        green, r = rgb(0x1F8A54), height * 0.28
        self.shadow(x, z, r)
        if self.sparse:
            self.peak(x, z, r, height, green)
            return
        if self.detail == 2:
            self.card(x, z, [(-r, height * 0.08), (r, height * 0.08), (0, height)], shaded(green, 0.2))
            return
        self.post(x, z, 0.5, height * 0.14, rgb(0x5C3C34))
        tiers = ([(0.14, 1), (0.48, 0.42), (0.48, 0.72), (1, 0)], [(0.14, 1), (1, 0)])[self.detail]
        self.lathe((x, 0, z), [(up * height, size * r) for up, size in tiers], 6 - 2 * self.detail, green)

    def tree(self, x: float, z: float, height: float, colour: Colour) -> None:
        r = height * 0.4
        self.shadow(x, z, r)
        self.post(x, z, 0.6, height * 0.3, rgb(0x6C4838))
        if self.detail == 2:
            self.card(x, z, [(r * across, height * up) for across, up in
                             ((-0.5, 0.3), (0.5, 0.3), (1, 0.6), (0.5, 1), (-0.5, 1), (-1, 0.6))], colour)
            return
        crown = [(0.3 * height, r * 0.55), (0.6 * height, r), (height, r * 0.45)]
        self.lathe((x, 0, z), crown, 6 - 2 * self.detail, colour)

    def palm(self, x: float, z: float, height: float, lean: float) -> None:
        self.shadow(x + lean, z, 1.5)
        self.card(x, z, [(-0.3, 0), (0.3, 0), (lean + 0.16, height), (lean - 0.16, height)], rgb(0x946040))
        leaves = ((-3.4, -1.5), (3.4, -1.6), (-3.0, 0.9), (3.1, 0.8), (0.5, 2.1), (-1.5, -2.4), (1.7, -2.3))
        for i, (across, up) in enumerate(leaves[:(7, 5, 4)[self.detail]]):
            bulge = 0.3 if across > 0 else -0.3
            outline = [(0, 0), (across, up), (across * 0.55 - up * bulge, up * 0.55 + across * bulge)]
            self.card(x + lean, z + 0.05 * (i + 1), [(a, height + b) for a, b in outline],
                      rgb((0x1F8A54, 0x58B848, 0x187050)[i // 2 % 3]))

    def cactus(self, x: float, z: float, height: float) -> None:
        green = rgb(0x3C9450)
        self.shadow(x, z, 0.9)
        self.card(x, z, [(-0.35, 0), (0.35, 0), (0.35, height - 0.3), (0, height), (-0.35, height - 0.3)],
                  green)
        for side, up in ((-1, 0.35 * height), (1, 0.5 * height)) if self.detail < 2 else ():
            colour = green if side < 0 else shaded(green, 0.2)
            self.card(x, z, [(side * 0.35, up), (side * 0.9, up), (side * 1.3, up + 0.5),
                             (side * 0.35, up + 0.5)], colour)
            self.post(x + side * 1.05, z, 0.5, up + 0.36 * height, colour, up + 0.5)

    def hill(self, x: float, radius: float, height: float, colour: Colour) -> None:
        """It reaches past the far end, which does no harm, as nearer segments are painted later."""
        if self.sparse:
            self.peak(x, -LENGTH, radius, height, colour, radius * 0.2)
            return
        profile = [(0, radius), (height * 0.7, radius * 0.5), (height, 0)]
        self.lathe((x, 0, -radius * 0.6), profile if self.detail < 2 else profile[::2], 6, colour, depth=0.6)

    def mesa(self, x: float, radius: float, height: float) -> None:
        profile = [(0, radius), (height * 0.35, radius * 0.7), (height * 0.75, radius * 0.64),
                   (height, radius * 0.6)]
        colours = [rgb(0xD87840), rgb(0xC05038), rgb(0xE89858)]
        if self.sparse:
            self.peak(x, -LENGTH / 2, radius * 0.8, height, colours[0], radius * 0.55)
            return
        if self.detail == 2:
            profile, colours = [profile[0], profile[1], profile[3]], colours[:2]
        self.lathe((x, 0, -LENGTH / 2), profile, 5, colours, self.pick(0, 1), min(1, 11 / radius))

    def building(self, x: float, width: float, height: float, colour: Colour) -> None:
        """`x` is its wall beside the road."""
        side, near, far = math.copysign(1, x), -3, -17
        self.box((x, 0, far), (x + side * width, height, near), colour)
        front: Polygon = [(x, 0, near), (x + side * width, 0, near), (x + side * width, height, near),
                          (x, height, near)]
        wall: Polygon = [(x, 0, near), (x, 0, far), (x, height, far), (x, height, near)]
        floors = 2 if self.sparse else int(height / 4.5)
        for quad, facing, glass in ((front, BACK, GLASS), (wall, (-side, 0, 0), mix(GLASS, colour, 0.3))):
            has_windows = self.detail == 0 or (facing == BACK and (self.detail == 1 or self.sparse))
            for floor in range(floors) if has_windows else ():
                self.decal(quad, facing, (0.1, (floor + 0.35) / floors, 0.9, (floor + 0.75) / floors),
                           glass, 0)

    def lamp(self, side: int) -> None:
        x = side * (KERB + 0.8)
        if self.detail < 2:
            self.post(x, -2, 0.22, 7, GLASS)
            self.card(x, -2, [(0, 7), (-side * 2.4, 7.3), (-side * 2.4, 7.65), (0, 7.25)], AMBER)

    def marker(self, side: int) -> None:
        if self.detail == 0:
            self.post(side * (KERB + 0.7), -10, 0.2, 0.8, WHITE)
            self.post(side * (KERB + 0.7), -10, 0.2, 1.05, LAMP, 0.8)

    def gantry(self) -> None:
        """At the far end, so that it is behind every car on this segment."""
        z, span = 0.1 - LENGTH, KERB + 1
        for side in (-1, 1):
            self.post(side * span, z, 0.7, 9.5, WHITE)
        self.post(0, z, 2 * span + 0.7, 11.9, GLASS, 9.5)
        squares = 6 if self.sparse else 14
        size = 2 * span / squares
        for i in range(squares) if self.detail < 2 or self.sparse else ():
            foot = 9.7 + i % 2
            self.post((i + 0.5) * size - span, z + 0.02, size, foot + 1, WHITE, foot)


def meadow(s: Segment, variant: int) -> None:
    s.plain(rgb(0x78C048))
    side = 1 if variant in (0, 3) else -1
    s.pine(side * s.pick(11, 13), -5, s.pick(8, 11))
    if not s.sparse or not s.dark:
        s.hill(side * s.pick(58, 70), s.pick(28, 34), s.pick(10, 20), rgb(0x58A848))
    s.tree(-side * s.pick(13, 17), -12, s.pick(6, 8), rgb((0x30A058, 0xF0A030, 0x30A058, 0xE86848)[variant]))
    if s.sparse:
        return
    s.pine(side * s.pick(18, 23), -14, s.pick(10, 14))
    if variant == 1:
        s.box((23, 0, -15), (32, 4.5, -5), WHITE)
        s.loft([[(22.4, 4.5, z), (32.6, 4.5, z), (27.5, 8, z)] for z in (-4.6, -15.4)], rgb(0xC05038))
        s.post(27.5, -4.95, 2.4, 3.2, GLASS)
    else:
        s.pine(-side * s.pick(24, 34), -8, s.pick(9, 13))
    s.marker(-1)
    s.marker(1)


def coast(s: Segment, variant: int) -> None:
    s.land(-21, -KERB, rgb(0xF8DC98))
    if s.sparse:
        s.land(-s.wide, -21, rgb(0x1C8CD0))
        s.land(KERB, s.wide, rgb(0x98C850))
        if not s.dark:
            s.palm((-12, 12)[variant // 2], -10, 8, 1)
        return
    s.strip(-s.wide, -34, rgb(0x1C8CD0))
    s.strip(-34, -21, rgb(0x48D0D8))
    if s.detail < 2:
        s.flat([(-21.6, 0, 0), (-20.4, 0, 0), (-19.2, 0, -10), (-20.4, 0, -LENGTH), (-21.6, 0, -LENGTH)],
               WHITE, UP)
    s.palm(s.pick(-13, -11), -6, s.pick(7, 9), s.pick(-1.2, 1.6))
    s.land(KERB, s.wide, rgb(0x98C850))
    s.palm(s.pick(11, 14), -15, s.pick(7, 9), s.pick(-1.6, 1))
    if s.dark:
        s.hill(s.pick(52, 60), 30, s.pick(12, 22), rgb(0x58A848))
    if variant == 0:
        x = s.pick(-60, -45)
        s.card(x, -10, [(-2.4, 0), (2.4, 0), (3.2, 1), (-3.2, 1)], LAMP)
        s.card(x, -10, [(-2.6, 1.3), (2, 1.3), (0.6, 8.5)], WHITE)
    if variant == 2:
        s.box((18, 0, -14), (27, 5, -5), WHITE)
        s.lathe((22.5, 5, -9.5), [(0, 7.2), (2.6, 0)], 4, rgb(0xE86848), 0.5)
        s.post(22.5, -4.95, 6, 3.8, rgb(0x1C8CD0), 2)


def canyon(s: Segment, variant: int) -> None:
    s.plain(rgb(0xF0B868))
    side = 1 if variant in (0, 3) else -1
    s.mesa(side * s.pick(30, 40), s.pick(12, 17), s.pick(12, 26))
    if s.dark and not s.sparse:
        s.mesa(-side * s.pick(65, 90), s.pick(18, 26), s.pick(16, 30))
    s.cactus(-side * s.pick(11, 15), -6, s.pick(3.5, 5))
    x, size = side * s.pick(11, 13), s.pick(1, 1.8)
    if s.detail < 2:
        s.shadow(x, -14, size)
        s.lathe((x, 0, -14), [(0, size), (size * 0.9, size * 0.5)], 5, rgb(0xD87840))
    s.marker(-1)
    s.marker(1)


def city(s: Segment, variant: int) -> None:
    walls = (0xF8F4EC, 0xE86848, 0x68A8D0, 0xF8DC98, 0x9888C0)
    s.plain(rgb(0xB8ACB0))
    for side in (-1, 1):
        if not s.sparse or s.dark == (side > 0):
            height = s.pick(10, 16 if s.sparse else 30)
            s.building(side * s.pick(14, 18), s.pick(12, 18), height, rgb(walls[(variant + 2 * side) % 5]))
        s.lamp(side)
    if not s.sparse:
        s.tree((11, -11)[variant % 2], -12, 5, rgb(0x58B848))


def gate(s: Segment, variant: int) -> None:
    s.plain(rgb(0xB8ACB0))
    s.gantry()


def segment(region: Callable[[Segment, int], None], variant: int, detail: int) -> Segment:
    s = Segment(detail, variant % 2 == 1, f"{region.__name__}{variant}")
    region(s, variant)
    s.road()
    return s


def skyline(fine: bool) -> Model:
    """Mountains and clouds on a ring round the camera, facing inwards."""
    model, chance = Model(), random.Random(5)

    def card(turn: float, radius: float, outline: Outline, colour: Colour) -> None:
        s, c = math.sin(2 * math.pi * turn), math.cos(2 * math.pi * turn)
        model.flat([(radius * s + x * c, y, x * s - radius * c) for x, y in outline], colour, (-s, 0, c))

    count = 9 if fine else 5
    for i in range(count):
        turn, y, w = (i + chance.random() / 2) / count, 22 + 18 * chance.random(), 11 + 8 * chance.random()
        if not fine:
            card(turn, 170, [(-w, y), (w, y), (w * 0.5, y + 3.5), (-w * 0.2, y + 5.5), (-w * 0.7, y + 3)],
                 rgb(0xFFFAF0))
            continue
        card(turn, 170, [(-w, y), (w, y), (w * 0.8, y + 2), (-w * 0.75, y + 2.4)], rgb(0xFFE8DC))
        for x, r in ((-0.25 * w, 0.42 * w), (0.3 * w, 0.3 * w)):
            card(turn, 169.9, [(x + r * a, y + 1.2 + r * b) for a, b in
                               ((-1.2, 0), (1.2, 0), (0.9, 0.55), (0.3, 0.9), (-0.4, 0.9), (-0.95, 0.5))],
                 rgb(0xFFFAF0))
    count = 16 if fine else 10
    for i in range(count):
        turn, radius = (i + chance.random() / 2) / count, (100, 130)[i % 2]
        w, h, ridge = 22 + 8 * chance.random(), 8 + 6 * chance.random() + 7 * (i % 2), 8 * chance.random()
        light, dark = (mix(rgb(c), HAZE, 0.15 + 0.25 * (i % 2)) for c in (0xB8A8D0, 0x8080C0))
        card(turn, radius, [(-w * 1.4, -h * 0.4), (ridge * 1.4, -h * 0.4), (0, h)], light)
        card(turn, radius, [(ridge * 1.4, -h * 0.4), (w * 1.4, -h * 0.4), (0, h)], dark)
        if fine and h > 12:
            card(turn, radius - 0.1, [(-w * 0.28, h * 0.72), (ridge * 0.36, h * 0.64), (0, h)], rgb(0xFFFAF0))
            card(turn, radius - 0.1, [(ridge * 0.36, h * 0.64), (w * 0.25, h * 0.75), (0, h)], rgb(0xD0CCEC))
    return model
