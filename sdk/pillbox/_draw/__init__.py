"""The drawing behind `screen`: one module for the canvas, and one for each kind of thing on it.

A public call is given numbers of any size. It floors them, subtracts the camera and clips, and what
is left is small enough for the types of `pillbox.machine_types`. Then it paints a word at a time,
which is up to 32 rows of one column. The host core and the page run the same text, so the busiest
code calls nothing, not even `min`.

Every game loads what `screen` imports. `turned` and `far` come with the first call that needs them,
and `rays` and `slices` with the raycaster.
"""
