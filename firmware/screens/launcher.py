"""The scene in which a game is chosen."""

from heapq import heapify, heappop

from micropython import const

from firmware import mailbox, settings
from firmware.screens import widgets
from firmware.screens.game_page import THUMBY, GamePage
from firmware.screens.system_screen import SystemScreen
from firmware.storage import library
from firmware.storage.errors import NO_CARD, CardError
from pillbox import buttons, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts
    from firmware.screens.notice import Notice

_CARD_CHECK_FRAMES = const(60)
_FAST_AFTER_STEPS = const(12)
_FAST_STRIDE = const(5)
_MANY_GAMES = const(7)  # from this many, up and down open the list


class Launcher(SystemScreen):
    def __init__(self, parts: "Parts", notice: "Notice") -> None:
        super().__init__(parts)
        self._notice = notice
        self._battery_icon = widgets.BatteryIcon(parts)
        self._names: list[bytes] = []
        self._position = 0
        self._steps = 0  # how far a held button has scrolled
        self._volume: object = None  # the mount whose games are listed
        self._page: GamePage | None = None
        self._problem = ""  # what is shown when there is no page
        if settings.are_unsaved():
            self._store_settings()
        self._check_card()

    def update(self) -> None:
        if buttons.pressed(KEY2):
            from firmware.screens.system_menu import SystemMenu

            scene.push(SystemMenu(self.parts, self._notice, in_game=False))
        elif scene.frame() % _CARD_CHECK_FRAMES == _CARD_CHECK_FRAMES - 1:
            self._check_card()
        if self._page:
            try:
                self._browse(self._page)
            except OSError:
                self.parts.card.unmount()
                self._check_card()

    def draw(self) -> None:
        widgets.header("Pillbox")
        self._battery_icon.draw()
        ui.hint(KEY2, "Menu", 96, 56)
        if not self._page:
            _draw_card()
            screen.text(self._problem, 36, 33 - widgets.height(self._problem) // 2)
            return
        self._page.draw()
        count = len(self._names)
        if count > 1:
            place = "%d/%d" % (self._position + 1, count)
            if count >= _MANY_GAMES:
                place += " ↓"
            screen.text(place, 74, 1, PAPER, align="center")
            screen.fill_triangle(0, 36, 2, 34, 2, 38)
            screen.fill_triangle(127, 36, 125, 34, 125, 38)

    def _browse(self, page: GamePage) -> None:
        if len(self._names) >= _MANY_GAMES and buttons.pressed(UP | DOWN):
            from firmware.screens.game_index import index_or_list

            self._steps = 0
            scene.push(index_or_list(self.parts, self._names, self._position, self._turn_to))
            return
        step = buttons.repeated(RIGHT | DOWN) - buttons.repeated(LEFT | UP)
        if not buttons.held(LEFT | RIGHT | UP | DOWN):
            self._steps = 0
        if step:
            self._steps += 1
            sound.tone(1320, 20)
            page = self._move(step * (_FAST_STRIDE if self._steps > _FAST_AFTER_STEPS else 1))
        # Reading takes a moment, so it waits for the end of a long scroll.
        if not page.is_read and (self._steps < 2 or buttons.pressed(KEY1)):
            page.read(self.parts)
        if buttons.pressed(KEY1):
            self._play(page)

    def _move(self, step: int) -> GamePage:
        """A long stride stops at either end. From there it goes round."""
        last = len(self._names) - 1
        if self._position == (last if step > 0 else 0):
            return self._turn_to(last - self._position)
        return self._turn_to(min(max(self._position + step, 0), last))

    def _turn_to(self, position: int) -> GamePage:
        self._position = position
        self._page = GamePage(self._names[position])
        return self._page

    def _play(self, page: GamePage) -> None:
        if not page.is_playable:
            sound.tone(220, 150)
            return
        library.choose(page.file_name)
        library.remember(page.file_name)
        self._store_settings()
        scene.exit()

    def _store_settings(self) -> None:
        try:
            settings.store(self.parts)
        except CardError:
            pass  # they last until the power goes, and a game is not held up for them

    def _check_card(self) -> None:
        """Notice a card that has come, gone or been swapped."""
        card = self.parts.card
        try:
            card.mount()
            if card.volume is not self._volume or not self._page:
                self._volume = card.volume
                settings.restore(self.parts)
                self._list_games()
        except CardError as error:
            advice = ". Put in the card with your games" if str(error) == NO_CARD else ""
            self._complain(str(error) + advice)
        except OSError:
            card.unmount()
            self._complain("Cannot read the card")

    def _list_games(self) -> None:
        keys = [(_sort_key(name), name) for name in library.listed()]
        self._names = _in_order(keys[:])
        if not self._names:
            self._complain("No games yet. Copy some into the roms folder")
            return
        # The last game, or its neighbour if it has gone.
        last = _sort_key(library.find(mailbox.read(mailbox.LAST_GAME)) or b"")
        earlier = sum(key < last for key, _ in keys)
        self._turn_to(min(earlier, len(self._names) - 1)).read(self.parts)

    def _complain(self, problem: str) -> None:
        self._page = None
        self._problem = widgets.fitted(problem, 90, 5)


def _sort_key(name: bytes) -> bytes:
    """Alphabetical, with Thumby's games after the others."""
    name = name.lower()
    return b"\xff" + name if name.endswith(THUMBY) else name


def _in_order(keys: "list[tuple[bytes, bytes]]") -> "list[bytes]":
    # MicroPython's own sort is quadratic on a sorted list, which a card's often is.
    heapify(keys)
    return [heappop(keys)[1] for _ in range(len(keys))]


def _draw_card() -> None:
    screen.fill_rect(6, 18, 22, 28)
    screen.fill_triangle(22, 18, 27, 18, 27, 23, PAPER)
    for contact in range(4):
        screen.fill_rect(9 + 3 * contact, 20, 2, 5, PAPER)
    screen.fill_rect(8, 29, 18, 15, PAPER)
    screen.text("?", 18, 33, align="center")
