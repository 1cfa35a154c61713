"""The scene in which a game is chosen."""

import sys

from micropython import const

from firmware import header, kept, library, shelf, shell, widgets
from firmware.parts import card, keypad, registers
from firmware.transient import load
from firmware.widgets import TINY
from pillbox import buttons, save, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import INK, PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STATUS = const(3)
_LAUNCHER = const(1)
_LAST_GAME = const(9)
_COVER = const(48)
_TEXT_X = const(58)
_TEXT_WIDTH = const(64)
_CARD_CHECK_FRAMES = const(60)
_FAST_AFTER_STEPS = const(12)

_problem: "list[str] | None" = None  # what is shown in place of the games
_volume: object = None  # the mount whose games are shown
_steps = 0  # how far a held button has scrolled
_game: "Game"
_self: "Any" = sys.modules[__name__]


class Game:
    """What is shown of a ROM. Until `read()`, only its file name."""

    def __init__(self, name: bytes) -> None:
        self.name = name
        plain = bytes(byte if 32 <= byte < 127 else ord("?") for byte in name[:-4][:40])
        self.title = widgets.wrap(plain.decode(), _TEXT_WIDTH, 2)
        self.note: list[str] = []
        self.cover: screen.Sprite | None = None
        self.best: int | None = None
        self.playable = self.known = False

    def read(self) -> None:
        self.known = True
        try:
            rom, manifest = library.open_rom(self.name)
        except ValueError as error:
            self.note = widgets.wrap(str(error), _TEXT_WIDTH, 4, TINY)
            return
        self.playable = True
        self.title = widgets.wrap(manifest["title"], _TEXT_WIDTH, 3) or self.title
        self.note = widgets.wrap(str(manifest.get("author", "")), _TEXT_WIDTH, 1, TINY)
        # The game may well run without its cover or its record.
        try:
            cover = screen.Sprite.read(rom.open("/cover.sprite", "rb"))
            if max(cover.width, cover.height) <= _COVER:
                self.cover = cover
        except Exception:
            pass
        try:
            saved = save._decode(card.store(manifest["save"]).read() or b"{}")
            self.best = int(saved[manifest["best"]])
        except Exception:
            pass


def show(_: None) -> None:
    shell.status = _LAUNCHER
    kept.catch_up()
    _use_card(True)
    scene.push(_self)
    powered_on = not registers[_STATUS]
    if powered_on and keypad.poll():
        scene.push(load("rescue"))


def update() -> None:
    global _steps, _game
    step = buttons.repeated(RIGHT | DOWN) - buttons.repeated(LEFT | UP)
    if not buttons.held(LEFT | RIGHT | UP | DOWN):
        _steps = 0
    if buttons.pressed(KEY2):
        scene.push(load("menu").Menu())
    elif scene.frame() % _CARD_CHECK_FRAMES == _CARD_CHECK_FRAMES - 1:
        _use_card(False)
    if _problem:
        return
    try:
        if step:
            _steps += 1
            sound.tone(1320, 20)
            _game = Game(shelf.move(step * (5 if _steps > _FAST_AFTER_STEPS else 1)))
        # Reading takes a moment, so it waits for the end of a long scroll.
        if not _game.known and (_steps < 2 or buttons.pressed(KEY1)):
            _game.read()
        if buttons.pressed(KEY1):
            _play()
    except OSError:
        card.reset()
        _use_card(True)
    card.problem = None  # the player is shown it here, and needs no notice


def draw() -> None:
    header.draw("Pillbox", True)
    widgets.hint("2", "MENU", 99)
    if _problem:
        _draw_card()
        widgets.paragraph(_problem, 36, 34 - len(_problem) * 9 // 2)
        return
    screen.text("%d/%d" % (shelf.position + 1, shelf.count), 70, 1, PAPER, None, 1, "center")
    _draw_cover()
    y = widgets.paragraph(_game.title, _TEXT_X, 12)
    widgets.paragraph(_game.note, _TEXT_X, y + 1, TINY)
    if _game.best is not None:
        screen.text("BEST", _TEXT_X, 49, INK, TINY)
        screen.number(_game.best, _TEXT_X + 19, 47)
    if _game.playable:
        widgets.hint("1", "PLAY", _TEXT_X)
    if shelf.count > 1:
        for column in range(3):
            screen.fill_rect(column, 36 - column, 1, 2 * column + 1)
            screen.fill_rect(127 - column, 36 - column, 1, 2 * column + 1)


def _use_card(afresh: bool) -> None:
    """Notice a card that has come, gone or been swapped."""
    global _problem, _game, _volume
    problem = card.mount()
    if afresh or card.volume is not _volume:
        kept.restore(problem)
    if not problem and (afresh or _problem or card.volume is not _volume):
        _volume = card.volume
        try:
            name = shelf.open_at(library.find(registers[_LAST_GAME]) or b"")
            if name:
                _game = Game(name)
                _game.read()
            else:
                problem = "No games yet. Copy some into the roms folder"
        except OSError:
            card.reset()
            problem = "Cannot read the card"
    if problem == "No card":
        problem += ". Put in the card with your games"
    _problem = widgets.wrap(problem, 90, 5) if problem else None
    card.problem = None


def _play() -> None:
    if not _game.playable:
        sound.tone(220, 150)
        return
    library.choose(_game.name)
    library.remember(_game.name)
    kept.store()
    scene.exit()


def _draw_cover() -> None:
    screen.rect(4, 11, _COVER + 2, _COVER + 2)
    screen.fill_rect(54, 12, 1, _COVER + 2)
    screen.fill_rect(5, 61, _COVER + 2, 1)
    cover = _game.cover
    if cover:
        screen.sprite(cover, 29 - cover.width // 2, 36 - cover.height // 2)
    elif _game.known:
        letter = "".join(_game.title)[:1].upper() if _game.playable else "?"
        screen.text(letter, 31, 22, INK, None, 4, "center")


def _draw_card() -> None:
    screen.fill_rect(6, 18, 22, 28)
    for row in range(6):
        screen.fill_rect(22 + row, 18 + row, 6 - row, 1, PAPER)
    for contact in range(4):
        screen.fill_rect(9 + 3 * contact, 20, 2, 5, PAPER)
    screen.fill_rect(8, 29, 18, 15, PAPER)
    screen.text("?", 18, 33, INK, None, 1, "center")
