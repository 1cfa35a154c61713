import os
import sys

import pyb

# Serial only: a PC that mounted /flash as a drive could corrupt it.
pyb.usb_mode("VCP")
# A second REPL, on a UART, would slow every print.
pyb.repl_uart(None)  # type: ignore[call-overload]

# Halfway through an update, the only whole firmware is the old one.
system = "/flash/system" if "system" in os.listdir("/flash") else "/flash/system.old"
sys.path.insert(0, system)

import firmware  # noqa: E402

firmware.boot()
