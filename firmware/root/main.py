import sys

import firmware

try:
    firmware.run()
except KeyboardInterrupt as stop:
    # Left uncaught, it would make each PC that connects wait 1.5 s while the LED blinks.
    sys.print_exception(stop)
