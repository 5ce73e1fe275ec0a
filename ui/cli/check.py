"""`tada check`."""

from __future__ import annotations

import os
import re
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from xml.etree import ElementTree

import typer

from tada.models.base.errors import BadInput
from tada.models.base.outputs import check_output, write_output
from tada.models.base.text import Text, say
from tada.sim.jobs.job import Job
from tada.sim.physics.budget import check_budget
from tada.sim.physics.tolerances import BUDGET_S
from tada.ui.cli import output
from tada.ui.cli.box import BoxOption, open_box
from tada.ui.cli.experiments import MAX_JOBS, BudgetOption, JobsOption, check_range, scene_from
from tada.ui.cli.pictures import ViewOption, parse_view
from tada.ui.locale import _, tr

if TYPE_CHECKING:
    from tada.sim import Mismatch, Scene
    from tada.sim.circus.box.box import Box
    from tada.sim.scene.findings import Findings
    from tada.sim.scene.sketch import Viewpoint
    from tada.sim.scene.updating import Update


@dataclass(frozen=True)
class _Result:
    path: Path
    status: Literal["passed", "failed", "skipped", "error"]
    seconds: float = 0.0
    findings: tuple[Findings, ...] = ()  # of the scene, or of each card or puzzle, that failed
    error: BadInput | None = None
    pictures: tuple[Path | BadInput | None, ...] = ()  # one for each of the findings
    update: Update | None = None
    warnings: tuple[Text, ...] = ()

    @property
    def mismatches(self) -> tuple[Mismatch, ...]:
        return tuple(mismatch for each in self.findings for mismatch in each.mismatches)

    @property
    def saved_pictures(self) -> list[Path]:
        return [picture for picture in self.pictures if isinstance(picture, Path)]

    @property
    def account(self) -> list[str]:
        if not self.findings:
            return []
        from tada.ui.reports.failure import account

        return [line for each in zip(self.findings, self.pictures, strict=True) for line in account(*each)]


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help=_("Scene files, or folders of them."), readable=False)
    ],
    junit: Annotated[Path | None, typer.Option(metavar="OUT.xml", help=_("Also write a JUnit report."))] = None,
    update: Annotated[
        bool,
        typer.Option("--update", help=_("Write what was found into the expectations that fail, and show the change.")),
    ] = False,
    pictures: Annotated[Path | None, typer.Option(metavar="DIR", help=_("Where the pictures of failures go."))] = None,
    view: ViewOption = None,
    jobs: JobsOption = None,
    budget_s: BudgetOption = BUDGET_S,
    box_folder: BoxOption = None,
    as_json: output.JsonOption = False,
) -> None:
    check_range("--jobs", jobs, 1, MAX_JOBS)
    check_budget(budget_s, "--budget")
    if junit:
        check_output(junit, [path for path, _error in _files(paths)])
    results = []
    side = parse_view(view)
    with closing(_results(paths, open_box(box_folder), jobs, budget_s)) as found:
        for result in found:
            results.append(_pictured(_updated(result) if update else result, pictures, side))
            _report(results[-1], as_json)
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


def _updated(result: _Result) -> _Result:
    """Files are written here, never in a worker. What a card or a puzzle must do is not for a run to change."""
    from tada.sim.scene.review import Review
    from tada.sim.scene.updating import update

    if not result.findings or isinstance(result.findings[0], Review):
        return result
    try:
        done = update(result.path, result.mismatches)
    except BadInput as error:
        return _refused(result.path, error)
    if left := tuple(mismatch for mismatch in result.mismatches if mismatch not in done.written):
        return replace(result, findings=(replace(result.findings[0], mismatches=left),), update=done)
    return replace(result, status="passed", findings=(), update=done)


def _pictured(result: _Result, folder: Path | None, view: Viewpoint | None) -> _Result:
    if not result.findings:
        return result
    from tada.ui.reports.failure import save_failure_picture

    pictures = tuple(save_failure_picture(each, result.path, folder, view) for each in result.findings)
    return replace(result, pictures=pictures)


def _results(paths: list[Path], box: Box, jobs: int | None, budget_s: float) -> Generator[_Result]:
    """Files are read here, and only what they say is sent to the workers."""
    from tada.sim.jobs.batches import run_all

    files = list(_files(paths))
    tasks = (Job(_refused, path, error) if error else _task(path, box, budget_s) for path, error in files)
    return run_all(tasks, len(files), jobs)


def _files(paths: list[Path]) -> Iterator[tuple[Path, BadInput | None]]:
    from tada.scenes import scene_files

    seen = set()
    for given in paths:
        try:
            files = scene_files(given) if os.path.isdir(given) else [given]  # noqa: PTH112 (this one never raises)
        except BadInput as error:
            yield given, error
            continue
        if not files:
            yield given, BadInput(say("there is nothing to check: no .toml file is here"), given)
        for path in files:
            if path.absolute() not in seen:
                seen.add(path.absolute())
                yield path, None


