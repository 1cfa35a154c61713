"""MicroPython's built-in modules. Each boot gets its own, so consoles share no state."""
