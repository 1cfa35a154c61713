"""Asks whether to erase the save of a game that has crashed, in case it cannot read it."""

from firmware import mailbox
from firmware.screens import widgets
from firmware.screens.system_screen import SystemScreen, restart_game
from firmware.storage import erased
from firmware.storage.errors import CardError
from pillbox import buttons, scene, screen
from pillbox._savedata import SaveData
from pillbox.buttons import KEY2
from pillbox.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts
    from firmware.storage.game_save import GameSave

_WHY = "If the game stops at every start, this may mend it. A copy of the save is kept."


class EraseSave(SystemScreen):
    status = mailbox.CRASHED

    def __init__(self, parts: "Parts", save: "GameSave") -> None:
        super().__init__(parts)
        self._save = save
        self._answers = Menu(("No, keep it", "Yes, erase it"))  # keys alone cannot say yes
        self._text = _WHY

    def update(self) -> None:
        chosen = self._answers.update()
        if chosen and self._answers.index:
            try:
                print("The erased save is kept as", _erase(self.parts, self._save))
                restart_game()
            except CardError as error:
                self._text = "Not erased. " + str(error)
        elif chosen or buttons.pressed(KEY2) or mailbox.take(mailbox.CONTROL, mailbox.MENU_REQUEST):
            scene.pop()

    def draw(self) -> None:
        widgets.header("Erase its save?")
        screen.text(widgets.fitted(self._text, 124, 4, screen.TINY), 2, 14, font=screen.TINY)
        self._answers.draw(14, 42, 100)


def _erase(parts: "Parts", save: "GameSave") -> str:
    """Copy it to a save of another name, which is returned, and empty it. Raises CardError."""
    data = save.file.read_chunks()
    number = 0
    while True:
        number += 1
        name = erased.copy_name(save.name, number)
        copy = parts.store(name)
        taken = copy.read_chunks()
        if not taken or taken == data:
            break
    copy.write(*data)
    empty = SaveData()
    empty.set_switches(save.switches())
    save.file.write(*empty.chunks())
    save.entries, save.is_changed = empty.entries, False
    return name