def _task(path: Path, box: Box, budget_s: float) -> Job[_Result]:
    """A file of the box in use expects each of its cards to be scored by its picture. Another box's expects nothing."""
    from tada.models.base.documents import read_toml
    from tada.sim.circus.box.folder import is_box_file, is_puzzle
    from tada.sim.puzzles.ladder import read_puzzle
    from tada.sim.scene import reader, review

    try:
        document = read_toml(path)
        if is_puzzle(document):
            return Job(_checked, path, Job(review.review_puzzle, box, read_puzzle(document, box), budget_s))
        if cards := review.cards_defined_in(box, path):
            return Job(_checked, path, *(Job(review.review_card, box, card, budget_s) for card in cards))
        if is_box_file(document):
            return Job(_checked, path)
        scene = scene_from(lambda: reader.scene_of(document, box))
        checker = _check_picture if review.is_picture_in(box, path) else _check_scene
        return Job(_checked, path, Job(checker, scene, budget_s))
    except BadInput as error:
        return Job(_refused, path, error)


def _refused(path: Path, error: BadInput) -> _Result:
    return _Result(path, "error", error=error.within(path))


def _checked(path: Path, *checks: Job[Findings | None]) -> _Result:
    from tada.sim.scene.review import Review

    start = time.perf_counter()
    try:
        found = [each for job in checks if (each := job.run()) is not None]
    except BadInput as error:
        return _refused(path, error)
    seconds = time.perf_counter() - start
    warnings = tuple(warning for each in found if isinstance(each, Review) for warning in each.warnings)
    if failed := tuple(each for each in found if not each.passed):
        return _Result(path, "failed", seconds, failed, warnings=warnings)
    return _Result(path, "passed" if found else "skipped", seconds, warnings=warnings)


def _check_picture(scene: Scene, budget_s: float) -> Findings | None:
    """Pieces that overlap in a card's picture have been redrawn. That breaks the card, and is no bad input."""
    from tada.sim.scene.review import overlap_in

    return overlap_in(scene) or _check_scene(scene, budget_s)


def _check_scene(scene: Scene, budget_s: float) -> Findings | None:
    from tada.sim.physics.initial_poses import lay_out
    from tada.sim.scene import expect, findings

    if expect.has_expectations(scene):
        return findings.explain(scene, budget_s=budget_s)
    lay_out(scene)  # an overlap is still bad input
    return None


def _report(result: _Result, as_json: bool) -> None:
    for warning in result.warnings:
        output.warn(_("warning: {warning}", warning=warning))
    if result.error:
        output.warn(result.error)
    elif as_json:
        output.show_json(_as_json(result))
    elif result.status == "skipped":
        output.show(_("skip  {path} (it expects nothing)", path=result.path))
    else:
        change = result.update.change if result.update else []
        if result.mismatches:
            output.show(_("FAIL  {path}", path=result.path))
        else:
            output.show(
                _("new   {path} (updated)", path=result.path) if change else _("ok    {path}", path=result.path)
            )
        for line in (*change, *result.account):
            output.show(f"      {line}")


def _as_json(result: _Result) -> dict[str, object]:
    from tada.sim.scene.verdict import REPORT_FORMAT

    def listed(mismatches: tuple[Mismatch, ...]) -> list[dict[str, object]]:
        return [{"key": m.key, "expected": m.expected, "actual": m.actual} for m in mismatches]

    report: dict[str, object] = {"format": REPORT_FORMAT, "scene": str(result.path), "status": result.status}
    report["failures"] = listed(result.mismatches)
    if result.findings:
        pictures = [str(picture) for picture in result.saved_pictures]
        report |= result.findings[0].as_json()
        report["reasons"] = [str(reason) for each in result.findings for reason in each.reasons]
        report |= {"picture": pictures[0] if pictures else None, "pictures": pictures}
    if result.update:
        report["updated"] = listed(result.update.written)
    return report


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
            message = xml(tr(result.error))
            ElementTree.SubElement(case, "error", message=message).text = message  # GitLab shows only the body
        elif result.mismatches:
            lines = [xml(tr(mismatch.text)) for mismatch in result.mismatches]
            ElementTree.SubElement(case, "failure", message="; ".join(lines)).text = "\n".join(map(xml, result.account))
            if attachments := [f"[[ATTACHMENT|{xml(picture)}]]" for picture in result.saved_pictures]:
                ElementTree.SubElement(case, "system-out").text = "\n".join(attachments)  # for GitLab and Jenkins
        elif result.status == "skipped":
            ElementTree.SubElement(case, "skipped")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
