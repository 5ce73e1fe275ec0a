"""Sentences as plain data, so that the rules can explain themselves without knowing the reader's language."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Text:
    """An English template and its values. `str()` gives English; `tada.ui.locale.tr` gives the reader's language."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None

    def __str__(self) -> str:
        one = self.plural is None or dict(self.values)["n"] == 1
        return self.fill(self.template if one else self.plural or "", str)

    def fill(self, template: str, render: Callable[[Text | Words], str]) -> str:
        """Put the values into `template`. Lists are joined with commas, and nested sentences go through `render`."""

        def shown(value: object) -> object:
            if isinstance(value, tuple | list):
                return ", ".join(str(shown(item)) for item in value)
            return render(value) if isinstance(value, Text | Words) else value

        return template.format(**{name: shown(value) for name, value in self.values})


@dataclass(frozen=True)
class Words:
    """Wording from a data file, in English and perhaps Korean. It is never treated as a template."""

    en: str
    ko: str | None = None

    def __str__(self) -> str:
        return self.en


def say(template: str, /, **values: object) -> Text:
    """A sentence to translate later. The template must be a literal, so that the catalogue test finds it."""
    return Text(template, tuple(values.items()))


def say_n(singular: str, plural: str, n: int, /, **values: object) -> Text:
    """Like `say`, for a sentence that depends on the count `{n}`."""
    return Text(singular, (("n", n), *values.items()), plural)
