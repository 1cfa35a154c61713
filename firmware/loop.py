"""The frame loop: every update on time, and as many draws as there is time for."""

from micropython import const

from firmware import mailbox
from firmware.collector import Collector
from firmware.pacer import TICK_US, Pacer
from firmware.shell import ERRORS, Shell
from pillbox import _runtime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.interface import Parts

_ALL_PAGES = const(0xFF)


def frames(parts: "Parts") -> "Iterator[None]":
    pages = bytearray(1024)
    shell = Shell(parts)
    parts.panel.show(pages, _ALL_PAGES)
    shell.start()
    collector = Collector()
    pacer = Pacer()
    while True:
        status = shell.status()
        mailbox.write(mailbox.STATUS, status)
        yield
        control = mailbox.read(mailbox.CONTROL)
        ticks = shell.game_ticks if status == mailbox.GAME else 1
        pacer.begin(ticks)
        down = parts.keypad.poll()
        _runtime.feed_buttons(down, ticks)
        game_us = 0
        try:
            _runtime.update_scene()
            drawing = pacer.has_time_to_draw() or control & mailbox.DRAW_ALL
            drawing = drawing and not control & mailbox.DRAW_NONE
            if drawing:
                _runtime.draw_scene()
            game_us = pacer.used_us()
            _runtime.tick_sound()
            if drawing:
                parts.panel.show(pages, shell.to_pages(pages))
            shell.end_frame(down, ticks, control)
        except ERRORS as error:
            shell.fail(error)
        if shell.is_over():
            parts.restart()
        collector.tidy(game_us, pacer.spare_us())
        if ticks > 1:  # sound keeps real time
            pacer.wait(game_us + TICK_US - pacer.used_us())
            _runtime.tick_sound()
        pacer.wait()
