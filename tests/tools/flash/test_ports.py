import errno
import os
import threading

import pytest
import serial

from pillbox_tools.flash import link
from tests.support.served import usb_port


@pytest.fixture
def terminal():
    """A serial port with nothing behind it: (the far end, its name)."""
    far, near = os.openpty()
    with open(far, "rb", buffering=0) as end:
        yield end, os.ttyname(near)
    os.close(near)


def test_no_port_gives_the_steps_for_micropython(refusal):
    message = refusal("flash", "--no-games")
    for words in (
        "No MicroPython board",
        "MINI_STM32H743/",
        "BOOT0",
        "dfu-util --alt 0 -D",
    ):
        assert words in message


def test_other_devices_are_named_but_not_opened(refusal, plugged_in, terminal):
    end, name = terminal
    plugged_in.append(usb_port(name, vendor=0x1A86))
    assert f"--port {name}" in refusal("roms")
    os.set_blocking(end.fileno(), False)
    assert end.read(1) is None


def test_several_ports(refusal, plugged_in, tmp_path):
    plugged_in += [usb_port(str(tmp_path / name)) for name in "ab"]
    message = refusal("saves")
    assert message.startswith("Several")
    assert all(f"--port {port.device}" in message for port in plugged_in)


def test_a_busy_port(refusal, terminal):
    with serial.Serial(terminal[1], exclusive=True):
        assert "is busy" in refusal("roms", "--port", terminal[1])


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "no permission"),
        (serial.SerialException("could not open port 'COM3': PermissionError(13)"), "is busy"),
    ],
)
def test_a_port_that_the_system_refuses(refusal, monkeypatch, tmp_path, error, words):
    def refuse(port):  # file modes would not stop root
        raise error

    monkeypatch.setattr(serial.Serial, "open", refuse)
    assert words in refusal("roms", "--port", tmp_path / "port")


def test_what_is_not_a_port(refusal, tmp_path):
    assert "There is no port" in refusal("roms", "--port", tmp_path / "nothing")
    (tmp_path / "file").write_text("mine")
    assert "as a serial port" in refusal("roms", "--port", tmp_path / "file")
    assert (tmp_path / "file").read_text() == "mine"
    assert "not a serial port's name" in refusal("roms", "--port", "nonsense://")
    assert "not both" in refusal("roms", "--port", tmp_path / "file", "--card", tmp_path)


def test_a_silent_device_does_not_hang(refusal, terminal, monkeypatch):
    monkeypatch.setattr(link, "PROMPT_WAITS", (0.1, 0.1))
    message = refusal("flash", "--no-games", "--port", terminal[1])
    assert "MicroPython does not answer" in message
    assert "dfu-util" in message


def test_a_pulled_cable(refusal, terminal):
    end, name = terminal
    puller = threading.Thread(target=lambda: (end.read(1), end.close()))
    puller.start()
    assert "stopped answering" in refusal("roms", "--port", name)
    puller.join()
