"""Print what Tada needs to run, a cluster included, one to a line. With --lowest, each is pinned to its floor."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["cluster"]:
    print(requirement.replace(">=", "==") if "--lowest" in sys.argv else requirement)
