"""Works the editor's window in this process, as a user would: by the mouse and the keys."""

import itertools

import pygame

from pillbox_emulator.window.exchange import Exchange
from pillbox_tools.edit.documents.notes import WHOLE
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.edit.views.editor_window import EditorWindow

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
PLACES = {",": "COMMA", ";": "SEMICOLON"}


class User:
    def __init__(self, project, exchange=None):
        self.window = EditorWindow(Workspace(project), exchange or Exchange())
        self.window.tick()

    @property
    def view(self):
        return self.window.view

    @property
    def dialog(self):
        return self.window.context.dialogs.current

    @property
    def notice(self):
        return self.window._notice[0]

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))

    def keys(self, *shortcuts):
        """On a US keyboard."""
        for shortcut in shortcuts:
            *held, name = shortcut.split("+") if shortcut != "+" else ["="]
            place = getattr(pygame, f"KSCAN_{PLACES.get(name, name.upper())}", 0)
            self.hit(pygame.key.key_code(name), place, sum(MODIFIERS[each] for each in held))
        self.window.tick()

    def hit(self, key, place, mod=0):
        self.post(pygame.KEYDOWN, key=key, scancode=place, mod=mod, unicode="")
        self.post(pygame.KEYUP, key=key, scancode=place, mod=0, unicode="")

    def drag(self, *points, button=1, holding=""):
        self.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=MODIFIERS.get(holding, 0), unicode="")
        self.post(pygame.MOUSEBUTTONDOWN, pos=points[0], button=button)
        for last, point in itertools.pairwise(points):
            rel = (point[0] - last[0], point[1] - last[1])
            self.post(pygame.MOUSEMOTION, pos=point, rel=rel, buttons=(0, button == 2, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=points[-1], button=button)
        self.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0, unicode="")
        self.window.tick()

    def place_of(self, name):
        context = self.window.context
        buttons = (context.dialogs.widgets if self.dialog else context.widgets).buttons
        return next(each.rect.center for each in buttons if each.name == name)

    def press(self, *names):
        for name in names:
            self.drag(self.place_of(name))

    def slide(self, name, share):
        track = next(
            each for each in self.window.context.widgets.sliders if each.name == name
        ).element.rect
        self.drag((int(track.left + share * (track.width - 1)), int(track.centery)))

    def answer(self, *texts):
        for text in texts:
            self.post(pygame.TEXTINPUT, text=str(text))
            self.keys("tab")
        self.keys("return")

    def place_of_asset(self, name):
        index = [entry.name for entry in self.window.workspace.entries].index(name)
        self.window.assets.items.reveal(index)
        return self.window.assets.items.place_of(index).center

    def open(self, name):
        self.drag(self.place_of_asset(name))

    def cell(self, column, row):
        return self.view.viewport.rect_of(column, row).center

    def stroke(self, *cells, **how):
        self.drag(*(self.cell(*cell) for cell in cells), **how)

    def spot(self, eighths, key):
        """In the piano roll, a little after so many eighth notes."""
        viewport = self.view.viewport
        return viewport.x_of((eighths + 0.3) * WHOLE / 8), viewport.y_of(key)

    def ruler(self, eighths):
        viewport = self.view.viewport
        return viewport.x_of(eighths * WHOLE / 8), viewport.ruler.centery

    def check_disk(self):
        self.window.safeguards.watch(at_once=True)
        self.window.tick()

    def screenshot(self, path):
        self.window.tick()
        pygame.image.save(self.window._window.get_surface(), path)
