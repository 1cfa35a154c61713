"""Firefox, driven by its own protocol, since Playwright cannot drive Debian's."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

_PREFERENCES = {
    "marionette.port": 0,  # any that is free
    "media.autoplay.default": 0,  # a key press from a script is no leave to sound
    "media.cubeb.force_mock_context": True,  # a sound card, where there may be none
    "network.dns.disabled": True,  # so that Firefox itself calls on no one
}
_PATIENCE = 60  # seconds


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on the PATH. `make test` installs it."
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = ("127.0.0.1", _port(profile / "MarionetteActivePort"))
            with socket.create_connection(address, _PATIENCE) as link, link.makefile("rwb") as file:
                yield Firefox(file)
        finally:
            process.kill()


def _port(file):
    deadline = time.monotonic() + _PATIENCE
    while not (file.exists() and file.read_text()):
        assert time.monotonic() < deadline, "Firefox did not start."
        time.sleep(0.05)
    return int(file.read_text())


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.send("NewSession")
        self.first_tab = self.send("GetWindowHandle")["value"]

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def open(self, url, kind="tab", in_front=True):
        """A "tab" in front hides the one before it, and a "window" does not."""
        page = Page(self, self.send("NewWindow", type=kind, focus=in_front)["handle"])
        page.send("Navigate", url=url)
        return page

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)) not in b":":
            length += digit
        return json.loads(self._stream.read(int(length)))


class Page:
    """As much of Playwright's as the tests need."""

    def __init__(self, browser, handle):
        self._browser = browser
        self._handle = handle

    def send(self, command, **parameters):
        self._browser.send("SwitchToWindow", handle=self._handle, focus=False)
        return self._browser.send(command, **parameters)

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.send("ExecuteScript", script=script, args=[argument])["value"]

    def close(self):
        self.send("CloseWindow")
        self._browser.send("SwitchToWindow", handle=self._browser.first_tab, focus=False)

    def bring_to_front(self):
        self._browser.send("SwitchToWindow", handle=self._handle, focus=True)
