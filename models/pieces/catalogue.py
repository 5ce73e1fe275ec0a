"""The built-in kinds. Each is a file in `kinds/`, and is built when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from tada.models.pieces.kind import BASIC_KINDS, Kind
from tada.models.pieces.props import read_kind


class _Catalogue(Mapping[str, Kind]):
    def __init__(self, folder: Path) -> None:
        found = {path.stem: path for path in sorted(folder.glob("*.toml"))}
        self._files = {name: found[name] for name in (*BASIC_KINDS, *found)}
        self._built: dict[str, Kind] = {}

    def __reduce__(self) -> str:
        return "BUILT_IN"  # another machine has its own, in another folder

    def __getitem__(self, name: str) -> Kind:
        if name not in self._built:
            self._built[name] = read_kind(self._files[name], self)
        return self._built[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


BUILT_IN: Mapping[str, Kind] = _Catalogue(Path(__file__).parent / "kinds")
