"""Telling what kind of file some bytes are, and whether a drawing or a model is still as Tada wrote it."""

from __future__ import annotations

import hashlib
import json
import re
from pathlib import PurePath

_HEAD = 16_384
_SAME_AS = {".jpeg": ".jpg", ".htm": ".html"}
_MAGIC = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8[79]a",
    ".webp": rb"RIFF....WEBP",
    ".pdf": rb"%PDF-",
    ".glb": rb"glTF",
    ".zip": rb"PK\x03\x04",
}
_OPENINGS = {
    ".html": r"(?i)\s*<!doctype html",
    ".json": r'\s*\{\s*"',
    ".dxf": r"\s*(999\s*\n.*\n\s*)*+0\s*\nSECTION",
    ".stl": r"\s*solid.*\n\s*facet",
    ".csv": r"\w+(,\w+){2,}\r?\n",
    ".toml": r"(.*\n)*?[ \t]*format[ \t]*=",
}
_ROOT = re.compile(r"\s*(?:(?:<\?.*?\?>|<!--.*?-->|<![^>\[]*(?:\[.*?\]\s*)?>)\s*)*+<(?:\w+:)?(\w+)", re.DOTALL)
_ROOTS = {"svg": ".svg", "html": ".html", "testsuites": ".xml", "testsuite": ".xml"}  # our only XML is JUnit's

_SVG_MARK = re.compile(rb"<!-- Tada \w+ -->\s*\Z")
_DXF_MARK = re.compile(rb"\A999\s+Tada \w+\r?\n")
_STL_MARK = b"Tada".ljust(80, b"\0")
_RELEASE_1_SVG = re.compile(  # an export or a plot, which had no mark
    rb"<\?xml version='1.0' encoding='utf-8'\?>\s*<svg [^>]*>\s*<title>[^<]*</title>\s*<path [^>]*/>\s*</svg>\s*"
    rb'|<\?xml [^>]*>\s*<!DOCTYPE [^>]*>\s*<svg xmlns:xlink=.{0,2000}<g id="figure_1">.*',
    re.DOTALL,
)


def kind_named(path: PurePath) -> str:
    """A kind of file is called by its usual ending, such as `.png`."""
    return _SAME_AS.get(path.suffix.lower(), path.suffix.lower())


def kind_of(data: bytes, path: PurePath) -> str:
    """What the bytes show themselves to be, or else what their name says."""
    for kind, magic in _MAGIC.items():
        if re.match(magic, data, re.DOTALL):
            return kind
    if _is_binary_stl(data):
        return ".stl"
    text = data[:_HEAD].decode(errors="replace").lstrip("\ufffd\ufeff").replace("\0", "")
    if root := _ROOT.match(text):
        return _ROOTS.get(root[1].lower(), f"<{root[1]}>")
    return next((kind for kind, opening in _OPENINGS.items() if re.match(opening, text)), kind_named(path))


def marked(data: bytes, kind: str) -> bytes:
    """A drawing or a model with Tada's mark, which does not survive being edited. Any other kind is left as it is."""
    if kind == ".svg":
        bare = _SVG_MARK.sub(b"", data)
        return bare + b"<!-- Tada %s -->\n" % _digest(bare)
    if kind == ".dxf":
        bare = _DXF_MARK.sub(b"", data)
        return b"999\nTada %s\n" % _digest(bare) + bare
    if kind == ".stl" and _is_binary_stl(data):
        return _STL_MARK + data[80:]
    if kind == ".glb":
        end = 20 + int.from_bytes(data[12:16], "little")
        tree = json.loads(data[20:end])
        tree["asset"]["generator"] = "Tada"
        text = json.dumps(tree, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        sizes = (20 + len(text) + len(data) - end, len(text))
        return data[:8] + b"".join(size.to_bytes(4, "little") for size in sizes) + b"JSON" + text + data[end:]
    return data


def is_somebodys_work(data: bytes, kind: str) -> bool:
    """Drawings and models are what people bring, so only the mark tells them from an earlier output."""
    if kind in (".svg", ".dxf"):
        return marked(data, kind).split() != data.split() and not _RELEASE_1_SVG.fullmatch(data)
    if kind == ".stl":
        return not data.startswith(_STL_MARK)
    return kind == ".glb" and b'"generator":"Tada"' not in data


def _digest(text: bytes) -> bytes:
    """It outlives a change of line endings, as version control makes."""
    return hashlib.sha256(b"".join(text.split())).hexdigest()[:12].encode()


def _is_binary_stl(data: bytes) -> bool:
    return len(data) > 84 and len(data) == 84 + 50 * int.from_bytes(data[80:84], "little")
