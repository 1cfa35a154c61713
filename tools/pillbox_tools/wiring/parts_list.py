"""A board's parts list and table of pins, in Markdown."""

from collections.abc import Iterable

from pillbox_base.board import Board
from pillbox_tools.wiring.pins import CARD_SIGNALS, header_places, signals, uses_own_slot
from pillbox_tools.wiring.sheet import Part

_PAGE = """\
# Pillbox on the {title}

`python -m pillbox_tools.wiring` writes this page and its diagram from [{name}.py]({name}.py).
The [build guide](../docs/build/building.md) has the steps.

**This circuit has never been built.** The pins run in the emulator. No component value has been
tried on a board.

![Wiring diagram]({name}.svg)

## Parts

| In the diagram | Count | Part | For |
|---|---|---|---|
{parts}
| | 1 | microSD card, 32 GB or less, FAT32 | Games and saves |
| | 1 | USB cable that carries data | Flashing |
| | | Perfboard, wire and pin headers | |

## Pins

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
    return _PAGE.format(
        title=board.title, name=board.name, parts=_table(rows), pins=_pins_table(board)
    )


def _pins_table(board: Board) -> str:
    pins = signals(board) | {"Supply in": "5V", "Supply out": "3V3", "Ground": "GND"}
    if not (places := header_places(board)):
        return _table([("Signal", "Pin"), ("---",) * 2, *pins.items()])
    if uses_own_slot(board):
        places |= {pins[signal]: "The board's own slot" for signal in CARD_SIGNALS}
    rows = [(signal, pin, places.get(pin, "")) for signal, pin in pins.items()]
    return _table([("Signal", "Pin", "On the header"), ("---",) * 3, *rows])


def _table(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
