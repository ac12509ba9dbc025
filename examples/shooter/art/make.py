"""Usage: PYTHONPATH=examples/arcade python3 examples/shooter/art/make.py FOLDER

Writes the shooter's models and pictures there.
"""

import sys
from pathlib import Path

import pictures
import ships
from artkit.colour import rgb
from artkit.files import write_models, write_picture
from artkit.logo import HEIGHT, WIDTH, logo

folder = Path(sys.argv[1])
write_models(folder / "ship.glb", {"ship": ships.ship()})
write_models(folder / "models.glb", {
    "boulder": ships.rock(3, 6, rgb(0xE0B898)),
    "rock": ships.rock(8, 4, rgb(0xC8B0A8)),
    "dart": ships.dart(),
    "gunship": ships.gunship(),
    "health": ships.health(),
    "weapon": ships.weapon(),
    "gem": ships.gem(),
    "planet_0": ships.planet((0x58A8F8, 0x3870E0, 0x78C8F8), rings=0x404880),
    "planet_1": ships.planet((0xF06858, 0xC84050, 0xF08858)),
    "planet_2": ships.planet((0xB070D8, 0x8858C0), rings=0x483060),
})
write_picture(folder / "logo.png", WIDTH, HEIGHT,
              logo("SHOOTER", [rgb(c) for c in (0xFFFFFF, 0x90F0FF, 0x1890F0, 0xFF60B0)], rgb(0x101018)))
write_picture(folder / "chrome.png", 32, 32, pictures.chrome(32))
write_picture(folder / "glows.png", 4 * pictures.CELL, 4 * pictures.CELL, pictures.glows())
for name, seed, stops in (("violet", 11, (0x080820, 0x201450, 0x482070, 0x803880)),
                          ("teal", 23, (0x000C18, 0x082840, 0x105060, 0x287870)),
                          ("ember", 31, (0x100410, 0x381028, 0x682030, 0x984830))):
    write_picture(folder / f"{name}.png", pictures.SKY_SIDE, pictures.SKY_SIDE, pictures.nebula(seed, stops))
