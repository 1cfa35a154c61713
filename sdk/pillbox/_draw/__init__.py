"""The drawing behind `screen`: one module for the canvas, and one for each kind of thing on it.

Each public call is a native function, since viper has no defaults or keywords, and bytecode with
so many locals allocates its frame. It hands its arguments straight to a viper function, which
takes everyday numbers and raises an exception at all else, before it paints anything. Only then
does the call name a wrong argument, or bring an infinite or huge one into range and try again.
That part belongs in a plain function, since native code is five times the size of bytecode.

Every game loads what `screen` imports. `tiling` comes with the first tile map, and `huge`,
`polygons` and `turned` with the first call that needs them.

Reading the viper:

- It checks no bounds. Every store is bounded by the clip rectangle alone, and every load by a
  header that was checked when the asset was read.
- A buffer that lasts is passed as the pointer that `canvas.pinned` gives, such as `CANVAS`.
- Only the first two parameters live in registers, so the inner loops borrow them.
- A shift by 32 to 255 places gives 0, and so does one by -1 to -224.
- It cannot read `-> None`, hence `-> object`.
- `given if _RAW else 0` is the word by which MicroPython holds the object `given`, because viper
  gives such an expression the type of its last branch. The word is `2 * n + 1` for an integer `n`
  of up to 31 bits, and even for anything else. That tells an integer from a float in 10
  instructions. Plain Python needs 200 to do it without allocating.
- Each look-up of a global costs 40 instructions or more, hence `round_down = floor`.
- MicroPython inlines a `const()` only in its own module, and an imported number costs 65
  instructions at each use. So a module repeats the offsets that it needs under "From canvas.py" or
  "From sprites.py", and tests/sdk/drawing/test_layout.py holds them to that file.
"""
