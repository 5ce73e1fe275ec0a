"""What a script can rely on: the commands with their flags, and the keys of their JSON."""

import json
from pathlib import Path

import typer

ROOT = Path(__file__).parents[2]
RELEASE_1 = ROOT / "tests/releases/1"
REPORTS = {
    "judge": ["judge", ROOT / "scenes/cards/bareback.toml"],
    "judge with a fault": ["judge", ROOT / "scenes/cards/bareback-miss.toml"],
    "judge --quick": ["judge", "--quick", ROOT / "scenes/pyramid.toml"],
    "check": ["check", ROOT / "scenes/pyramid.toml"],
    "trial": ["trial", ROOT / "scenes/tower-of-three.toml", "--runs", "2", "--jobs", "1"],
    "lab": ["lab", "--quick", "barrel"],
    "replay circus": ["replay", RELEASE_1 / "saves/circus-mid-act.json"],
    "replay leo": ["replay", RELEASE_1 / "saves/leo-mid-day.json"],
    "simulate leo": ["simulate", "leo", "--games", "2"],
    "simulate circus": ["simulate", "circus", "--games", "1", "--players", "1", "--bot", "novice", "--seed", "1"],
}


def flags(command=None, name="tada"):
    """Each command, and the flags that it takes."""
    from tada.ui.cli.commands import app

    command = command or typer.main.get_command(app)
    found = {name: sorted(flag for each in command.params for flag in each.opts if flag.startswith("-"))}
    for word, below in getattr(command, "commands", {}).items():
        found |= flags(below, f"{name} {word}")
    return found


def keys(lines):
    """The path to every key in some lines of JSON. In a table of cards or tiles, `*` stands for the id."""

    def paths(value, path):
        if isinstance(value, list):
            for item in value:
                yield from paths(item, f"{path}[]")
        elif isinstance(value, dict):
            for key, item in value.items():
                below = f"{path}.{'*' if len(value) > 8 and all(type(v) is dict for v in value.values()) else key}"
                yield below
                yield from paths(item, below)

    return sorted({path for line in lines.splitlines() for path in paths(json.loads(line), "")})
