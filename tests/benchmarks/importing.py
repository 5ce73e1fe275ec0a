"""What imports cost: each in a fresh process with an empty cache, and with the loading of its libraries."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).parents[1]))

from support.designs import pawn
from support.junk import JUNK, scribble

IMPORT = """
import json, sys, time
from pathlib import Path
from tada.models import BadInput
from tada.models.pieces.opening import open_prop
try:
    open_prop(Path(sys.argv[1]))
    outcome = "opened"
except BadInput:
    outcome = "refused"
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([outcome, time.process_time(), int(peak.split()[1]) / 1000]))
"""
FILES = {
    "giraffe.svg": (Path(__file__).parents[1] / "models/importing/designs/giraffe.svg").read_bytes,
    "scribble.svg": lambda: scribble(1000),
    "even-odd-scribble.svg": lambda: scribble(1000, 'polygon fill-rule="evenodd"'),
    **{f"{2 * n * n}-faces.stl": lambda n=n: pawn(n).export(file_type="stl") for n in (100, 316, 500)},
    **{name: lambda make=make: make(10) for name, (make, _) in JUNK.items()},
}


def main():
    for name in sys.argv[1:] or FILES:
        with tempfile.TemporaryDirectory() as folder:
            size = Path(folder, name).write_bytes(FILES[name]())
            command, variables = [sys.executable, "-c", IMPORT, Path(folder, name)], os.environ | {"TADA_HOME": folder}
            ran = subprocess.run(command, env=variables, capture_output=True, check=True, timeout=60)
        outcome, seconds, megabytes = json.loads(ran.stdout)
        print(f"{name}, {size / 1000:,.0f} kB: {outcome} in {seconds:.1f} s of processor and {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
