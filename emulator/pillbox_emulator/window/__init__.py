"""The desktop window: a drawn handheld, its controls, and the tools of an emulator."""
