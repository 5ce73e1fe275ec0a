"""English and Korean. Sentences are written in English in the code; `ko/*.po` holds one catalogue for each area."""

from __future__ import annotations

import locale
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from tada.models.base.errors import BadInput
from tada.models.base.text import Text, Words, say, say_n

LANGUAGES = {"en": "English", "ko": "한국어"}
_current = "en"


def language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current
    if code not in LANGUAGES:
        raise BadInput(say("expected {choices}, not {value}", choices="en, ko", value=repr(code)), place="--lang")
    _current = code


def system_language() -> str:
    """Korean if the system prefers it, otherwise English."""
    name = next((os.environ[v] for v in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(v)), "")
    if not name and sys.platform == "darwin":
        name = subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True).stdout
    name = (name or locale.getlocale()[0] or "").lower()
    return "ko" if name == "ko" or name.startswith(("ko_", "ko-", "ko:", "ko.", "korean")) else "en"


@cache
def catalogue(code: str) -> dict[str, str]:
    """Every translation into a language, by its English template. Korean has one plural form."""
    from babel.messages.pofile import read_po

    translations = {}
    for path in sorted((Path(__file__).parent / code).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=code):
                english, ours = (x if isinstance(x, str) else (x or [""])[0] for x in (message.id, message.string))
                if english and ours:
                    translations[english] = ours
    return translations


def tr(text: Text | Words | BadInput | str) -> str:
    """`text` in the current language. A plain string is a user's own, and is left as it is."""
    if isinstance(text, BadInput):
        return ": ".join(tr(part) for part in text.parts)
    if _current == "en" or isinstance(text, str):
        return str(text)
    if isinstance(text, Words):
        return text.ko or text.en
    template = catalogue(_current).get(text.template)
    return text.fill(template, tr) if template else str(text)


def _(template: str, /, **values: object) -> str:
    """Translate a literal template now."""
    return tr(say(template, **values))


def _n(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a literal template that depends on the count `{n}`."""
    return tr(say_n(singular, plural, n, **values))
