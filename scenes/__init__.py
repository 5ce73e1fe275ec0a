"""The shipped scenes: the sandbox's gallery, the regression suite and the benchmarks' input."""

from __future__ import annotations

from pathlib import Path

FOLDER = Path(__file__).parent


def scene_files(folder: Path = FOLDER) -> list[Path]:
    """The TOML files in and below a folder, in order, less hidden ones such as editors and macOS leave."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() == ".toml"
        and not path.is_dir()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
