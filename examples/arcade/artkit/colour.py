"""Colours are (red, green, blue), each from 0 to 255, in sRGB."""

from collections.abc import Callable, Sequence
from typing import Optional

Colour = tuple[int, int, int]
Picture = Callable[[int, int], Optional[Colour]]  # The colour at (x, y), or None where it is clear.


def rgb(number: int) -> Colour:
    """From 0xRRGGBB."""
    return (number >> 16, number >> 8 & 255, number & 255)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b))
    return (red, green, blue)


def gradient(stops: Sequence[Colour], share: float) -> Colour:
    """The colour at `share`, from 0 to 1, along evenly spaced stops."""
    place = min(max(share, 0), 1) * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    return mix(stops[index], stops[index + 1], place - index)


def to_linear(colour: Colour) -> list[float]:
    return [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
