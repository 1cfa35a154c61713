"""The chip core's live graph: how much of each frame's time, and of the heap, is used."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from pillbox_emulator.window import shapes
from pillbox_emulator.window.exchange import Frame
from pillbox_emulator.window.layout import Layout

_SHOWN_SECONDS = 3
_TOP_LOAD = 1.5
_BUSY = 0.75


def draw_graph(surface: Surface, layout: Layout, history: Sequence[Frame]) -> None:
    room = _SHOWN_SECONDS * history[-1].fps
    frames = history[-room:]
    place, gap = layout.graph, layout.length(1 if layout.bare else 3)
    size = max(8, place.width // 52)
    time_card = Rect(place.topleft, (place.width * 3 // 5 - gap, place.height))
    heap_card = Rect(time_card.right + gap, place.top, place.width * 2 // 5, place.height)

    loads = [frame.load or 0.0 for frame in frames]
    colors = [
        shapes.ACCENT if x > 1 else shapes.WARNING if x > _BUSY else shapes.GOOD for x in loads
    ]
    plot = _card(surface, time_card, gap, size, describe_time(frames))
    _bars(surface, plot, room, [load / _TOP_LOAD for load in loads], colors)
    limit = plot.bottom - round(plot.height / _TOP_LOAD)
    pygame.draw.line(surface, shapes.DIM, (plot.left, limit), (plot.right, limit))

    last = frames[-1]
    caption = f"Heap: {last.heap_used:,} of {last.heap_size:,} bytes"
    plot = _card(surface, heap_card, gap, size, caption)
    shares = [frame.heap_used / max(1, frame.heap_size) for frame in frames]
    _bars(surface, plot, room, shares, [shapes.ACCENT if x > 1 else shapes.GOOD for x in shares])


def describe_time(frames: Sequence[Frame]) -> str:
    second = frames[-frames[-1].fps :]
    mean = sum(frame.load or 0 for frame in second) / len(second)
    worst = max(frame.load or 0 for frame in frames)
    speed = sum(1 / frame.fps for frame in second) / sum(frame.seconds for frame in second)
    slowed = f". Slowed to {speed:.0%}" if speed < 0.95 else ""
    return f"Frame budget, estimated: {mean:.0%} used, worst {worst:.0%}{slowed}"


def _card(surface: Surface, card: Rect, gap: int, size: int, caption: str) -> Rect:
    shapes.rounded(surface, shapes.CARD, card, gap)
    corner = (card.left + gap, card.top + gap // 2)
    top = shapes.write(surface, caption, size, shapes.TEXT, topleft=corner).bottom + gap // 3
    return Rect(card.left + gap, top, card.width - 2 * gap, card.bottom - gap // 2 - top)


def _bars(
    surface: Surface,
    plot: Rect,
    room: int,
    shares: list[float],
    colors: Sequence[tuple[int, int, int]],
) -> None:
    width = plot.width / room
    for age, (share, color) in enumerate(zip(shares[::-1], colors[::-1], strict=True)):
        height = max(1, round(min(share, 1) * plot.height))
        left = plot.right - round((age + 1) * width)
        surface.fill(color, (left, plot.bottom - height, int(width) + 1, height))
