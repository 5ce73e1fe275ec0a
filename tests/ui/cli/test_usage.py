import re
import subprocess
import sys

import pytest

EVERY_PAGE = """
from tada.ui import locale
locale.set_language("ko")
from support.surface import flags
from tada.ui.cli.main import run
for command in flags():
    assert run([*command.split()[1:], "--help", "--lang", "ko"]) == 0
"""


def test_every_page_of_help_is_korean_and_fits_the_terminal(monkeypatch, request):
    from rich.cells import cell_len

    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath / "tests"))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("COLUMNS", "80")
    pages = subprocess.check_output([sys.executable, "-c", EVERY_PAGE], encoding="utf-8")
    assert pages.count("사용법: tada") > 10
    assert re.findall(r"(?i)\b(?:usage|options|commands?|arguments|default|required|the)\b", pages) == []
    assert max(map(cell_len, pages.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "english"),
    [
        ("trial", "'SCENE' is missing"),
        ("trial a b", "more than the command takes: b"),
        ("trial a --runs", "'--runs' needs a value"),
        ("trial a --runs x", "'--runs' needs a whole number"),
        ("trial a --error-mm x", "'--error-mm' needs a number"),
        ("trial a --json=1", "'--json' takes no value"),
        ("trial a --jsno", "no option --jsno. Did you mean"),
        ("chekc", "no command 'chekc'. Did you mean 'check'?"),
    ],
)
def test_a_mistake_in_the_command_line_is_explained_in_either_language(tada, line, english):
    ran = tada(*line.split())
    assert (ran.status, english in ran.err) == (2, True)
    assert re.search("오류: .*[가-힣]", tada(*line.split(), "--lang", "ko").err)
