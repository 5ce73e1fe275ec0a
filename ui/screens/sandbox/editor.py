"""The stack that is open in the sandbox, and every change that can be made to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from tada.models.geometry.pose import Pose
from tada.models.importing.request import SUFFIXES
from tada.models.pieces.kind import Kind
from tada.sim.circus.box.box import Box
from tada.sim.circus.scoring.applause import ScoreSheet
from tada.sim.scene.scene import Scene
from tada.sim.state import commands as c
from tada.sim.state.arrangement import MAX_PIECES
from tada.sim.state.hands import HandStyle
from tada.sim.state.layout import Layout
from tada.ui.app import App, Screen
from tada.ui.interface.file_dialog import FileDialog
from tada.ui.locale import _, tr
from tada.ui.pictures.cards import card_act
from tada.ui.ring.local_workbench import LocalWorkbench, Successor
from tada.ui.ring.theatre import Theatre
from tada.ui.ring.view import RingView
from tada.ui.ring.viewpoints import shot_of
from tada.ui.screens.sandbox.card_chooser import toggle_card
from tada.ui.screens.sandbox.followed_box import BoxProp, FollowedBox
from tada.ui.screens.sandbox.jobs import BoxUpdate
from tada.ui.screens.sandbox.prop_tab import PropTab
from tada.ui.screens.sandbox.single_prop import SingleProp
from tada.ui.screens.sandbox.stack_file import StackFile
from tada.ui.screens.sandbox.tray import Tray

MenuMaker = Callable[[App, Box], Screen]


def empty_scene(box: Box) -> Scene:
    return Scene(box=box, surroundings=box.surroundings)


class Editor(Screen):
    """`menu` makes the menu for a box, so that leaving leads to the box as it then is."""

    def __init__(self, app: App, box: Box, hand: HandStyle, menu: MenuMaker | None) -> None:
        super().__init__(app)
        self.box = box
        self._menu = menu
        self._theatre = Theatre(self.root)
        self.view = RingView(self._theatre.table)
        self.workbench = LocalWorkbench(app, self.view, shot_of(0), hand)
        self.workbench.grip.dropped_on = self._dropped_on
        self.followed: FollowedBox | None = None
        self.single_prop: SingleProp | None = None
        self.prop_tab: PropTab | None = None
        self._own_kinds: dict[str, Kind] = {}  # the latest version of each that the box has had
        self._from_tray: tuple[str, int] | None = None  # the piece last taken from it, and the history's version then
        self._tray = Tray(self._bring, self._choose_prop, self._choose_folder)

    def begin(self, scene: Scene, path: Path | None, layout: Layout) -> None:
        """Open a stack in place of the present one, and follow its box's folder if none is followed yet."""
        if scene.box.folder and not self.followed:
            self.box = scene.box
            self._own_kinds = dict(scene.box.own_kinds)
            self.follow(scene.box.folder)
        self._close_single_prop()
        self.workbench.start(replace(layout, motion=None))
        self.stack = StackFile(scene, path, self.workbench.history)
        self.sheet = ScoreSheet()
        self.height_mm = 0.0
        self.workbench.home = shot_of(self.view.top_mm)
        self.app.camera.go(self.workbench.home)
        self.tab = "cards" if scene.demands or scene.challenge else "score"
        warnings = [warning for kind in scene.props.values() for warning in kind.warnings]
        if warnings:
            self.app.notify(tr(warnings[0]), warning=True)

    def close(self) -> None:
        self._close_single_prop()
        if self.followed:
            self.followed.close()
        self.workbench.close()

    @property
    def status(self) -> str:
        if self.workbench.is_read or not self.view.pieces:
            return _("{mm:.1f} mm high", mm=self.height_mm)
        return _("moving…")

    def _add(self, kind: Kind, x: float, y: float) -> str | None:
        if len(self.view.pieces) >= MAX_PIECES:
            self.app.notify(_("The ring holds at most {limit} pieces.", limit=MAX_PIECES), warning=True)
            return None
        self.workbench.remember()
        name = next(name for n in count(1) if (name := f"{kind.name[:70]}{n}") not in self.view.pieces)
        middle, _y, _z = kind.centre_of_mass_mm
        self.workbench.send(c.Bring(name, kind, Pose((x - middle, y, -float(kind.shape.bounds[0, 2])))))
        return name

    def _bring(self, kind: Kind) -> None:
        """A new piece in the hand. One that was there goes back to the tray if it came from it, or else is set down."""
        self.workbench.script = None
        held = self.workbench.grip.held
        if held and self._from_tray == (held, self.workbench.history.version):
            self.workbench.put_away()
        elif held:
            self.workbench.send(c.SetDown())
        x, _y, _z = self.app.ray(frame=self.view.root).meets(1, 0.0) or (-130.0, 0.0, 0.0)
        if name := self._add(kind, min(200, max(-200, x)), 0.0):
            self.workbench.grip.grab(name, self.view.centre_of(name))
            self._from_tray = (name, self.workbench.history.version)

    def _dropped_on(self, area: str) -> None:
        if area.startswith(("tray-", "shelf-")):
            self.workbench.put_away()

    def clear(self) -> None:
        self.workbench.change_to(Layout({}, surroundings=self.box.surroundings))

    def tilt(self, degrees: tuple[float, float]) -> None:
        if degrees != self.workbench.ring.tilt_deg:
            self.workbench.remember(run="tilt")
            self.workbench.send(c.Tilt(degrees))

    def set_going(self) -> None:
        """Act out the scene's starting speeds and pushes, on the pieces as they now stand."""
        now = self.workbench.ring.layout()
        self.workbench.change_to(replace(now, motion=self.stack.motion_of(now)))

    def show_me(self, card: str) -> None:
        if act := card_act(self.stack.scene.box, card):
            if card not in (*self.stack.scene.demands, self.stack.scene.challenge):
                toggle_card(self.stack, card)
            self.workbench.demonstrate(act[1])

    # A prop from a file.

    def _choose_prop(self) -> None:
        folder = self.single_prop.path.parent if self.single_prop else Path.cwd()
        if self.followed:
            self.app.ask(FileDialog(_("Open a prop"), folder, SUFFIXES, self.followed.add_piece))
        else:
            self.app.ask(FileDialog(_("Open a prop"), folder, (*SUFFIXES, ".toml"), self.open_prop))

    def open_prop(self, path: Path) -> None:
        self._close_single_prop()
        taken = {*self.box.kinds, *self.stack.scene.props}
        self.single_prop = SingleProp(path, self.box.kinds, taken, self._prop_changed)
        self.prop_tab = PropTab(self.single_prop)
        self.tab = "prop"
        self._tray.shelf = "props"

    def _close_single_prop(self) -> None:
        if self.single_prop:
            self.single_prop.close()
            if self.prop_tab and self.prop_tab.source is self.single_prop:
                self.prop_tab = None
        self.single_prop = None

    def _prop_changed(self, old: Kind | None, new: Kind) -> None:
        self.stack.edit(replace(self.stack.scene, props={**self.stack.scene.props, new.name: new}))
        if old is None:
            self._add(new, 0.0, -40.0 if self.view.pieces else 0.0)
        else:
            self.workbench.replace_kinds({old: Successor(new)})

    def show_in_prop_tab(self, kind: Kind) -> None:
        """If it is a piece that can be changed here."""
        if self.prop_tab and self.prop_tab.source.kind is kind:
            return
        if self.single_prop and self.single_prop.kind is kind:
            self.prop_tab = PropTab(self.single_prop)
        elif self.followed and self.box.own_kinds.get(kind.name) is kind:
            self.prop_tab = PropTab(BoxProp(self.followed, kind.name))

    # A box's folder.

    def _choose_folder(self) -> None:
        self.app.ask(FileDialog(_("Open a folder of drawings"), Path.cwd(), SUFFIXES, self.follow, wants_folder=True))

    def follow(self, folder: Path) -> None:
        self.followed = FollowedBox(self.app, folder, self.box, self._box_changed)
        if self.box.own_kinds or not self.box.own_cards:
            self._tray.shelf = "props"

    def _box_changed(self, update: BoxUpdate) -> None:
        self.box = update.box
        self.lead_home_to(update.box)
        new = update.box.own_kinds
        successors = {
            self._own_kinds[name]: Successor(new[name], update.moved_origins.get(name, (0.0, 0.0, 0.0)))
            for name in self._own_kinds.keys() & new
        }
        self._own_kinds.update(new)
        is_reshaped = self.workbench.replace_kinds(successors)
        kinds = {old: successor.kind for old, successor in successors.items()}
        self.stack.follow_box(update.box, kinds, is_reshaped=is_reshaped)
        if self.prop_tab and (path := self.prop_tab.source.path) and not path.exists():
            self.prop_tab = None
            self.tab = "score"
        if update.saved:
            self.show_in_prop_tab(new[update.saved[0]])
            self.tab = "prop"
            self._tray.shelf = "props"
        elif new and self.prop_tab is None:
            self.show_in_prop_tab(next(iter(new.values())))

    def lead_home_to(self, box: Box) -> None:
        if menu := self._menu:
            self.app.home = lambda app: menu(app, box)
