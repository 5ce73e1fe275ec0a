import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from tada.models.base.text import Words, say, say_n
from tada.ui import locale

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_", "say", "_n", "say_n"}
PAGE_CALL = re.compile(r"""\btn?\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")


def page_templates():
    """The page's `t` and `tn` take a literal too."""
    return {
        ast.literal_eval(literal): str(path.relative_to(ROOT))
        for path in (ROOT / "ui/web").rglob("*.js")
        for literal in re.findall(
            r"""\btn?\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""", path.read_text(encoding="utf-8")
        )
    }


def templates():
    """Every English template in the source, and a file that uses it."""
    return page_templates() | {
        call.args[0].value: str(path.relative_to(ROOT))
        for folder in ("models", "scenes", "sim", "ui")
        for path in (ROOT / folder).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KEYWORDS
        if isinstance(call.args[0], ast.Constant)
    }


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_sentence_has_korean():
    missing = sorted(f"{path}: {text}" for text, path in templates().items() if text not in locale.catalogue("ko"))
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over():
    assert sorted(set(locale.catalogue("ko")) - set(templates())) == []


def test_translations_use_the_same_values():
    wrong = [en for en, ko in locale.catalogue("ko").items() if fields(en) - {"n"} != fields(ko) - {"n"}]
    assert wrong == []


def test_catalogues_agree_on_shared_sentences():
    seen = {}
    for path in (ROOT / "ui/locale/ko").glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file, locale="ko"):
                seen.setdefault(message.id, set()).add(message.string)
    assert {english: korean for english, korean in seen.items() if english and len(korean) > 1} == {}


def test_plurals_lists_and_nested_wording():
    assert str(say_n("{n} day", "{n} days", 1)) == "1 day"
    assert str(say_n("{n} day", "{n} days", 3)) == "3 days"
    sentence = say("line {line}", line=[Words("horse", "말"), "{mine}"])
    assert locale.tr(sentence) == "line horse, {mine}"
    locale.set_language("ko")
    assert "말, {mine}" in locale.tr(sentence)


@pytest.mark.parametrize(("name", "code"), [("ko_KR.UTF-8", "ko"), ("ko", "ko"), ("kok_IN", "en"), ("de_DE", "en")])
def test_the_system_chooses_the_language(monkeypatch, name, code):
    monkeypatch.setenv("LANGUAGE", name)
    assert locale.system_language() == code
