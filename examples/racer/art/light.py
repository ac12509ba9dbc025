"""The late sun that is baked into every colour: warm where it falls, and violet in the shade."""

from artkit.colour import Colour, mix, rgb
from artkit.model import Vector, dot, unit

TO_SUN = unit((-0.62, 0.66, 0.42))
HAZE = rgb(0xF4DCC4)


def shaded(colour: Colour, amount: float = 0.42) -> Colour:
    return mix(colour, rgb(0x201C50), amount)


def sunlit(colour: Colour, normal: Vector) -> Colour:
    """In four steps, which keeps the colours few enough for a 256-colour display."""
    light = dot(normal, TO_SUN)
    if light > 0.78:
        return mix(colour, rgb(0xFFF4C0), 0.22)
    if light > 0.5:
        return colour
    return shaded(colour, 0.2 if light > 0.1 else 0.42)
