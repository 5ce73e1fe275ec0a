"""`tada check`."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from xml.etree import ElementTree

import typer

from tada.models.base.errors import BadInput
from tada.models.base.files import check_output, write_output
from tada.models.base.text import say
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import scene_from
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.models.base.documents import Document
    from tada.sim import Mismatch
    from tada.sim.circus.box.box import Box


@dataclass(frozen=True)
class _Result:
    path: Path
    status: Literal["passed", "failed", "skipped", "error"]
    seconds: float = 0.0
    mismatches: list[Mismatch] = field(default_factory=list)
    error: BadInput | None = None


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help=_("Scene files, or folders of them."), readable=False)
    ],
    junit: Annotated[Path | None, typer.Option(metavar="OUT.xml", help=_("Also write a JUnit report."))] = None,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    if junit:
        check_output(junit, ".xml", paths)
    results = []
    for result in _results(paths, open_box(box_folder)):
        results.append(result)
        _report(result, as_json)
    counts = Counter(result.status for result in results)
    if junit:
        write_output(junit, _junit(results))
    if not as_json:
        summary = _(
            "{passed} passed, {failed} failed, {skipped} skipped, {errors} unreadable",
            passed=counts["passed"],
            failed=counts["failed"],
            skipped=counts["skipped"],
            errors=counts["error"],
        )
        output.show(summary)
    if counts["skipped"] == len(results):
        raise BadInput(say("there is nothing to check: no scene has an [expect] table"), ", ".join(map(str, paths)))
    raise typer.Exit(output.BAD_INPUT if counts["error"] else output.EXPECTATION_FAILED if counts["failed"] else 0)


def _results(paths: list[Path], box: Box) -> Iterator[_Result]:
    from tada.scenes import scene_files

    seen = set()
    for given in paths:
        files = scene_files(given) if given.is_dir() else [given]
        if not files:
            yield _Result(
                given, "error", error=BadInput(say("there is nothing to check: no .toml file is here"), given)
            )
        for path in files:
            if path.absolute() not in seen:
                seen.add(path.absolute())
                yield _check_one(path, box)


def _check_one(path: Path, box: Box) -> _Result:
    from tada.models.base.documents import read_toml
    from tada.sim.circus.box.reader import is_box_file

    start = time.perf_counter()
    try:
        document = read_toml(path)
        mismatches = _check_cards(path, box) if is_box_file(document) else _check_scene(document, box)
    except BadInput as error:
        return _Result(path, "error", error=error.within(path))
    if mismatches is None:
        return _Result(path, "skipped")
    return _Result(path, "failed" if mismatches else "passed", time.perf_counter() - start, mismatches)


def _check_scene(document: Document, box: Box) -> list[Mismatch] | None:
    from tada.sim.physics.laying import lay_out
    from tada.sim.scene import expect, reader

    loaded = scene_from(lambda: reader.scene_of(document, box))
    if expect.has_expectations(loaded):
        return expect.check(loaded)
    lay_out(loaded)  # an overlap is still bad input
    return None


def _check_cards(path: Path, box: Box) -> list[Mismatch] | None:
    """A file of the box in use expects each of its cards to be scored by its picture. Any other expects nothing."""
    from tada.sim.circus.box.pictures import pictured_cards
    from tada.sim.scene.cards import disagreements

    cards = [card for card in pictured_cards(box) if path.samefile(box.card_entry(card).document.file or "")]
    return [mismatch for card in cards for mismatch in disagreements(box, card)] if cards else None


def _report(result: _Result, as_json: bool) -> None:
    from tada.sim.scene.verdict import REPORT_FORMAT

    if result.error:
        output.warn(result.error)
    elif as_json:
        failures = [{"key": m.key, "expected": m.expected, "actual": m.actual} for m in result.mismatches]
        output.show_json(
            {"format": REPORT_FORMAT, "scene": str(result.path), "status": result.status, "failures": failures}
        )
    elif result.status == "skipped":
        output.show(_("skip  {path} (it expects nothing)", path=result.path))
    else:
        output.show(_("FAIL  {path}", path=result.path) if result.mismatches else _("ok    {path}", path=result.path))
        for mismatch in result.mismatches:
            output.show(f"      {tr(mismatch.text)}")


def _junit(results: list[_Result]) -> bytes:
    def xml(text: object) -> str:
        return re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", output.plain(str(text)))

    counts = Counter(result.status for result in results)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        name="tada check",
        tests=str(len(results)),
        failures=str(counts["failed"]),
        errors=str(counts["error"]),
        skipped=str(counts["skipped"]),
        time=f"{sum(result.seconds for result in results):.3f}",
    )
    for result in results:
        case = ElementTree.SubElement(
            suite, "testcase", classname="tada", name=xml(result.path), time=f"{result.seconds:.3f}"
        )
        if result.error:
            ElementTree.SubElement(case, "error", message=xml(tr(result.error)))
        elif result.mismatches:
            lines = [xml(tr(mismatch.text)) for mismatch in result.mismatches]
            ElementTree.SubElement(case, "failure", message="; ".join(lines)).text = "\n".join(lines)
        elif result.status == "skipped":
            ElementTree.SubElement(case, "skipped")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
