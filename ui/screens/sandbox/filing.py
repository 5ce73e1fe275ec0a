"""Opening and saving stacks, and asking before one would be lost."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from tada.models.base.documents import read_toml
from tada.models.base.errors import BadInput
from tada.scenes import FOLDER as SHIPPED
from tada.sim.circus.box.box import STANDARD
from tada.sim.design.changing import pin_drawings
from tada.sim.physics.initial_poses import lay_out
from tada.sim.scene.reader import load_scene
from tada.ui.engine import synth
from tada.ui.home.album_file import Photo
from tada.ui.home.folders import stacks_folder
from tada.ui.interface.canvas import Handler
from tada.ui.interface.dialogs import Choice, Question
from tada.ui.interface.file_dialog import FileDialog
from tada.ui.locale import _, tr
from tada.ui.pictures import theme
from tada.ui.screens.sandbox.editor import Editor
from tada.ui.screens.sandbox.flying_photo import FlyingPhoto
from tada.ui.screens.sandbox.gallery import Gallery
from tada.ui.screens.sandbox.stack_file import new_stack_path, spare_copies
from tada.ui.screens.table.photographs import photograph_pieces, put_in_album

_SUFFIXES = (".toml",)


class Filing:
    def __init__(self, sandbox: Editor) -> None:
        self._sandbox = sandbox
        self._app = sandbox.app
        self._spare_has_failed = False
        self.flying_photo: FlyingPhoto | None = None

    @property
    def _folder(self) -> Path:
        path = self._sandbox.stack.path
        return path.parent if path and not path.is_relative_to(SHIPPED) else stacks_folder()

    @property
    def _is_from_another_folder(self) -> bool:
        return self._folder.resolve() != stacks_folder().resolve()

    def _browse_folders(self) -> None:
        opening = FileDialog(_("Open a stack"), self._folder, _SUFFIXES, self.open)
        choices = [
            Choice("save-file", _("Save the stack"), self._save_as_file, icon="save"),
            Choice("open-file", _("Open a stack"), partial(self._app.ask, opening), theme.GREEN, "open"),
        ]
        self._app.ask(Question(_("Other folders"), _("A stack is a scene file, and may be kept anywhere."), choices))

    def gallery(self) -> None:
        self._app.ask(Gallery(self.open, self._browse_folders, self._sandbox.box, self._sandbox.stack))

    def open(self, path: Path) -> None:
        """The file is read before anything is asked, so a bad one costs nothing."""
        if self._sandbox.stack.is_spare(path):
            self._app.notify(_("That is the spare copy of the stack that is open."))
            return
        try:
            scene = load_scene(path, box=STANDARD if path.is_relative_to(SHIPPED) else self._sandbox.box)
            layout = lay_out(scene)
        except BadInput as error:
            self._app.ask(Question(_("This stack cannot be opened"), tr(error)))
            return
        self.once_safe(lambda: self._sandbox.begin(scene, path, layout))

    def recover(self) -> None:
        """Open the newest spare copy, if there is one that was not built from another box."""
        for path in [path for path in spare_copies() if not self._is_of_another_box(path)][-1:]:
            self.open(path)
            if self._sandbox.stack.changed:
                self._app.notify(_("Here is the stack that you had not saved."))

    def _is_of_another_box(self, path: Path) -> bool:
        try:
            its_box = read_toml(path).data.get("box")
        except BadInput:
            return False  # opening it will say why
        folder = self._sandbox.box.folder
        return isinstance(its_box, str) and folder is not None and (path.parent / its_box).resolve() != folder.resolve()

    def save(self, then: Handler | None = None) -> None:
        """A file from another folder is offered its own place again. Any other stack gets the camera."""
        if self._is_from_another_folder:
            self._save_as_file(then)
        else:
            self.photograph(then)

    def photograph(self, then: Handler | None = None) -> None:
        """The camera button: a new file among the user's stacks, and a picture in the album."""
        sandbox = self._sandbox
        if not sandbox.view.pieces or not self._write(new_stack_path(), is_copy=self._is_from_another_folder):
            return
        self._app.sound.play(synth.chime, 0.5, 1.5)
        self._app.notify(_("It is in the Gallery, and in the Album."))
        image = photograph_pieces(self._app, sandbox.view.pieces.values())
        put_in_album(self._app, image, Photo(subject="stack", points=sandbox.sheet.total))
        self.flying_photo = FlyingPhoto(image, self._app.time_s) if image else None
        if then:
            then()

    def _save_as_file(self, then: Handler | None = None) -> None:
        def write(path: Path) -> None:
            if self._write(path):
                self._app.notify(_("Saved as {name}", name=path.name))
                if then:
                    then()

        path = self._sandbox.stack.path
        name = path.stem if path else _("my stack")
        self._app.ask(FileDialog(_("Save the stack"), self._folder, _SUFFIXES, write, name))

    def _write(self, path: Path, *, is_copy: bool = False) -> bool:
        try:
            self._sandbox.stack.save(self._sandbox.workbench.ring.layout(), path, is_copy=is_copy)
        except BadInput as error:
            self._app.ask(Question(_("The stack was not saved"), tr(error)))
            return False
        scene = self._sandbox.stack.scene
        try:
            pin_drawings(scene.box, (piece.kind for piece in scene.pieces))
        except BadInput as error:
            words = _("It is saved, but will shift if one of its pieces is redrawn. {why}", why=tr(error))
            self._app.ask(Question(_("Save the stack"), words))
        return True

    def keep_spare(self) -> None:
        """A failure is told once, and again only if a copy has been written since."""
        try:
            self._sandbox.stack.keep_spare(self._sandbox.workbench.ring.layout())
        except BadInput as error:
            if not self._spare_has_failed:
                words = _("No spare copy of this stack is being kept, so save it yourself. {why}", why=tr(error))
                self._app.notify(words, warning=True)
            self._spare_has_failed = True
        else:
            self._spare_has_failed = False

    def once_safe(self, then: Handler) -> None:
        """Do something that drops the stack, but only once it is saved or given up."""

        def give_up() -> None:
            self._sandbox.stack.discard()
            then()

        if not (self._sandbox.stack.changed and self._sandbox.view.pieces):
            give_up()
            return
        self.keep_spare()
        icon = "save" if self._is_from_another_folder else "camera"
        choices = [
            Choice("discard", _("Don't save"), give_up, icon="delete"),
            Choice("cancel", _("Cancel"), icon="undo"),
            Choice("save", _("Save"), partial(self.save, then), theme.GREEN, icon),
        ]
        self._app.ask(Question(_("Save your stack?"), _("It has changed since it was last saved."), choices))
