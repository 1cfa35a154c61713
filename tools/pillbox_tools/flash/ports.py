"""Finds the console's serial port, and explains why one cannot be used."""

import errno
import sys

import serial
from serial.tools import list_ports

from pillbox_base.errors import PillboxError
from pillbox_tools.flash.advice import micropython_steps

_MICROPYTHON_VENDOR = 0xF055


def find_port() -> str:
    """Opens nothing: a Ctrl-C sent to a 3D printer or a modem could do harm."""
    usb = sorted((port for port in list_ports.comports() if port.vid), key=lambda port: port.device)
    boards = [port for port in usb if port.vid == _MICROPYTHON_VENDOR]
    if len(boards) == 1:
        return boards[0].device
    listing = "".join(f"\n  --port {port.device}   ({port.description})" for port in boards or usb)
    if boards:
        raise PillboxError(f"Several MicroPython boards are plugged in. Name one:{listing}")
    others = f"\nIf it is one of these other serial ports, name it:{listing}" if usb else ""
    raise PillboxError(
        "No MicroPython board was found. Plug the console in, with a USB cable that carries data."
        f"{others}\n\nA new board has no serial port until it has MicroPython.\n"
        f"{micropython_steps()}"
    )


def explain(port: str) -> PillboxError:
    """Why mpremote could not open `port`. It keeps the reason to itself, so this tries again."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except OSError as error:
        # On Windows pyserial gives only a text, and a port that is in use is "denied".
        if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            return PillboxError(
                f"{port} is busy. Close the program that has it open, such as mpremote, Thonny "
                "or a serial monitor."
            )
        if error.errno in (errno.EACCES, errno.EPERM):
            message = f"You have no permission to open {port}."
            if sys.platform == "linux":
                message += (
                    f" Join the group that `ls -l {port}` shows, usually with "
                    "`sudo usermod -aG dialout $USER`, then log out and in again."
                )
            return PillboxError(message)
        if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
            return PillboxError(
                f"There is no port {port}. Plug the console in, or leave out --port to look for it."
            )
        return PillboxError(f"{port} cannot be opened as a serial port: {error}")
    return PillboxError(f"{port} could not be opened. Try again.")
