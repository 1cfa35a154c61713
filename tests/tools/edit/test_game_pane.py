from PIL import Image

from pillbox_emulator.window.exchange import Exchange
from pillbox_tools.edit.views import look
from tests.tools.edit.user import User


def test_a_warning_below_the_game_is_not_in_the_colour_of_good_news(project, tmp_path):
    exchange = Exchange()
    user = User(project, exchange)

    def colors_of(is_warning):
        exchange.notify("On the console, too slow. \N{FULL BLOCK}", 60, is_warning)
        user.screenshot(tmp_path / "editor.png")
        pane = user.window.game.rect
        line = Image.open(tmp_path / "editor.png").crop(
            (*pane.bottomleft, pane.right, pane.bottom + 20)
        )
        shown = {color for _, color in line.convert("RGB").getcolors(9999)}
        return shown & {look.GOOD, look.WARNING}

    try:
        assert (colors_of(False), colors_of(True)) == ({look.GOOD}, {look.WARNING})
    finally:
        user.window.close()
