"""The frame loop: every update on time, and as many draws as there is time for."""

from machine import mem32
from micropython import const

from firmware import mailbox
from firmware.collector import LIGHT_FRAME_US, Collector
from firmware.pacer import TICK_US, Pacer
from firmware.shell import ERRORS, Shell
from pillbox._draw.canvas import to_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.interface import Parts, ToPages

    Frames = Generator[None, bool | None, None]

_ALL_PAGES = const(0xFF)
_TOO_LATE_US = const(1_000_000)  # for a frame's sound to be played


def frames(parts: "Parts", to_pages: "ToPages" = to_pages) -> "Frames":
    # A local name is found in a fifth of the time of a module's, and a tenth of a method's.
    from firmware.mailbox import (
        CONTROL,
        DRAW_ALL,
        DRAW_NONE,
        GAME,
        KEEP_REQUEST,
        OFF,
        STATUS,
        UNHEARD,
    )
    from pillbox._runtime import draw_scene, running_scenes, tick_sound, update_scene

    pages = bytearray(1024)
    shell = Shell(parts, to_pages)
    parts.panel.show(pages, _ALL_PAGES)
    pacer = Pacer()
    poll, show, notice = parts.keypad.poll, parts.panel.show, shell.notice
    begin, has_time_to_draw, used_us = pacer.begin, pacer.has_time_to_draw, pacer.used_us
    wait, end_frame = pacer.wait, shell.end_frame
    feed_jack, spare_us = parts.jack and parts.jack.feed, pacer.spare_us
    words, status_at, control_at = mem32, mailbox.address(STATUS), mailbox.address(CONTROL)
    collector = Collector(pacer)
    shell.start()
    collector.note_loaded()
    pacer.start()
    top = None
    while True:
        if not running_scenes or running_scenes[-1] is not top:
            top = running_scenes[-1] if running_scenes else None
            status = shell.status()
            if status == OFF:
                parts.restart()
            ticks = shell.game_ticks if status == GAME else 1
            pacer.frame_us = ticks * TICK_US
        words[status_at] = status
        has_worked = yield  # true from a game that steps this loop, and so works between frames
        control = words[control_at]
        if control & KEEP_REQUEST:
            mailbox.take(CONTROL, KEEP_REQUEST)
            shell.keep()
            continue
        begin()
        down = poll()
        game_us = 0
        try:
            update_scene(down, ticks)
            drawing = (has_time_to_draw() or control & DRAW_ALL) and not control & DRAW_NONE
            late_us = pacer.late_us
            if feed_jack:  # before the draw, which may be slow
                feed_jack(ticks, _TOO_LATE_US if control & UNHEARD else late_us)
            mixing_us = -late_us - spare_us()
            if drawing:
                draw_scene()
            game_us = used_us() - mixing_us
            tick_sound()
            if drawing:
                show(pages, shell.to_pages(pages) if notice.ticks_left else to_pages(pages))
            end_frame(down, ticks, control)
        except ERRORS as error:
            shell.fail(error)
        if game_us > LIGHT_FRAME_US or has_worked:
            collector.tidy()
        if ticks > 1:  # sound keeps real time
            wait(game_us + TICK_US - used_us())
            tick_sound()
        if running_scenes or notice.ticks_left:  # or else the console restarts at once
            wait()
