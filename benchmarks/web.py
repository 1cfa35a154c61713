"""The web export: each page's size, and how it plays in Chromium with the CPU slowed 4x.

Chromium slows only the page's own thread, and not the worker that mixes the sound.
"""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.report import Row
from pillbox_base.rom import Rom
from pillbox_emulator.devices.buttons import DOWN, KEY1, LEFT, RIGHT, UP
from pillbox_tools.rom import bundled_games
from pillbox_tools.web.export import game_page, launcher_page
from tests.support.browser import chromium, wait_until

_LARGEST_PAGE = 1_500_000
_SLOWDOWN = 4
_SECONDS = 6
_ON_TIME = 59.0  # a count over a few seconds can be a frame or two out

# Counts the frames of sound, and the gaps: where one comes too late to join the frame before it.
_LISTEN = """
const heard = (globalThis.heard = { frames: 0, gaps: 0 });
let wasSounding = false, isJoined = false;
const { stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.stop = function (when) {
    isJoined = true;
    stop.call(this, when);
};
globalThis.Worker = class extends Worker {
    set onmessage(queue) {
        super.onmessage = (event) => {
            isJoined = false;
            queue(event);
            if (event.data.hex) heard.frames++;
            if (wasSounding && !isJoined) heard.gaps++;
            wasSounding = Boolean(event.data.hex);
        };
    }
};
"""

# Plays the input on the page's own clock, and gives the counts for a second.
_PLAY = """async ([input, seconds]) => {
    const step = pillbox.step;
    pillbox.step = (held, draw) => step.call(pillbox, input[pillbox.frames % input.length], draw);
    pillbox.powerOn(1);
    const clock = () => performance.now() / 1000;
    const sample = (delay) => new Promise((resolve) => setTimeout(
        () => resolve([clock(), pillbox.frames, pillbox.draws, ...Object.values(heard)]),
        1000 * delay));
    const [before, after] = [await sample(1), await sample(seconds)];
    return [1, 2, 3, 4].map((index) => (after[index] - before[index]) / (after[0] - before[0]));
}"""


def rows() -> Iterator[Row]:
    games = bundled_games()
    size = len(launcher_page(games).encode())
    yield Row("Web: the page with all games", f"{size:,} bytes", "1.5 MB", size < _LARGEST_PAGE)
    with chromium() as browser:
        for rom in games:
            yield from game_rows(browser, rom)


def game_rows(browser: Any, rom: Rom) -> Iterator[Row]:
    name = f"Web: {rom.file_name.removesuffix('.rom')}"
    moves = random.Random(1).choices([KEY1, LEFT, RIGHT, UP, DOWN, LEFT | KEY1], k=40)
    held_by_frame = [held for move in [KEY1, KEY1, *moves] for held in [0, *[move] * 14]]
    with tempfile.TemporaryDirectory() as folder, browser.new_page() as page:
        file = Path(folder, "game.html")
        size = file.write_bytes(game_page(rom).encode())
        page.add_init_script(_LISTEN)
        page.goto(file.as_uri())
        wait_until(page, "globalThis.pillbox")
        page.keyboard.press("q")  # which lets it sound
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        updates, draws, sounds, gaps = page.evaluate(_PLAY, [held_by_frame, _SECONDS])
    yield Row(f"{name}, page", f"{size:,} bytes", "1.5 MB", size < _LARGEST_PAGE)
    rate = f"{updates:.1f} updates/s, {draws:.1f} draws/s"
    yield Row(f"{name}, CPU slowed 4x", rate, "60 Hz", min(updates, draws) >= _ON_TIME)
    sound = f"{sounds:.1f} frames/s, {gaps * _SECONDS:.0f} gaps"
    yield Row(f"{name}, its sound meanwhile", sound, "no gap", sounds > 0 and gaps == 0)
