"""Exports games as one HTML file, which runs the firmware on MicroPython's WebAssembly build."""
