"""A page in Firefox, which can also hide a tab, as Playwright's Chromium cannot."""

from pillbox_emulator.devices.buttons import KEY1
from tests.support.browser import page_shows, replay, taps, wait_until
from tests.support.consoles import source_rom
from tests.tools.web.tabs import EAR, page_of

GAME = """
from pillbox import buttons, saved, screen, sound
score = saved.best()
def update():
    global score
    if buttons.pressed(buttons.KEY1):
        score += 3
        sound.tone(880, 60000)
def draw():
    screen.clear()
    screen.text("Score %d" % score, 2, 2)
def keep(): saved.record(score)
"""


def test_it_sounds_is_silent_and_paused_once_hidden_and_keeps_a_record(fox, tmp_path):
    file = tmp_path / "game.html"
    file.write_text(
        f"{page_of(source_rom('beep.rom', GAME, save='beep'))}<script>{EAR}</script>", "utf-8"
    )
    page = fox.open(file.as_uri())
    wait_until(page, "window.pillbox")
    page.evaluate(
        """() => ["keydown", "keyup"].forEach(
            (type) => window.dispatchEvent(new KeyboardEvent(type, { key: "z", code: "KeyZ" })))"""
    )
    wait_until(page, "Math.abs(window.pitch() - 880) < 25")

    fox.open("about:blank")
    wait_until(page, "window.isSilent()")
    page.bring_to_front()
    frames = page.evaluate("() => window.pillbox.frames")
    wait_until(page, f"window.pillbox.frames > {frames + 2}")
    assert page_shows(page, "Resume")
    replay(page, taps(KEY1))
    assert page_shows(page, "Score 3")

    page.send("Refresh")
    wait_until(page, "window.pillbox")
    assert page_shows(page, "Score 3")
    page.close()
