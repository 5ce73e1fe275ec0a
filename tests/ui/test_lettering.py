"""Names in other scripts."""

import os
import unicodedata

import pytest

from tada.ui.pictures import fonts, lettering


def drawn(text):
    return lettering.render(lettering.fit(text, 24, "Bold", 900, 40), "Bold", "#000000", "left").tobytes()


@pytest.mark.parametrize(
    ("name", "other"), [("王小龙", "王小马"), ("Nguyễn", "Nguyện"), ("Şule", "Ğule"), ("نور", "نوز")]
)
def test_a_name_is_drawn_from_the_systems_fonts(name, other):
    """With no font for them, two names that differ in one letter would have the same box in its place."""
    if not fonts.font_for(name, "Bold") and not os.environ.get("CI"):
        pytest.skip("this system has no font for it")
    assert fonts.font_for(name, "Bold") != fonts.font_path("Bold")
    assert drawn(f"{name}의 차례") != drawn(f"{other}의 차례")


def test_our_own_words_keep_our_font_and_never_ask_the_system(monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", None)
    text = "짜잔! 3 × 4 g/cm³ …"
    assert lettering.length(text, 24) == lettering.font(24).getlength(text)
    assert drawn(unicodedata.normalize("NFD", text)) == drawn(text)


def test_a_damaged_font_is_passed_over_and_a_letter_that_nobody_has_still_takes_room(monkeypatch, tmp_path):
    (tmp_path / "arial.ttf").write_text("junk")
    monkeypatch.setattr(fonts, "_system_fonts", lambda _bold: [tmp_path / "arial.ttf"])
    assert lettering.length("a\U00013000b", 24) > lettering.length("ab", 24)
