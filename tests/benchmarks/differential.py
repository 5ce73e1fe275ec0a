"""Verdicts on random heaps, against MuJoCo and against themselves. python tests/benchmarks/differential.py [--help]

It needs the `test` extra. The exit status is 1 if a sure verdict is wrong, if 2% are unsure, or if 3% of the margins
disagree with the verdict. `tests/support/differential.py` says what is compared.
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

from support.differential import examine
from support.heaps import random_scene
from tada.sim import save_scene


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(time.time()), help="of the first; by default, fresh scenes")
    parser.add_argument("--scenes", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a folder for the scenes that are listed")
    options = parser.parse_args()
    print(f"{options.scenes} scenes from seed {options.seed}", flush=True)
    counts = Counter()
    for seed in range(options.seed, options.seed + options.scenes):
        found = examine(seed)
        counts.update(
            scenes=1,
            stand=found.stable,
            by_statics=found.method == "statics",
            unsure=not found.sure,
            wrong=found.is_wrong,
            close_calls=found.is_close_call,
            errors_of_mujoco=found.is_mujocos_error,
            errors_of_the_engine=found.is_engines_error,
            margins=found.margin_agrees is not None,
            bad_margins=found.margin_agrees is False,
        )
        has_error = found.is_mujocos_error or found.is_engines_error
        if found.disagreements or has_error or not found.sure or found.margin_agrees is False:
            print("WRONG" if found.is_wrong else "     ", found, flush=True)
            if options.keep:
                save_scene(random_scene(seed)[0], options.keep / f"heap-{seed}.toml")
        if counts["scenes"] % 50 == 0 or counts["scenes"] == options.scenes:
            totals = ", ".join(f"{name.replace('_', ' ')} {int(count)}" for name, count in counts.items())
            print(f"{totals}; {time.process_time():.0f} s of processor time", flush=True)
    too_unsure = counts["unsure"] >= 0.02 * options.scenes
    sys.exit(bool(counts["wrong"] or too_unsure or counts["bad_margins"] >= 0.03 * max(1, counts["margins"])))


if __name__ == "__main__":
    main()
