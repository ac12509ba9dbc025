"""Usage: PYTHONPATH=examples/arcade python3 examples/racer/art/make.py FOLDER

Writes the racer's models and pictures there.
"""

import sys
from pathlib import Path

import cars
import scenery
from artkit.colour import gradient, rgb
from artkit.files import write_models, write_picture
from artkit.logo import HEIGHT, WIDTH, logo
from artkit.model import Model
from light import HAZE

# The cameras stay over the road and look along it, so the far sides of things never show.
EYES = [(x, y, z) for x in (-9, 9) for y in (2, 9) for z in (-12, 240)]
SKY = [HAZE, rgb(0xC8DCEC), rgb(0x88C0F0), rgb(0x5498E8), rgb(0x3C78D8)]
TRAFFIC = [(cars.saloon, 0x2878E8), (cars.saloon, 0xFFC828), (cars.saloon, 0xF8F4EC), (cars.saloon, 0x9850D8),
           (cars.van, 0x20B8A8), (cars.van, 0xFF8030), (cars.lorry, 0x2878E8), (cars.lorry, 0x30A850)]

# art.cpp counts on this order.
models: dict[str, Model] = {}
for region in (scenery.meadow, scenery.coast, scenery.canyon, scenery.city, scenery.gate):
    for variant in range(1 if region is scenery.gate else 4):
        for detail in range(5):
            segment = scenery.segment(region, variant, detail)
            models[f"{region.__name__}_{variant}_{detail}"] = segment.seen_from(EYES)
for number, (build, paint) in enumerate(TRAFFIC):
    for detail in range(2):
        models[f"traffic_{number}_{detail}"] = build(rgb(paint), detail == 0).seen_from(EYES)
    models[f"traffic_{number}_2"] = cars.distant(build, rgb(paint))
for name, braking in (("player", False), ("braking", True)):
    for detail in range(2):
        models[f"{name}_{detail}"] = cars.player(detail == 0, braking)
for detail in range(2):
    models[f"skyline_{detail}"] = scenery.skyline(detail == 0)
models["shards"] = cars.shards()
models["shadow"] = cars.shadow(Model(), 1.0, 2.1)

folder = Path(sys.argv[1])
write_models(folder / "models.glb", models)
# Never drawn: it gives the colours of sky.cpp their places in a 256-colour palette.
write_picture(folder / "sky.png", 1, 17, lambda _, y: gradient(SKY, y / 16))
write_picture(folder / "logo.png", WIDTH, HEIGHT,
              logo("RACER", [rgb(c) for c in (0xFFFFFF, 0xFFE070, 0xFF9028, 0xF02838)], rgb(0x101018)))
