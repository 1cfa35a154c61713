"""The one window: the game and the list of assets on the left, the chosen asset on the right."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import platformdirs
import pygame
from pygame import Rect, Surface
from pygame._sdl2 import controller

from pillbox_base.errors import PillboxError
from pillbox_emulator.window import display
from pillbox_emulator.window.exchange import Exchange
from pillbox_emulator.window.preferences import Preferences
from pillbox_emulator.window.speaker import Speaker
from pillbox_tools.edit.documents.document import Document
from pillbox_tools.edit.documents.history import Step
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.map_document import MapDocument
from pillbox_tools.edit.documents.sprite_document import SpriteDocument
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.edit.playback import Playback
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.asset_list import AssetList
from pillbox_tools.edit.views.dialogs import Dialog, Dialogs
from pillbox_tools.edit.views.game_pane import GamePane
from pillbox_tools.edit.views.keys import shortcut_of
from pillbox_tools.edit.views.map_view import MapView
from pillbox_tools.edit.views.safeguards import Safeguards
from pillbox_tools.edit.views.sprite_view import SpriteView
from pillbox_tools.edit.views.toolkit import Row, Widgets
from pillbox_tools.edit.views.tune_view import TuneView
from pillbox_tools.edit.views.view import Context, MessageView, View

SMALLEST = (1180, 660)

_FIRST = (1360, 820)
_WIDE = 1760  # from here the console is drawn larger
_MARGIN = 12
_STATUS_HEIGHT = 30
_READ_ONLY_HEIGHT = 26
_VIEWS: dict[type[Document], Callable[..., View[Any]]] = {
    SpriteDocument: SpriteView,
    MapDocument: MapView,
    TuneDocument: TuneView,
}
_KEYS = (("Tab", "Play the game, or stop"), ("F5", "Restart the game"), ("Ctrl+Q", "Close"))


class EditorWindow:
    def __init__(self, workspace: Workspace, exchange: Exchange) -> None:
        self.open = True
        self.workspace = workspace
        self._exchange = exchange
        self._window = _open_window()
        self._dialogs_size = self._size = (0, 0)
        self._notice = ("", 0.0, look.GOOD)
        self._ticked_at = time.monotonic()
        playback = Playback(exchange.sound)
        self._speaker = Speaker(playback)
        dialogs = Dialogs(workspace.shown)
        self.context = Context(
            workspace, Widgets(), dialogs, playback, self.notify, self.show, self.arrange
        )
        self.game = GamePane(exchange)
        self.assets = AssetList(self.context)
        self.safeguards = Safeguards(self.context)
        self._views: dict[Entry, View[Any]] = {}
        self._followed: object = None
        self.view = self._view_of(next(iter(workspace.entries), None))
        self.arrange()
        self.assets.choose(next(iter(workspace.entries), None))
        self._guarded(self.safeguards.offer_recovery)

    def connect_devices(self) -> None:
        pygame.joystick.init()
        controller.init()
        preferences = Preferences.load(platformdirs.user_config_path("pillbox") / "window.json")
        preferences.muted = False  # there is no key here to bring the sound back
        self._speaker.volume = preferences.loudness
        if reason := self._speaker.open():
            self.notify(f"There is no sound: no audio device ({reason})", look.WARNING)

    def tick(self) -> None:
        now, context = time.monotonic(), self.context
        seconds, self._ticked_at = now - self._ticked_at, now
        for event in pygame.event.get():
            self._guarded(partial(self._handle, event))
            self._follow_files()
        if not self.view.busy:
            self._guarded(self.safeguards.watch)
        self._follow_files()
        if self._size != self._window.size:
            self.arrange()
        context.playback.game_is_heard = self.game.has_keys
        self._guarded(partial(context.widgets.update, seconds))
        context.dialogs.widgets.update(seconds)
        self._draw()

    def close(self) -> None:
        try:
            self.safeguards.close()
        finally:
            look.forget_fonts()
            self._window.destroy()  # if left to the collector, it could destroy a later window
            self._speaker.fade_out()
            pygame.quit()
            self._speaker.close()

    def notify(self, text: str, color: look.Color = look.GOOD) -> None:
        seconds = 2.5 if color == look.GOOD else 8
        self._notice = (self.workspace.shown(text), time.monotonic() + seconds, color)

    def show(self, entry: Entry | None) -> None:
        view = self._view_of(entry)
        if view is not self.view:
            self.view = view
            self.context.playback.stop()
            self.arrange()
        self.assets.choose(entry)

    def arrange(self) -> None:
        self._size = self._window.size
        width, height = map(max, self._size, SMALLEST)
        widgets, bottom = self.context.widgets, height - _STATUS_HEIGHT - 2
        widgets.clear((width, height))
        if not self.context.dialogs.current or self._size != self._dialogs_size:
            self._dialogs_size = self._size
            self.context.dialogs.arrange(self._size)
        self.game.arrange((4, 2), 3 if width >= _WIDE and height >= _FIRST[1] else 2)
        top, left = self.game.rect.bottom + 26, self.game.rect.right + look.GAP
        self.assets.arrange(Rect(_MARGIN, top, left - 2 * _MARGIN - 4, bottom - top))
        self._header = Rect(left, _MARGIN, width - left - _MARGIN, look.BUTTON)
        self._code = self._header.move(0, look.BUTTON + look.GAP)
        self._arrange_header()
        top = self._code.bottom + look.GAP + (_READ_ONLY_HEIGHT if self._is_read_only else 0)
        self.view.arrange(Rect(left, top, self._header.width, bottom - top))

    @property
    def _is_read_only(self) -> bool:
        return not isinstance(self.view, MessageView) and not self.view.can_edit()

    def _arrange_header(self) -> None:
        drafts, button = self.workspace.drafts, self.context.widgets.button
        row = Row((self._header.right - 2 * look.BUTTON - 130, self._header.top))
        button(
            row.place(), "Undo", self._undo, key="ctrl+z", picture="undo", enabled=self._can_undo
        )
        button(
            row.place(),
            "Redo",
            lambda: self._show_step(drafts.redo(self.view.entry.path)),
            key="ctrl+y",
            picture="redo",
            enabled=lambda: drafts.history.can_redo(self.view.entry.path),
        )
        row.skip(5)
        hint = "writes every changed file, and the game starts again with them"
        save, unsaved = self.safeguards.save, lambda: bool(drafts.unsaved)
        button(row.place(64), "Save", save, hint, key="ctrl+s", selected=unsaved)
        button(row.place(52), "Help", self._help, "lists the keys", key="f1")
        if (entry := self.view.entry).name:
            self._code.width -= 2 * (look.BUTTON + 3) + (0 if entry.is_cover else 91)
            row = Row((self._code.right + 3, self._code.top))
            if not entry.is_cover:
                hint = "for pasting near the top of main.py"
                button(row.place(88), "Copy code", self._copy_code, hint)
            rename, delete = self.assets.ask_to_rename, self.assets.ask_to_delete
            button(row.place(), "Rename asset", partial(rename, entry), picture="rename")
            button(row.place(), "Delete asset", partial(delete, entry), picture="bin")

    def _view_of(self, entry: Entry | None) -> View[Any]:
        """An asset keeps its view, and so its zoom, its tool and its frame."""
        workspace = self.workspace
        if entry is None:
            text = (
                workspace.problem or "Make a sprite, a map or a sound with the buttons at the left."
            )
            return self._message(Entry("data", "", workspace.toml), "No assets yet", text)
        try:
            document = workspace.open(entry)
        except PillboxError as error:
            advice = (
                "Mend it in a text editor or in what made it. It opens here once that is saved."
            )
            return self._message(entry, "This file has a mistake", f"{error}\n\n{advice}")
        view = self._views.get(entry)
        if view and view.document.read_only == document.read_only:
            if view.document is not document:
                view.load(document)
            return view
        for kind, make in _VIEWS.items():
            if isinstance(document, kind):
                self._views[entry] = make(self.context, entry, document)
                return self._views[entry]
        return self._message(entry, "Read-only", document.read_only)

    def _message(self, entry: Entry, heading: str, text: str) -> View[Any]:
        return MessageView(self.context, entry, heading, self.workspace.shown(text))

    def _follow_files(self) -> None:
        """Keeps the same asset in view as files change, or else the nearest."""
        workspace, old = self.workspace, self.view.entry
        state = (workspace.drafts.version, workspace.entries)
        if state != self._followed and not self.view.busy:
            self._followed = state
            nearest = max(
                workspace.entries,
                key=lambda each: (
                    each.path == old.path,
                    each.name == old.name,
                    -abs(each.section - old.section),
                ),
                default=None,
            )
            if nearest != old or self._view_of(nearest) is not self.view:
                self.show(nearest)

    def _guarded(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (PillboxError, OSError) as error:
            self.notify(str(error), look.WARNING)

    def _handle(self, event: pygame.Event) -> None:
        context = self.context
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            context.mouse = event.pos
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            context.modifiers = event.mod
        key = shortcut_of(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or key == "ctrl+q":
            self.view.handle(pygame.Event(pygame.WINDOWFOCUSLOST))  # which ends any stroke
            self.safeguards.ask_to_close(partial(setattr, self, "open", False))
        elif context.dialogs.current:
            self.game.give_keys(False)
            context.dialogs.handle(event)
        elif self.view.busy:
            self.view.handle(event)
        elif key == "f5":
            self.game.restart()
        elif not (
            self.game.handle(event)
            or self.view.type_key(event)
            or context.widgets.handle(event)
            or self.assets.handle(event)
        ):
            self.view.handle(event)

    def _can_undo(self) -> bool:
        history = self.workspace.drafts.history
        return self.assets.files.can_undo or history.can_undo(self.view.entry.path)

    def _undo(self) -> None:
        if self.assets.files.can_undo:
            self.show(self.assets.files.undo())
        else:
            self._show_step(self.workspace.drafts.undo(self.view.entry.path))

    def _show_step(self, step: Step | None) -> None:
        self.workspace.list_again()
        if step and isinstance(step.subject, Entry) and step.subject in self.workspace.entries:
            self.show(step.subject)

    def _copy_code(self) -> None:
        pygame.scrap.put_text(self.view.entry.code)
        self.notify("Copied. Paste it near the top of main.py")

    def _help(self) -> None:
        buttons = [
            (each.key.title(), each.name) for each in self.context.widgets.buttons if each.key
        ]
        text = "Point at anything, and the bottom line says what it does."
        table = [*buttons, *self.view.keys, *_KEYS]
        self.context.dialogs.ask(Dialog("Keys", text, {}, "Close", table=table))

    def _draw(self) -> None:
        workspace, surface = self.workspace, self._window.get_surface()
        star = "*" if workspace.drafts.unsaved else ""
        title = f"{star}{workspace.project.name} - Pillbox editor"
        if self._window.title != (title := title.encode(errors="replace").decode()):
            self._window.title = title
        surface.fill(look.DESK)
        self.game.draw(surface, workspace.shown(self._exchange.snapshot.problem))
        self.assets.draw(surface)
        self._draw_header(surface)
        self._guarded(partial(self.view.draw, surface))
        self.context.widgets.draw(surface)
        self._draw_status(surface)
        self.context.dialogs.draw(surface)
        self._window.flip()

    def _draw_header(self, surface: Surface) -> None:
        entry, header, code = self.view.entry, self._header, self._code
        if not entry.name:
            return
        room = header.width - 220
        name = look.write(
            surface, entry.name, size=22, face="bold", room=room, midleft=header.midleft
        )
        beside = (name.right + 12, header.centery + 3)
        path = self.workspace.shown(entry.path)
        look.write(surface, path, look.DIM, 13, room=max(1, room - name.width - 12), midleft=beside)
        look.card(surface, code, look.WELL, 6)
        line = "# The launcher shows this by itself." if entry.is_cover else entry.code
        start = (code.left + 12, code.centery)
        look.write(surface, line, look.GOOD, face="code", room=code.width - 24, midleft=start)
        if self._is_read_only:
            words, corner = f"Read-only. {self.view.document.read_only}", code.move(0, 8).bottomleft
            look.write(surface, words, look.WARNING, 13, room=header.width, topleft=corner)

    def _draw_status(self, surface: Surface) -> None:
        hint, place = self.view.hint()
        mouse = self.context.mouse
        hint = self.assets.hint() or self.game.hint(mouse) or hint
        hint = self.context.widgets.hint_at(mouse) or hint
        color, (notice, until, notice_color) = look.DIM, self._notice
        if time.monotonic() < until:
            hint, color = notice, notice_color
        elif self.workspace.problem:
            hint, color = self.workspace.shown(self.workspace.problem), look.WARNING
        y = surface.height - _STATUS_HEIGHT // 2 - 1
        right = look.write(surface, place, look.DIM, 13, midright=(surface.width - _MARGIN, y))
        look.write(surface, hint, color, room=right.left - 2 * _MARGIN, midleft=(_MARGIN + 2, y))


def _open_window() -> pygame.Window:
    display.connect()
    desktop = pygame.display.get_desktop_sizes()[0]
    fitting = (min(first, room - 70) for first, room in zip(_FIRST, desktop, strict=True))
    window = pygame.Window("Pillbox", tuple(map(max, fitting, SMALLEST)), resizable=True)
    window.minimum_size = SMALLEST
    window.set_icon(display.window_icon())
    window.get_surface()  # pygame_gui converts its images to this surface's format
    return window
