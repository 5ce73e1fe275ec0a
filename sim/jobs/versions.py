"""The versions that must match on two machines for a job to give the same result on both."""

from __future__ import annotations

import hashlib
import sys
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("models", "sim", "ui")  # a job may name a function in any of them. They are only read as files here
_LIBRARIES = ("pybullet", "numpy", "scipy", "shapely", "trimesh", "manifold3d", "pydantic", "clarabel")


@cache
def versions() -> dict[str, str]:
    """Versions by name. Tada's includes a digest of its files, since two checkouts may bear one number."""
    digest = hashlib.sha256()
    for package in _PACKAGES:
        spec = find_spec(f"tada.{package}")
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        files = {
            path.relative_to(folder).as_posix(): path for end in ("py", "toml") for path in folder.rglob(f"*.{end}")
        }
        for name in sorted(name for name in files if not files[name].name.startswith(".")):
            digest.update(name.encode() + files[name].read_bytes().replace(b"\r\n", b"\n"))
    ours = {"Tada": f"{_version('tada')}+{digest.hexdigest()[:8]}", "Python": "{}.{}".format(*sys.version_info)}
    return ours | {name: _version(name) for name in _LIBRARIES}


def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "?"
