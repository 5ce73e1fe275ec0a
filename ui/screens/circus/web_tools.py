"""The window's table of tools and views, as the page's `ToolTable`."""

from __future__ import annotations

from tada.sim.state.codec import Json, tagged
from tada.ui.engine.events import WHEEL_EVERY_S
from tada.ui.ring.tools import FINE_GAIN, HIGHER, LOWER, TOOLS, Tool
from tada.ui.ring.viewpoints import VIEWPOINTS


def _key_code(key: str) -> str:
    """A browser's name for the key in that place."""
    if len(key) > 1:
        return key.title().replace("_", "")
    return f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"


def _tool(tool: Tool) -> Json:
    return {
        "name": tool.name,
        "label": tool.label,
        "code": _key_code(tool.key),
        "command": tagged(tool.command, "do"),
        "fineCommand": tagged(tool.fine_command, "do") if tool.fine_command else None,
        "hands": tool.hands,
    }


def tool_table() -> Json:
    views = [
        {"name": v.name, "label": v.label, "code": _key_code(v.key), "pitch": v.pitch_deg, "yaw": v.yaw_deg}
        for v in VIEWPOINTS
    ]
    return {
        "tools": [_tool(tool) for tool in TOOLS],
        "views": views,
        "wheel": {"up": _tool(HIGHER), "down": _tool(LOWER), "everyMs": 1000 * WHEEL_EVERY_S},
        "fineGain": FINE_GAIN,
    }
