"""The page's sound, rendered by Chromium's Web Audio on a clock that the tests move."""

import base64
import random

import numpy as np
import pytest

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import DOWN, KEY2, LEFT, RIGHT, UP
from tests.sdk.sound.mixing import RATE, takes
from tests.support.browser import taps
from tests.support.consoles import source_rom
from tests.tools.web.tabs import Tab, page_of

TUNES = """
band = sound.tune('''t200 @flute [c5/8 e g e]4 track @bass [c3/4 g2]4
    track @strings e4/2 f g track [kick/8 hat snare hat]4''')
coin, twin = sound.tune("b5:60 e6:200"), sound.tune("b5:60 e6:200")
"""
# Each is followed by four frames.
SCORE = [
    "sound.play_music(band)",
    "sound.play_effect(coin)",
    "sound.play_effect(coin)",
    "sound.play_effect(twin)",
    "sound.tone(2000, 100, slide_to=200, noise=True)",
    "sound.play_effect(sound.tune('c4:900'))",
    "sound.pause()",
    "sound.resume()",
    "sound.music_muted = True",
    "sound.music_muted = False",
    "sound.stop(music=False)",
    "pass",
    "sound.stop()",
]
GAME = f"""
from pillbox import buttons, sound
{TUNES}
hum = sound.tune("@triangle a3:20000")
score = []
def update():
    if buttons.pressed(buttons.UP):
        score[:] = [step for line in {SCORE} for step in (line, "", "", "")]
    if score:
        exec(score.pop(0))
    if buttons.pressed(buttons.DOWN):
        sound.play_music(hum)
    if buttons.pressed(buttons.RIGHT):
        print("position", sound.position(), sound.playing())
    if buttons.pressed(buttons.LEFT):
        raise ValueError
def draw(): pass
"""
# Each frame is the audio's time and what is held. `listen` gives the samples that the mixer was
# asked for, and how far ahead of the clock each frame that sounded was queued.
STUDIO = """
const studio = (globalThis.studio = { now: 0, unmixed: 0 });
globalThis.AudioContext = class extends OfflineAudioContext {
    constructor({ sampleRate }) {
        super(1, 9 * sampleRate, sampleRate);
        studio.audio = this;
    }
    get currentTime() { return studio.now; }
    get state() { return "running"; }
    resume() {}
};
globalThis.Worker = class extends Worker {
    constructor(...values) {
        super(...values);
        this.addEventListener("message", () => --studio.unmixed || studio.onMixed?.());
    }
    postMessage(message) {
        if (message.calls) studio.unmixed++, studio.counts?.push(message.count);
        super.postMessage(message);
    }
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
    studio.leads.push(when - studio.now);
    start.call(this, when);
};
const mixed = async () => {
    if (studio.unmixed) await new Promise((go) => (studio.onMixed = () => setTimeout(go)));
};
studio.listen = async (frames, waits) => {
    pillbox.running = false;
    await mixed();
    const [counts, leads] = ([studio.counts, studio.leads] = [[], []]);
    pillbox.powerOn(1);
    for (const [time, held] of frames) {
        studio.now = time;
        pillbox.step(held, false);
        if (waits) await mixed();
    }
    await mixed();
    return [counts, leads];
};
studio.render = async () => {
    const samples = (await studio.audio.startRendering()).getChannelData(0);
    return new Uint8Array(samples.buffer).toBase64();
};
"""
HUM = [DOWN, *[0] * 11]
VOLUME_BY = {step: taps(MENU, DOWN, DOWN, *[step] * 4, KEY2) for step in (LEFT, RIGHT)}


class Take:
    def __init__(self, tab, start, times, held_by_frame, waits):
        frames = [(start + time, held) for time, held in zip(times, held_by_frame, strict=True)]
        self.counts, self.leads = tab.page.evaluate(
            "([frames, waits]) => studio.listen(frames, waits)", [frames, waits]
        )
        self.times = times
        self.start, self.end = start, start + times[-1] + 0.25
        self.position = tab.said("position")[-1:]
        self.samples = None


