"""What every report page shares. A page needs no other file and no network."""

from __future__ import annotations

import base64
import io
from pathlib import Path

import jinja2
from PIL.Image import Image

from tada.ui.locale import language


def embedded(data: bytes, form: str = "svg+xml") -> str:
    return f"data:image/{form};base64,{base64.b64encode(data).decode()}"


def embedded_image(image: Image) -> str:
    stream = io.BytesIO()
    image.save(stream, "png")
    return embedded(stream.getvalue(), "png")


def render(template: Path, *, name: str, kicker: str, footer: str, **values: object) -> str:
    """Fill a template that extends `frame.html`."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    page = environment.from_string(template.read_text(encoding="utf-8"))
    html = page.render(language=language(), name=name, kicker=kicker, footer=footer, **values)
    return html.encode(errors="replace").decode()  # a file's name need not be valid Unicode
