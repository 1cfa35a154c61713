"""Playwright cannot drive Debian's Firefox, so a script in the page plays it and reports."""

import json
import shutil
import subprocess
import threading

from pillbox_tools.rom import load_game
from pillbox_tools.web.export import game_page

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
        screen.fill_rect(0, 0, score, 1)
    def keep(): saved.record(score)
"""
PLAYER = """<script type="module">
const until = async (met) => { while (!met()) await new Promise((go) => setTimeout(go, 30)); };
const connect = AudioNode.prototype.connect;
let ear;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    connect.call(this, (ear ??= new AnalyserNode(this.context)));
  }
  return connect.call(this, target);
};
const pitch = () => {
  const levels = new Float32Array(ear.frequencyBinCount);
  ear.getFloatFrequencyData(levels);
  return levels.indexOf(Math.max(...levels)) * ear.context.sampleRate / ear.fftSize;
};
const score = () => document.getElementById("screen").getContext("2d")
  .getImageData(0, 0, 128, 1).data.filter((level, at) => at % 4 === 1 && level < 110).length;
await until(() => globalThis.pillbox?.draws > 2);
dump(`seen: starts at ${score()}\\n`);
if (!location.hash) {
  dispatchEvent(new KeyboardEvent("keydown", { key: "z", code: "KeyZ" }));
  await until(() => score() === 3);
  dump("seen: plays\\n");
  await until(() => Math.abs(pitch() - 880) < 25);
  dump("seen: sounds\\n");
  location.hash = "again";
  location.reload();
}
</script>"""
PREFERENCES = {
    "browser.dom.window.dump.enabled": True,
    "media.autoplay.default": 0,  # a key press from a script is no leave to sound
    "media.cubeb.force_mock_context": True,  # a sound card, where there may be none
    "network.dns.disabled": True,  # so that Firefox itself calls on no one
}


def test_it_plays_sounds_and_keeps_a_record_through_a_reload(make_project, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on the PATH. `make test` installs it."
    page = tmp_path / "game.html"
    page.write_text(game_page(load_game(make_project(GAME))) + PLAYER, encoding="utf-8")
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, page.as_uri()]
    seen = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as firefox:
        patience = threading.Timer(30, firefox.kill)
        patience.start()
        for line in firefox.stdout:
            if line.startswith("seen: "):
                seen.append(line[6:].strip())
            if len(seen) == 4:
                break
        patience.cancel()
        firefox.kill()
    assert seen == ["starts at 0", "plays", "sounds", "starts at 3"]
