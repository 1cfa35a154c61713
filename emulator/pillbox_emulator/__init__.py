"""The desktop emulator: device models, two cores and the window."""
