"""The frame loop: sixty updates a second, and as many draws as there is time for."""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from firmware import shell
from firmware.parts import keypad, panel, registers, restart
from pillbox import buttons, scene, screen, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CONTROL = const(2)
_STATUS = const(3)
_DRAW_ALL = const(2)
_DRAW_NONE = const(4)

_FRAME_US = const(16_667)
_SLOW_UPDATE_US = const(50_000)  # such an update, a save for instance, is a stall
_STALL_US = const(250_000)
_MOST_DROPPED = const(15)
_MOST_DROPPED_IN_VAIN = const(3)  # while updates alone overrun, so that no catching up is possible


def frames(chosen: object) -> "Iterator[None]":
    pages = bytearray(1024)
    panel.show(pages, 0)  # it takes what heap it needs now, before a game can
    stack = scene._stack
    shell.start(chosen)
    dropped = 0
    due = ticks_us()
    while True:
        registers[_STATUS] = shell.status
        yield
        began = ticks_us()
        control = registers[_CONTROL]
        down = keypad.poll()
        buttons._feed(down)
        try:
            if stack:
                stack[-1][0].update()
                stack[-1][1] += 1
            if scene._changes:
                scene._apply()

            now = ticks_us()
            took = ticks_diff(now, began)
            due = ticks_add(due, _FRAME_US)
            late = ticks_diff(now, due)
            patience = _MOST_DROPPED_IN_VAIN if took > _FRAME_US else _MOST_DROPPED
            if abs(late) > _STALL_US or took > _SLOW_UPDATE_US or dropped >= patience:
                due = now  # carry on from here, and do not race to catch up
                late = 0
            drawing = control & _DRAW_ALL or (late <= 0 and not control & _DRAW_NONE)
            dropped = dropped + 1 if late > 0 and not drawing else 0

            if drawing:
                screen._reset()
                if stack:
                    stack[-1][0].draw()
            sound._tick()
            if drawing:
                changed = (shell.notice or screen)._pages(pages)
                panel.show(pages, changed)
            shell.watch(down)
        except shell.ERRORS as error:
            shell.fail(error)
        if not stack and not shell.notice:
            restart()

        wait = ticks_diff(due, ticks_us())
        if wait > 0:
            sleep_ms(wait // 1000)  # rests the CPU, where sleep_us spins
            sleep_us(wait % 1000)