@pytest.fixture(scope="module")
def heard(onlooker, tmp_path_factory):
    """Takes by name, one after another on one page. Each starts from power-on."""
    file = tmp_path_factory.mktemp("sound") / "game.html"
    file.write_text(page_of(source_rom("band.rom", GAME)), encoding="utf-8")
    found = {}

    def record(name, held_by_frame, times=None, waits=True):
        start = max((take.end for take in found.values()), default=0)
        times = times or [frame / 60 for frame in range(len(held_by_frame))]
        found[name] = Take(tab, start, times, held_by_frame, waits)

    onlooker.evaluate("localStorage.clear()")
    tab = Tab(onlooker.context, file.as_uri(), STUDIO)
    with tab.page:
        record("before a key", [*HUM, RIGHT])
        tab.page.keyboard.press("q")
        record("default", [*HUM, RIGHT])
        record("volume down", VOLUME_BY[LEFT])
        record("volume 0", [*HUM, RIGHT])
        record("volume up", VOLUME_BY[RIGHT])
        record("score", [0, UP, *[0] * (4 * len(SCORE) - 1)])
        dice = random.Random(1)
        record("jitter", HUM + [0] * 60, [n / 60 + dice.random() / 70 for n in range(72)])
        record("stalls", HUM + [0] * 36, [n / 60 + n // 12 * 0.2 for n in range(48)])
        record("menu", [*HUM, MENU, *[0] * 12])
        record("crash", [*HUM, LEFT, *[0] * 12])
        rendered = np.frombuffer(base64.b64decode(tab.page.evaluate("studio.render()")), "<f4")
        for take in found.values():
            take.samples = rendered[round(take.start * RATE) : round(take.end * RATE)] * 2048
            assert take.end * RATE < len(rendered)
        for name, pace in {"slow clock": 0.99, "fast clock": 1.01}.items():
            record(name, HUM + [0] * 288, [frame / 60 * pace for frame in range(300)])
        times = [max(frame, frame // 80 * 80 + 3) / 60 for frame in range(-20, 280)]
        record("hiccups", HUM + [0] * 288, [time + 1 for time in times])
        record("slow worker", HUM + [0] * 88, waits=False)
        record("burst", HUM + [0] * 28, [0] * 40)
        assert not tab.said("error") and tab.page.is_hidden("#sound")
    return found


def sounding(samples):
    """The stretches, in seconds, between which there is silence."""
    places = np.flatnonzero(np.abs(samples) > 0.5)
    runs = np.split(places, np.flatnonzero(np.diff(places) > 8) + 1)
    return [(run[0] / RATE, run[-1] / RATE) for run in runs if len(run)]


def assert_no_click(samples):
    """A triangle at 220 Hz moves by up to 28 in a sample, and a fade by 7 more."""
    assert np.abs(samples).max() > 400 and np.abs(np.diff(samples)).max() < 40


def test_its_samples_are_those_of_the_other_cores(heard, run_code):
    [wanted] = takes(run_code, "host", [TUNES + "".join(f"{line}\nlisten(4)\n" for line in SCORE)])
    wanted = np.trim_zeros(wanted)
    samples = heard["score"].samples
    assert len(wanted) > 0.75 * RATE
    assert np.trim_zeros(samples.round()).tolist() == wanted.tolist()


def test_a_sound_starts_within_40_ms_and_uneven_frames_leave_no_gap(heard):
    [(start, end)] = sounding(heard["jitter"].samples)
    assert start < 0.04 and end > 1.2
    assert_no_click(heard["jitter"].samples)


def test_a_stall_fades_to_silence_and_back(heard):
    stretches = sounding(heard["stalls"].samples)
    assert [end - start for start, end in stretches] == pytest.approx([0.203] * 4, abs=0.003)
    assert_no_click(heard["stalls"].samples)


@pytest.mark.parametrize("name", ["menu", "crash"])
def test_a_system_screen_fades_to_silence(heard, name):
    [(_, end)] = sounding(heard[name].samples)
    assert 0.2 < end < 0.28
    assert_no_click(heard[name].samples)


@pytest.mark.parametrize("name", ["slow clock", "fast clock"])
def test_the_lag_stays_the_same_as_the_clocks_drift_by_1_percent(heard, name):
    """Left alone it would change by 50 ms. A frame that came too late would start 30 ms ahead."""
    leads = heard[name].leads
    assert len(leads) == 300 and max(leads) < 0.05
    assert np.abs(np.diff(leads)).max() < 0.002


def test_a_device_that_is_often_50_ms_late_soon_has_no_more_gaps(heard):
    take = heard["hiccups"]
    gaps = np.flatnonzero(np.diff(np.add(take.times, take.leads)) > 1.2 / 60)
    assert len(gaps) and max(gaps) < 150


def test_frames_that_come_too_quickly_are_left_out(heard):
    assert 0 < np.count_nonzero(heard["slow worker"].counts) < 10
    assert max(heard["burst"].leads) < 0.16


def test_the_volume_is_the_consoles(heard):
    loudest = {name: np.abs(heard[name].samples).max() for name in ("default", "jitter")}
    assert loudest["jitter"] == pytest.approx(2 * loudest["default"], abs=2)


@pytest.mark.parametrize("name", ["before a key", "volume 0"])
def test_what_cannot_be_heard_is_not_mixed_and_the_game_cannot_tell(heard, name):
    assert not any(heard[name].counts) and not heard[name].samples.any()
    assert heard[name].position == heard["default"].position == ["0.2"]
