"""An exported page, open in Chromium."""

from functools import cache

from pillbox_tools.web.export import game_page
from tests.support.browser import wait_until

page_of = cache(game_page)

# Listens to all that a page plays.
EAR = """
const connect = AudioNode.prototype.connect;
let ear;
AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
        connect.call(this, (ear ??= new AnalyserNode(this.context)));
    }
    return connect.call(this, target);
};
window.pitch = () => {
    if (!ear) return 0;
    const levels = new Float32Array(ear.frequencyBinCount);
    ear.getFloatFrequencyData(levels);
    return levels.indexOf(Math.max(...levels)) * ear.context.sampleRate / ear.fftSize;
};
window.isSilent = () => {
    const samples = new Float32Array(ear.fftSize);
    ear.getFloatTimeDomainData(samples);
    return !samples.some(Boolean);
};
"""


class Tab:
    def __init__(self, context, url, script="", plays=True):
        self.page = context.new_page()
        self.page.add_init_script(script)
        self.printed, self.requests = [], []
        self.page.on("console", lambda message: self.printed.append(message.text))
        self.page.on("pageerror", lambda error: self.printed.append(f"error {error}"))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        if plays:
            self.run_frames()

    def run_frames(self):
        start = self.page.evaluate("globalThis.pillbox?.frames ?? 0")
        wait_until(self.page, f"globalThis.pillbox?.frames > {start + 2}")

    def last(self, word):
        self.run_frames()
        return self.said(word)[-1]

    def said(self, word):
        return [line.split()[1] for line in self.printed if line.startswith(word)]


def play(page, held_by_frame):
    """As `replay`, without the cost of the pictures."""
    page.evaluate(
        """(input) => {
            pillbox.running = false;
            pillbox.powerOn(1);
            for (const held of input) pillbox.step(held, false);
        }""",
        held_by_frame,
    )
