"""The drawing behind `screen`: one module for the canvas, and one for each kind of thing on it.

The inner loops are viper, which checks no bounds. Every store is bounded by the clip rectangle
alone, and every load by a header that was checked when the asset was read. Viper keeps only the
first two parameters in registers and indexes by a variable slowly, so those two are the pointers
that the loops move. It cannot read `-> None`, hence `-> object`.

The public calls are native, because bytecode with so many locals allocates its frame.

MicroPython inlines a `const()` only in its own module, and an imported number costs 65
instructions at each use. So a module declares the offsets that it needs under "From canvas.py" or
"From sprites.py", and tests/sdk/drawing/test_layout.py holds them to that file.
"""
