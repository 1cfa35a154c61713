"""A schematic that notes each part as it is drawn, so that the parts list cannot differ."""

# Some of schemdraw's elements have no annotations.
# mypy: allow-untyped-calls

import re
from itertools import pairwise
from typing import Any, NamedTuple

import schemdraw
from schemdraw import elements

Point = tuple[float, float]

_PIN_COLOUR = "#ffe9a8"
_FRAME_COLOUR = "#b0b0b0"


class Part(NamedTuple):
    reference: str
    what: str
    purpose: str


class Sheet:
    """Points are relative to the top left corner of the current section, with y downwards."""

    def __init__(self, header_places: dict[str, str]) -> None:
        schemdraw.svgconfig.text = "text"  # outlines would depend on the fonts installed
        self.parts: list[Part] = []
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(fontsize=12, font="sans-serif", bgcolor="white", lw=1.5, margin=0.3)
        self._origin = (0.0, 0.0)
        self._header_places = header_places

    def section(self, title: str, corner: Point, size: Point) -> None:
        self._origin = corner
        self._rectangle((0, 0), size, color=_FRAME_COLOUR, lw=1)
        self.text((0.3, 0.5), title, size=16)

    def list_part(self, letter: str, what: str, purpose: str) -> str:
        number = 1 + sum(part.reference.rstrip("0123456789") == letter for part in self.parts)
        self.parts.append(Part(f"{letter}{number}", what, purpose))
        return self.parts[-1].reference

    def between(self, element: Any, start: Point, end: Point, label: str) -> Any:
        """A part with two leads. Its label goes above it, or to its right."""
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[1] == end[1]:
            self.text((x, y - 0.75), label, "center")
        else:
            self.text((x + 0.6, y), label)
        return self._drawing.add(element.endpoints(self._at(start), self._at(end)))

    def resistor(self, start: Point, end: Point, ohms: str, purpose: str) -> None:
        reference = self.list_part("R", f"Resistor, {ohms}", purpose)
        gap = " " if start[1] == end[1] else "\n"
        self.between(elements.Resistor(), start, end, f"{reference}{gap}{ohms}")

    def capacitor(self, start: Point, end: Point, farads: str, purpose: str) -> None:
        """One that is measured in µF has a polarity, with + at `start`."""
        polar = farads.endswith("µF")
        what = f"Capacitor, {farads}, polarised" if polar else f"Capacitor, {farads}"
        reference = self.list_part("C", what, purpose)
        gap = " " if start[1] == end[1] else "\n"
        self.between(elements.Capacitor(polar=polar), start, end, f"{reference}{gap}{farads}")

    def module(self, corner: Point, size: Point, label: str, pins: dict[str, Point]) -> None:
        """A box, with each pin's name just inside the edge on which its point lies."""
        self._rectangle(corner, size, fill="#eef3f8")
        self.text((corner[0] + size[0] / 2, corner[1] - 0.4), label, "center")
        for name, (x, y) in pins.items():
            on_left = x == corner[0]
            self.text((x + (0.15 if on_left else -0.15), y), name, "left" if on_left else "right")

    def pin(self, point: Point, name: str, side: str = "left") -> None:
        """A pin of the board, drawn to this side of the point. Its place is written on its wire."""
        width = max(1.3, 0.24 * len(name) + 0.4)
        left = point[0] - width if side == "left" else point[0]
        self._rectangle((left, point[1] - 0.3), (width, 0.6), fill=_PIN_COLOUR, lw=1)
        self.text((left + width / 2, point[1]), name, "center")
        if place := self._header_places.get(name):
            x = point[0] + (0.1 if side == "left" else -0.1)
            self.text((x, point[1] - 0.25), place, side, size=9)

    def wire(self, *points: Point) -> None:
        for start, end in pairwise(points):
            self._drawing.add(elements.Line().endpoints(self._at(start), self._at(end)))

    def place(self, element: Any, point: Point) -> Any:
        return self._drawing.add(element.theta(0).at(self._at(point)))

    def join(self, *points: Point) -> None:
        for point in points:
            self.place(elements.Dot(), point)

    def ground(self, point: Point) -> None:
        self.place(elements.Ground(), point)

    def anchor(self, element: Any, name: str) -> Point:
        x, y = element.absanchors[name]
        return x - self._origin[0], -y - self._origin[1]

    def text(self, point: Point, text: str, align: Any = "left", size: int = 12) -> None:
        label = elements.Label().label(text, halign=align, valign="center", fontsize=size, ofst=0)
        self.place(label, (point[0] - 0.1, point[1] + 0.06))  # schemdraw sets it a little off

    def svg(self) -> bytes:
        """Rounded, since the last digits of a sine differ between machines."""
        text = self._drawing.get_imagedata("svg").decode()
        text = re.sub(r"-?\d+\.\d{3,}(e-\d+)?", lambda n: f"{round(float(n[0]), 2) + 0:g}", text)
        return str(text).replace("><", ">\n<").encode() + b"\n"

    def _rectangle(self, corner: Point, size: Point, **style: Any) -> None:
        self.place(elements.Rect((0, 0), (size[0], -size[1]), **style), corner)

    def _at(self, point: Point) -> Point:
        return self._origin[0] + point[0], -self._origin[1] - point[1]
