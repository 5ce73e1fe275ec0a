"""Every tuned number of the physics stands in constants.py or tolerances.py, and every number there is used."""

import ast
import re
from collections import Counter
from pathlib import Path

from tada.sim.physics import constants, tolerances

FOLDER = Path(constants.__file__).parent
EXACT = {0, 0.5, 1, 90, 360, 1000, 1024}  # of formulas and units. So are small whole numbers, which index and count
ROUNDING = 1e-6  # anything as small as this only guards against rounding


def strays(source):
    """The numbers in some code that look tuned: any that is given a name or compared with, and any that is odd."""
    tree = ast.parse(source)
    named = [node.value for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(value := node.value) in (int, float):
            plain = value in EXACT or value <= ROUNDING or (isinstance(value, int) and value <= 24)
            if node in named or not plain:
                yield node.lineno, value


def test_the_search_finds_a_stray():
    assert list(strays("_ROUNDS = 4\ndef f(x):\n    return x[2] * 0.85 / 2 + 1e-9")) == [(1, 4), (3, 0.85)]


def test_no_tuned_number_has_strayed():
    files = [path for path in FOLDER.glob("*.py") if path.name not in ("constants.py", "tolerances.py")]
    assert [(path.name, *stray) for path in files for stray in strays(path.read_text(encoding="utf-8"))] == []


def test_every_constant_is_used():
    code = "\n".join(path.read_text(encoding="utf-8") for path in FOLDER.parent.rglob("*.py"))
    names = [name for name in (*vars(constants), *vars(tolerances)) if name.isupper()]
    uses = Counter(re.findall(r"\b[A-Z_0-9]+\b", code))
    assert [name for name in names if uses[name] < 2] == []
