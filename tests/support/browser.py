"""Chromium, and the scripts that read a page. The benchmark uses them too."""

import shutil
import time
from contextlib import ExitStack, contextmanager

from playwright.sync_api import Page, sync_playwright

from pillbox_emulator.picture import Picture
from pillbox_tools.rom import read_manifest
from tests.support.consoles import picture_shows

_REPLAY = """([seed, input]) => {
    pillbox.running = false;
    if (seed !== null) pillbox.powerOn(seed);
    const context = document.getElementById("screen").getContext("2d");
    return input.map((held) => {
        pillbox.step(held);
        const { data } = context.getImageData(0, 0, 128, 64);
        const pages = new Uint8Array(1024);
        for (let at = 0; at < 8192; at++) {
            pages[(at >> 10) * 128 + (at & 127)] |= (data[4 * at + 1] < 110) << (at >> 7 & 7);
        }
        return String.fromCharCode(...pages);
    });
}"""
_running = []


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "These tests need Chromium on the PATH. `make test` installs it."
    with ExitStack() as stack:
        # A thread can run only one Playwright, and a fixture may still be holding it.
        if not _running:
            _running.append(stack.enter_context(sync_playwright()))
            stack.callback(_running.clear)
        yield stack.enter_context(_running[0].chromium.launch(executable_path=program))


def wait_until(page: Page, condition: str) -> None:
    """Playwright's own wait_for_function needs eval, which the page forbids itself."""
    for _ in range(600):
        if page.evaluate(f"() => Boolean({condition})"):
            return
        if page.evaluate("() => document.getElementById('restart')?.hidden === false"):
            break
        time.sleep(0.05)
    text = page.evaluate("() => document.body.innerText")
    raise AssertionError(f"Never true: {condition}\n{text}")


def replay(page, held_by_frame, seed=None):
    """Stop the page's clock and run these frames, from power-on if there is a seed."""
    frames = page.evaluate(_REPLAY, [seed, held_by_frame])
    return [Picture(pages.encode("latin-1")) for pages in frames]


def taps(*buttons, frames=1):
    return [held for button in buttons for held in [0] * frames + [button]] + [0]


def stored(page, rom):
    """The bytes of this game's own save, as this tab sees them."""
    return bytes.fromhex(page.evaluate("key => localStorage[key] ?? ''", save_key(rom)))


def save_key(rom):
    manifest = read_manifest(rom.data)
    return f"pillbox/2/save/{manifest['save']}/{manifest['title']}"


def question(page):
    """Waits for the page to ask something. Gives the text, then the choices."""
    wait_until(page, "document.getElementById('question')?.hidden === false")
    return page.evaluate(
        "() => [...document.querySelectorAll('#question :is(p, button)')].map((e) => e.innerText)"
    )


def answer(page, choice):
    """Waits for the question, and then for the game."""
    index = question(page).index(choice) - 1
    page.evaluate(
        """(index) => {
            delete window.pillbox;
            document.querySelectorAll("#question button")[index].click();
        }""",
        index,
    )
    wait_until(page, "window.pillbox")


def page_shows(page, text):
    """Whether the next frame has this line."""
    return picture_shows(replay(page, [0])[0], text)
