"""A board's parts list and table of pins, in Markdown."""

from pillbox_emulator.system.board import Board
from pillbox_tools.wiring.pins import chip_name, signals
from pillbox_tools.wiring.sheet import Part

_PAGE = """\
# Pillbox on the {title}

`python -m pillbox_tools.wiring` writes this page and its diagram from [{name}.py]({name}.py).
The [build guide](../docs/build/building.md) has the steps.

**This circuit has never been built.** The pins run in the emulator. Every component value is an
unverified suggestion.

![Wiring diagram]({name}.svg)

## Parts

| In the diagram | Count | Part | For |
|---|---|---|---|
{parts}
| | 1 | microSD card, 32 GB or less, FAT32 | Games and saves |
| | 1 | USB cable that carries data | Flashing |
| | | Perfboard, wire and pin headers | |

## Pins

| Signal | Pin on the board | Pin of the chip |
|---|---|---|
{pins}
"""


def _purposes(alike: list[Part]) -> str:
    if len({part.purpose for part in alike}) == 1:
        return alike[0].purpose
    return "<br>".join(f"{part.reference}: {part.purpose}" for part in alike)


def parts_page(board: Board, parts: list[Part]) -> str:
    kinds: dict[str, list[Part]] = {}
    for part in sorted(parts, key=lambda part: part.reference.rstrip("0123456789")):
        kinds.setdefault(part.what, []).append(part)
    rows = [
        (
            ", ".join(part.reference for part in alike),
            str(len(alike)),
            what,
            _purposes(alike),
        )
        for what, alike in kinds.items()
    ]
    pins = [(signal, pin, chip_name(board, pin)) for signal, pin in signals(board).items()]
    parts_table, pins_table = (
        "\n".join(f"| {' | '.join(row)} |" for row in table) for table in (rows, pins)
    )
    return _PAGE.format(title=board.title, name=board.name, parts=parts_table, pins=pins_table)
