"""Writes models as binary glTF and pictures as PNG."""

import json
import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Optional

from artkit.colour import Colour, Picture, to_linear
from artkit.model import Face, Model, Vector

JsonObject = dict[str, object]


def write_models(path: Path, models: Mapping[str, Model]) -> None:
    """`models` maps names to Models. Each becomes a mesh with a node of its own, in that order."""
    data = bytearray()
    views: list[JsonObject] = []
    accessors: list[JsonObject] = []
    materials: dict[tuple[Colour, bool], int] = {}
    meshes: list[JsonObject] = []

    def store(vectors: Sequence[Vector]) -> int:
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": 12 * len(vectors)})
        data.extend(b"".join(struct.pack("<3f", *vector) for vector in vectors))
        accessors.append({"bufferView": len(views) - 1, "componentType": 5126, "type": "VEC3",
                          "count": len(vectors), "min": list(map(min, zip(*vectors))),
                          "max": list(map(max, zip(*vectors)))})
        return len(accessors) - 1

    def primitive(face: Face) -> JsonObject:
        fan = [corner for i in range(2, len(face.points)) for corner in (0, i - 1, i)]
        attributes = {"POSITION": store([face.points[i] for i in fan])}
        if face.normals:
            attributes["NORMAL"] = store([face.normals[i] for i in fan])
        look = (face.colour, bool(face.normals))
        return {"attributes": attributes, "material": materials.setdefault(look, len(materials))}

    # One primitive a face keeps them in order, and of two faces in one plane the later shows.
    for name, model in models.items():
        meshes.append({"name": name, "primitives": [primitive(face) for face in model.faces]})

    text = json.dumps({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{"nodes": list(range(len(meshes)))}],
        "nodes": [{"name": name, "mesh": index} for index, name in enumerate(models)],
        "meshes": meshes,
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": to_linear(colour) + [1]},
                       "extensions": {} if lit else {"KHR_materials_unlit": {}}}
                      for colour, lit in materials],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data)}],
    }).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def write_picture(path: Path, width: int, height: int, colour_at: Picture) -> None:
    """`colour_at(x, y)` gives a colour, or None where the picture is clear."""

    def texel(colour: Optional[Colour]) -> bytes:
        return bytes(4) if colour is None else bytes((*colour, 255))

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = b"".join(b"\0" + b"".join(texel(colour_at(x, y)) for x in range(width)) for y in range(height))
    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0))
    texels = chunk(b"IDAT", zlib.compress(rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + texels + chunk(b"IEND", b""))
