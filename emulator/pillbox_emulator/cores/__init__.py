"""What runs the firmware: CPython (host) or real MicroPython on an emulated Cortex-M (chip)."""
