"""Keeping both of software GL's halves at work.

Mesa's llvmpipe only queues what it is given, and fills the pixels in other threads once the frame is shown. Its threads
and ours therefore take turns. Told to flush part of the way through, it fills the ground while the scenery is queued,
the scenery while the rest is, and the rest while Python makes the next frame.
"""

from __future__ import annotations

import ctypes
import sys

import panda3d.core as p3

from tada.ui.engine.display import Display
from tada.ui.engine.lighting import casts_no_shadow

# Places in the "background" bin, whose lowest are for the ground and what is painted on it.
AFTER_GROUND = 9
BULKY_SCENERY = 10
LAST = 1_000_000  # in any bin


def flush_at(display: Display, root: p3.NodePath[p3.PandaNode], bin_name: str, place: int) -> None:
    """Have software GL start on everything that has been drawn before this place in a bin."""
    if sys.platform == "linux" and display.is_software and display.window is not None:
        gl = ctypes.CDLL("libGL.so.1")  # Panda3D has no call for it

        def flush(drawing: p3.GeomDrawCallbackData) -> None:
            gl.glFlush()
            drawing.set_lost_state(False)  # or Panda3D would forget the pieces' texture coordinates

        node = p3.CallbackNode("flush")
        node.set_draw_callback(p3.PythonCallbackObject(flush))
        node.set_bounds(p3.OmniBoundingVolume())
        path = root.attach_new_node(node)
        path.set_bin(bin_name, place)
        casts_no_shadow(path)
