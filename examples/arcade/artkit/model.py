"""Low-polygon models, made of flat-coloured faces. The axes are glTF's."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Optional, Union

from artkit.colour import Colour

Vector = tuple[float, ...]  # (x, y, z)
Point = Vector
Polygon = list[Point]
Outline = Sequence[tuple[float, float]]
Area = tuple[float, float, float, float]
Shade = Callable[[Colour, Vector], Colour]


class Face(NamedTuple):
    points: Polygon
    colour: Colour
    normals: Optional[list[Vector]]  # None for a face that takes no light at run time.


def minus(a: Vector, b: Vector) -> Vector:
    return tuple(x - y for x, y in zip(a, b))


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def unit(vector: Sequence[float]) -> Vector:
    return tuple(x / math.hypot(*vector) for x in vector)


def between(a: Vector, b: Vector, share: float) -> Vector:
    return tuple(x + (y - x) * share for x, y in zip(a, b))


def middle(points: Sequence[Point]) -> Point:
    return tuple(sum(axis) / len(points) for axis in zip(*points))


def normal_of(points: Polygon) -> Vector:
    """Newell's method, so that any three corners may lie in a line."""
    edges = list(zip(points, points[1:] + points[:1]))
    return unit([sum((a[i] - b[i]) * (a[j] + b[j]) for a, b in edges) for i, j in ((1, 2), (2, 0), (0, 1))])


def ring(centre: Point, radius: float, sides: int, turn: float = 0.0, depth: float = 1.0) -> Polygon:
    """A level regular polygon. `turn` is in sides, and `depth` stretches it along Z."""
    x, y, z = centre
    angles = [2 * math.pi * (i + turn) / sides for i in range(sides)]
    return [(x + radius * math.sin(a), y, z + depth * radius * math.cos(a)) for a in angles]


class Model:
    """With `shade(colour, normal)`, light is baked into the colours. Without it, Daub lights the faces."""

    def __init__(self, shade: Optional[Shade] = None) -> None:
        self.shade = shade
        self.faces: list[Face] = []

    def flat(self, points: Polygon, colour: Colour, facing: Optional[Vector] = None) -> None:
        """A convex face that takes no light. Its corners run counter-clockwise, unless `facing` says."""
        self.faces.append(Face(self._turned(points, facing), colour, None))

    def face(self, points: Polygon, colour: Colour, facing: Optional[Vector] = None) -> Polygon:
        """The same, lit. Returns its corners in the order given."""
        turned = self._turned(points, facing)
        normal = normal_of(turned)
        if self.shade:
            self.faces.append(Face(turned, self.shade(colour, normal), None))
        else:
            self.faces.append(Face(turned, colour, [normal] * len(turned)))
        return points

    def loft(self, rings: Sequence[Polygon], colours: Union[Colour, list[Colour]], caps: bool = True) -> None:
        """A skin over rings with equally many points, of which any may shrink to one.

        `colours` is one colour, or a list with one for each gap between rings.
        """
        count = max(map(len, rings))
        colours = colours if isinstance(colours, list) else [colours] * (len(rings) - 1)
        full = [points * (count // len(points)) for points in rings]
        for a, b, colour in zip(full, full[1:], colours):
            for i in range(count):
                points = list(dict.fromkeys([a[i - 1], a[i], b[i], b[i - 1]]))
                self.face(points, colour, minus(middle(points), middle(a + b)))
        for end, inner, colour in ((0, 1, colours[0]), (-1, -2, colours[-1])):
            if caps and len(rings[end]) > 2:
                self.face(rings[end], colour, minus(middle(rings[end]), middle(rings[inner])))

    def lathe(self, foot: Point, profile: Outline, sides: int, colours: Union[Colour, list[Colour]],
              turn: float = 0.0, depth: float = 1.0) -> None:
        """An upright solid from (height, radius) pairs."""
        x, y, z = foot
        self.loft([ring((x, y + up, z), radius, sides if radius else 1, turn, depth)
                   for up, radius in profile], colours)

    def box(self, low: Point, high: Point, colour: Colour) -> None:
        (x0, y0, z0), (x1, y1, z1) = low, high
        self.loft([[(x0, y, z0), (x1, y, z0), (x1, y, z1), (x0, y, z1)] for y in (y0, y1)], colour)

    def decal(self, quad: Polygon, facing: Vector, area: Area, colour: Colour, lift: float = 0.01) -> None:
        """An unlit patch just off a quad. `area` is (left, bottom, right, top) in shares of its sides."""
        normal = normal_of(self._turned(quad, facing))
        left, bottom, right, top = area
        points = [between(between(quad[0], quad[1], u), between(quad[3], quad[2], u), v)
                  for u, v in ((left, bottom), (right, bottom), (right, top), (left, top))]
        self.flat([tuple(p + lift * n for p, n in zip(point, normal)) for point in points], colour, facing)

    def seen_from(self, eyes: Sequence[Point]) -> "Model":
        """Drops the faces that turn their backs on all of these places."""
        self.faces = [face for face in self.faces
                      if any(dot(normal_of(face.points), minus(eye, face.points[0])) > 0 for eye in eyes)]
        return self

    def scaled(self, factor: float) -> "Model":
        self.faces = [face._replace(points=[tuple(factor * c for c in point) for point in face.points])
                      for face in self.faces]
        return self

    def rounded(self, share: float) -> "Model":
        """Leans each lit corner's normal towards the mean of the faces that meet there."""
        meeting: dict[Point, list[Vector]] = {}
        for face in self.faces:
            for point, normal in zip(face.points, face.normals or []):
                meeting.setdefault(point, []).append(normal)
        for face in self.faces:
            if face.normals:
                face.normals[:] = [unit(between(normal, middle(meeting[point]), share))
                                   for point, normal in zip(face.points, face.normals)]
        return self

    @staticmethod
    def _turned(points: Polygon, facing: Optional[Vector]) -> Polygon:
        return points[::-1] if facing and dot(normal_of(points), facing) < 0 else points
