"""What does haste cost? Scripted players build every card's picture, with each hand.

usage: python tests/benchmarks/hands.py [BOX]
"""

import sys
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.stackers import BRISK, CAREFUL, HASTY, performs
from tada.sim.circus.box.pictures import pictured_cards
from tada.sim.circus.box.reader import as_box

PLAYERS = [("free", "careful", CAREFUL), ("free", "brisk", BRISK), ("free", "hasty", HASTY), ("gentle", "hasty", HASTY)]

box = as_box(sys.argv[1] if sys.argv[1:] else None)
cards, missed = pictured_cards(box), {}
for style, name, manner in PLAYERS:
    results = {card: performs(box, card, style, manner) for card in cards}
    missed[name] = lost = [card for card, (scored, _) in results.items() if not scored]
    seconds = mean(seconds for _, seconds in results.values())
    print(f"{style:6} {name:7} {len(cards) - len(lost)} of {len(cards)} cards, {seconds:.1f} s each", flush=True)
    if 0 < len(lost) < len(cards) / 2:
        print("  missed:", ", ".join(lost), flush=True)
sys.exit(bool(missed["careful"]))
