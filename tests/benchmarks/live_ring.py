"""Does a live ring hold what the judge calls sound? Standard pieces only, each layout kept awake for five seconds.

usage: python tests/benchmarks/live_ring.py [COUNT [SEED]]
"""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.building import acrobat_scene, holds_live, sloppy_tower
from support.statics import near_tipping, random_tower
from tada.scenes import FOLDER
from tada.sim.circus.box.box import STANDARD
from tada.sim.circus.box.pictures import picture, pictured_cards
from tada.sim.lab.trial import sloppily
from tada.sim.physics.initial_poses import lay_out
from tada.sim.physics.margin import margin_of
from tada.sim.physics.rebuild import plan_of
from tada.sim.physics.settle import stands
from tada.sim.scene.reader import load_scene

COUNT, SEED = map(int, [*sys.argv[1:], *["30", "0"][len(sys.argv) - 1 :]])
random = np.random.default_rng(SEED)


def sloppy(layout):
    return sloppily(plan_of(layout), 2.0, SEED, int(random.integers(10**6))).layout


FAMILIES = {
    "cards, rebuilt 2 mm off": lambda: sloppy(
        lay_out(picture(STANDARD, str(random.choice(pictured_cards(STANDARD)))).arrangement)
    ),
    "the grand finale, rebuilt 2 mm off": lambda: sloppy(lay_out(load_scene(FOLDER / "grand-finale.toml"))),
    "towers of 3 to 13, 0.3 to 2.5 mm from tipping": lambda: lay_out(
        acrobat_scene(near_tipping(random, True, pile=random_tower))
    ),
    "towers of 8 to 14, 0.5 mm and 3° off": lambda: lay_out(sloppy_tower(random, int(random.integers(8, 15)))),
}

for family, make in FAMILIES.items():
    sound = (layout for layout in iter(make, None) if stands(layout))
    dropped = [layout for _, layout in zip(range(COUNT), sound, strict=False) if not holds_live(layout, 5)]
    print(f"{family}: {COUNT - len(dropped)} of {COUNT} held", flush=True)
    for layout in dropped:
        margin = margin_of(layout)
        print(f"  dropped {len(layout.pieces)} pieces, with a margin of {margin.tilt_deg if margin else 0:.2f}°")
