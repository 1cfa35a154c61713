"""`pillbox serve`"""

from pathlib import Path

from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL
from pillbox_tools.flash.parameters import Flag


def serve(
    game: str | None = None,
    /,
    *,
    blank: Flag = False,
    board: str = DEFAULT_BOARD,
    panel: str = DEFAULT_PANEL,
    card: Path | None = None,
    flash: Path | None = None,
    socket: Flag = False,
) -> None:
    """Run a chip-core console on a serial port, for mpremote or `pillbox flash`.

    The first line of output is the port's name. Ctrl-C ends it.

    Parameters
    ----------
    game
        A project folder, a .rom file or a bundled game's name. Without it, the launcher.
    blank
        Leave out the Pillbox firmware, as on a new board.
    board
        The console to emulate: blackpill or h743.
    panel
        Its display: st7565r, st7567, ssd1306, ssd1309 or sh1106.
    card
        A folder, or a FAT image, to use as the SD card. Without it, an empty temporary card.
    flash
        Keep /flash in this file between runs. If it exists, the console boots from what it holds.
    socket
        Listen on 127.0.0.1 and not on a pseudo-terminal. Windows always does.
    """
    import signal
    from contextlib import ExitStack, closing
    from tempfile import TemporaryDirectory

    from pillbox_base.board import load_board
    from pillbox_base.errors import PillboxError
    from pillbox_emulator import mailbox
    from pillbox_emulator.cores.base import Setup
    from pillbox_emulator.cores.chip import ChipCore
    from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES, flash_in_file, new_flash
    from pillbox_emulator.cores.chip.served_ports import open_port
    from pillbox_emulator.cores.chip.server import Server
    from pillbox_emulator.devices.card import Storage
    from pillbox_emulator.hardware import Hardware
    from pillbox_tools.flash.release import Choices, release_files
    from pillbox_tools.rom import load_game
    from pillbox_tools.run.cards import prepare

    if game and blank:
        raise PillboxError("A game needs the firmware, which --blank leaves out.")
    hardware = Hardware(load_board(board), panel.lower())
    roms = [load_game(game)] if game else []
    if roms:
        hardware.prepare_mailbox()
        hardware.mailbox[mailbox.LAUNCH] = mailbox.launch_code(roms[0].file_name)
    files = FACTORY_FILES if blank else release_files(Choices(hardware.board.name, panel.lower()))
    blocks = hardware.board.chip["flash_blocks"]

    with ExitStack() as stack:
        storage: Storage = new_flash(blocks, files)
        if flash:
            storage = stack.enter_context(closing(flash_in_file(flash, blocks, files)))
        card = prepare(card or Path(stack.enter_context(TemporaryDirectory(prefix="pillbox-"))))
        core = stack.enter_context(
            closing(ChipCore(hardware, Setup({}, print, card, roms), storage))
        )
        port = stack.enter_context(closing(open_port(socket)))
        server = Server(core, port)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: server.stop())
        print(port.name, flush=True)
        server.run()
