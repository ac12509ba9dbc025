"""Colours are (red, green, blue), each from 0 to 255, in sRGB."""


def rgb(number):
    """From 0xRRGGBB."""
    return (number >> 16, number >> 8 & 255, number & 255)


def mix(a, b, share):
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b))


def gradient(stops, share):
    """The colour at `share`, from 0 to 1, along evenly spaced stops."""
    place = min(max(share, 0), 1) * (len(stops) - 1)
    index = min(int(place), len(stops) - 2)
    return mix(stops[index], stops[index + 1], place - index)


def to_linear(colour):
    return [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
