"""Can every card be built? Rebuilds each card's scene 20 times with 0.3 mm of error, and times the matcher.

usage: python tests/benchmarks/cards.py [BOX]
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.circus_acts import crowded_acts, rebuilds_that_score
from tada.sim.circus.box.pictures import pictured_cards
from tada.sim.circus.box.reader import as_box
from tada.sim.circus.scoring.applause import score
from tada.sim.circus.scoring.rules import card_rules
from tada.sim.circus.scoring.structure import Structure

RUNS = 20

box = as_box(sys.argv[1] if sys.argv[1:] else None)
for name, reading in crowded_acts().items():
    start = time.process_time()
    structure = Structure(reading)
    total = score(structure, card_rules(box, 1, list(box.demands), structure)).total
    print(f"{name}: {len(reading)} pieces, every demand, {total} points, {time.process_time() - start:.2f} s")
scored = {}
for card in pictured_cards(box):
    scored[card] = rebuilds_that_score(box, card, RUNS)
    print(f"{card:24} {scored[card]:2} of {RUNS}", flush=True)
print(f"{len(scored)} cards; the least is {min(scored.values())} of {RUNS}")
sys.exit(min(scored.values()) <= RUNS / 2)
