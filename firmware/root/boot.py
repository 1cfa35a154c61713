import pyb

# Serial only: a PC that mounted /flash as a drive could corrupt it.
pyb.usb_mode("VCP")
# The Black Pill's second REPL, on a UART, would slow every print.
pyb.repl_uart(None)  # type: ignore[call-overload]

import sys

sys.path[:] = ["/flash/system"]
