"""One sun with a shadow map, soft light from the sky and the ground, and a spotlight's pool."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import panda3d.core as p3

from tada.models.geometry.pose import Vec
from tada.ui.engine import detail
from tada.ui.engine.display import Display
from tada.ui.pictures.theme import Colour, rgba

_SHADOW_PIXELS = {False: 768, True: 2048}  # in the plain picture, and in the fine one
_SOFTNESS_MM = 1.7
_SHADOW_PASS = p3.BitMask32.bit(1)
EYE_PASS = p3.BitMask32.bit(0)


def casts_no_shadow(node: p3.NodePath[p3.PandaNode]) -> None:
    """For floors and far scenery. What the shadow pass skips costs half as much."""
    node.hide(_SHADOW_PASS)


def scenery(node: p3.NodePath[p3.PandaNode]) -> None:
    """Neither cast nor take shadows. On software GL a pixel of untextured scenery costs a quarter as much."""
    casts_no_shadow(node)
    node.set_shader(shader(textured=node.has_texture(), shadowed=False))


def glowing(node: p3.NodePath[p3.PandaNode]) -> None:
    """Draw a node in its own colours, whatever the light: markers, lamps, the sky."""
    scenery(node)
    node.set_shader_input("glow", 1.0)
    node.set_light_off()


def shader(*, textured: bool, shadowed: bool) -> p3.Shader:
    switches = {"TEXTURED": textured, "SHADOWED": shadowed, "FINE": detail.is_fine()}
    return _shader("#version 120\n" + "".join(f"#define {name}\n" for name, on in switches.items() if on))


@cache
def _shader(heading: str) -> p3.Shader:
    sources = [heading + (Path(__file__).parent / f"toy.{part}.glsl").read_text() for part in ("vert", "frag")]
    return p3.Shader.make(p3.Shader.SL_GLSL, *sources)


class Lighting:
    """Without shaders there are no shadows and no pool, and the same light falls through fixed-function lamps."""

    def __init__(self, display: Display, root: p3.NodePath[p3.PandaNode]) -> None:
        detail.choose(display)
        self._root = root
        self._pixels = _SHADOW_PIXELS[detail.is_fine()]
        self.backdrop = p3.LColor()
        # Setting a shader's input, even to what it was, has every node's state worked out afresh.
        self._aimed: object = None
        self._pool: object = None
        self._lens = p3.OrthographicLens()
        self._sun = root.attach_new_node(p3.Camera("sun", self._lens))
        self._lamp = p3.DirectionalLight("sun")
        self._ambient = p3.AmbientLight("sky")
        if display.has_shaders:
            self._use_shaders(display)
        else:
            root.set_light(self._sun.attach_new_node(self._lamp))
            root.set_light(root.attach_new_node(self._ambient))
            white = p3.Material()  # this rasteriser would otherwise apply the vertex colour twice
            white.set_ambient((1, 1, 1, 1))
            white.set_diffuse((1, 1, 1, 1))
            root.set_material(white)
            root.set_attrib(p3.RescaleNormalAttrib.make(p3.RescaleNormalAttrib.M_normalize))
        root.set_attrib(p3.ColorAttrib.make_vertex())
        self.reset()

    def _use_shaders(self, display: Display) -> None:
        frame = p3.FrameBufferProperties()
        frame.set_depth_bits(24 if detail.is_fine() else 16)
        buffer = display.engine.make_output(
            display.output.get_pipe(),
            "shadows",
            -2,
            frame,
            p3.WindowProperties(size=(self._pixels, self._pixels)),
            p3.GraphicsPipe.BF_refuse_window,
            display.output.get_gsg(),
            display.output,
        )
        depth = p3.Texture("shadows")
        buffer.add_render_texture(depth, p3.GraphicsOutput.RTM_bind_or_copy, p3.GraphicsOutput.RTP_depth)
        buffer.set_clear_color_active(False)
        buffer.set_clear_depth_active(True)
        depth.set_minfilter(p3.SamplerState.FT_shadow)
        depth.set_magfilter(p3.SamplerState.FT_shadow)
        depth.set_wrap_u(p3.SamplerState.WM_clamp)
        depth.set_wrap_v(p3.SamplerState.WM_clamp)
        # The map's outermost texels are never drawn, so all that lies beyond it is lit.
        rim = 2 / self._pixels
        buffer.make_display_region(rim, 1 - rim, rim, 1 - rim).set_camera(self._sun)
        bare = p3.NodePath("depth only")
        bare.set_shader_off(10)
        bare.set_texture_off(10)
        bare.set_attrib(p3.ColorWriteAttrib.make(p3.ColorWriteAttrib.C_off), 10)
        self._sun.node().set_initial_state(bare.get_state())
        self._sun.node().set_camera_mask(_SHADOW_PASS)
        self._lookup = self._sun.attach_new_node(p3.Camera("lookup", p3.OrthographicLens()))
        self._root.set_shader(shader(textured=False, shadowed=True))
        self._root.set_shader_inputs(sun=self._lookup, shadow_map=depth, glow=0.0)

    def reset(self) -> None:
        self.set_colours()
        self.aim_sun()
        self.set_pool()

    def set_colours(
        self,
        sun: Colour = "#857760",
        sky: Colour = "#b4b0b8",
        ground: Colour = "#a08e86",
        backdrop: Colour = "#56311d",
    ) -> None:
        """A face gets `sky` from above, `ground` from below and `sun` on top. `backdrop` is behind everything."""
        self.backdrop = p3.LColor(*rgba(backdrop))
        self._root.set_shader_inputs(sun_colour=rgba(sun)[:3], sky_colour=rgba(sky)[:3], ground_colour=rgba(ground)[:3])
        self._lamp.set_color(rgba(sun))
        self._ambient.set_color((p3.LColor(*rgba(sky)) + p3.LColor(*rgba(ground))) / 2)

    def aim_sun(self, towards: Vec = (-0.34, -0.56, 0.76), centre: Vec = (0, 0, 40), reach: float = 190) -> None:
        """`towards` points at the sun. Shadows fall within `reach` of `centre`, and are sharper when it is small."""
        if self._aimed == (towards, centre, reach):
            return
        self._aimed = (towards, centre, reach)
        way = p3.LVector3(*towards).normalized()
        self._sun.set_pos(p3.LPoint3(*centre) + way * 3 * reach)
        self._sun.look_at(self._root, p3.LPoint3(*centre))
        self._lens.set_film_size(2 * reach, 2 * reach)
        self._lens.set_near_far(0, 9 * reach)
        for lookup in self._sun.find_all_matches("lookup"):
            whole = 2 * reach * self._pixels / (self._pixels - 4)
            camera = lookup.node()
            assert isinstance(camera, p3.Camera)
            camera.get_lens().set_film_size(whole, whole)
            camera.get_lens().set_near_far(0, 9 * reach)
        self._root.set_shader_inputs(to_sun=way, softness=_SOFTNESS_MM / (2 * reach))

    def set_pool(self, centre: Vec = (0, 0, 0), radius: float = 1000, gloom: float = 0) -> None:
        """Darken by `gloom`, from 0 to 1, all that is further than `radius` from `centre`, vertex by vertex."""
        pool = (centre, radius, round(gloom, 2))
        if pool != self._pool:
            self._pool = pool
            self._root.set_shader_inputs(pool=p3.LVecBase4(*centre, radius), gloom=float(pool[2]))
