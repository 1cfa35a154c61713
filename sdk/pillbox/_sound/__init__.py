"""What is behind `pillbox.sound`.

`notation` reads text into a `score`, which is stored as bytes. `sequencer` follows those, a step
at a time. `mixer` shares the jack's four voices out, and each `voice` makes samples with `waves`.
"""
