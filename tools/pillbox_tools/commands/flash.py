"""`pillbox flash`"""

from pathlib import Path

from pillbox_tools.flash.parameters import Flag, Port


def flash(
    *,
    port: Port = None,
    board: str | None = None,
    panel: str | None = None,
    clock: int | None = None,
    offset: int | None = None,
    bias: int | None = None,
    ratio: int | None = None,
    contrast: int | None = None,
    rotate: bool | None = None,
    fresh: Flag = False,
    no_games: Flag = False,
    to_folder: Path | None = None,
) -> None:
    """Put the firmware on a console, and the bundled games on its card.

    The panel and its settings stay as the last flash left them, unless they are named.

    Parameters
    ----------
    board
        blackpill or h743. Without it, the board is recognised.
    panel
        st7565r (at first), st7567, ssd1306, ssd1309, sh1106, dogm128 or lm6059.
    clock
        The panel's highest clock, from 1 to 10 MHz. Try 4 if the screen is blank or noisy.
    offset
        The first visible column, 0 to 4, if the picture is shifted sideways.
    bias
        An LCD's bias: 7 for 1/7, or 9 for 1/9.
    ratio
        An LCD's regulator ratio, 0 to 7: the coarse contrast.
    contrast
        0 to 63 on an LCD, and 0 to 255 on an OLED.
    rotate
        Turn the picture upside down.
    fresh
        Forget the board, the panel and its settings from the last flash.
    no_games
        Leave the card alone.
    to_folder
        Write the firmware's files to this folder, and touch no board.
    """
    from pillbox_base.errors import PillboxError
    from pillbox_tools.flash.flashing import Request, flash_board, write_to_folder
    from pillbox_tools.rom import bundled_games

    named = dict(
        clock=clock, offset=offset, bias=bias, ratio=ratio, contrast=contrast, rotate=rotate
    )
    overrides = {name: value for name, value in named.items() if value is not None}
    request = Request(board, panel and panel.lower(), overrides, fresh)
    if to_folder and port:
        raise PillboxError("Give --port or --to-folder, not both.")
    if to_folder:
        write_to_folder(to_folder, request)
    else:
        flash_board(port, request, None if no_games else bundled_games())
