"""The frame loop: sixty updates a second, and as many draws as there is time for."""

import time

from micropython import const

from firmware import shell
from firmware.parts import card, keypad, panel, registers, restart
from pillbox import buttons, scene, sound
from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CONTROL = const(2)
_STATUS = const(3)
_DRAW_ALL = const(2)
_DRAW_NONE = const(4)
_MENU_REQUEST = const(8)
_BOTH_KEYS = const(48)  # the two highest bits
_SECOND = const(60)

_FRAME_US = const(16_667)
_SLOW_UPDATE_US = const(50_000)  # such an update, a save for instance, is a stall
_STALL_US = const(250_000)
_MOST_DROPPED = const(15)
_MOST_DROPPED_IN_VAIN = const(3)  # while updates alone overrun, so that no catching up is possible


def frames(chosen: object) -> "Iterator[None]":
    pages = bytearray(1024)
    panel.show(pages, 0)  # it takes what heap it needs now, before a game can
    shell.start(chosen)
    del shell.start, chosen  # the game can use their room

    # A local name takes a fifth of the time of a global one.
    ticks_us, ticks_add, ticks_diff = time.ticks_us, time.ticks_add, time.ticks_diff
    poll, feed, reset, tick, show = (
        keypad.poll,
        buttons._feed,
        canvas.reset,
        sound._tick,
        panel.show,
    )
    sleep_ms, sleep_us, to_pages = time.sleep_ms, time.sleep_us, canvas.to_pages
    mailbox, system, stack, changes = registers, shell, scene._stack, scene._changes

    dropped = wait = chord = clock = touched = 0
    recent = 1  # the buttons of the last three frames
    due = ticks_us()
    while True:
        mailbox[_STATUS] = system.status
        yield
        control = mailbox[_CONTROL]
        down = poll()
        recent = recent << 6 & 0x3FFC0 | down
        if recent:
            feed(down)
            touched |= down
            chord = chord + 1 if down >= _BOTH_KEYS else 0
        try:
            if stack:
                current = stack[-1]
                current[0].update()
                current[1] += 1
            if changes:
                current = stack  # lets go of the old scene, before the new one needs its room
                scene._apply()

            due = ticks_add(due, _FRAME_US)
            late = ticks_diff(ticks_us(), due)
            drawing = not control & _DRAW_NONE
            if late > 0:
                took = late + _FRAME_US + min(wait, 0)
                patience = _MOST_DROPPED_IN_VAIN if took > _FRAME_US else _MOST_DROPPED
                if late > _STALL_US or took > _SLOW_UPDATE_US or dropped >= patience:
                    due = ticks_us()  # carry on from here, and do not race to catch up
                else:
                    drawing = control & _DRAW_ALL != 0
            dropped = 0 if drawing else dropped + 1

            if drawing:
                reset()
                if stack:
                    stack[-1][0].draw()
            steady = tick()
            notice = system.notice
            if drawing:
                show(pages, (notice or to_pages)(pages))

            clock += 1
            # This waits for a frame with less to do: no new note, and no button that has moved.
            if clock >= _SECOND and ((steady and down == recent >> 6 & 63) or clock > 2 * _SECOND):
                system.each_second(touched)
                clock -= _SECOND
                touched = 0
            if chord == _SECOND or control & _MENU_REQUEST or card.problem or notice:
                system.attend(chord == _SECOND)
        except system.ERRORS as error:
            current = stack  # lets go of a scene that may hold the whole heap
            system.fail(error)
        if not stack and not system.notice:
            restart()

        wait = ticks_diff(due, ticks_us())
        if wait > _FRAME_US:  # a stall so long that the ticks went round
            due = ticks_us()
        elif wait > 0:
            sleep_ms(wait // 1000)  # rests the CPU, where sleep_us spins
            sleep_us(ticks_diff(due, ticks_us()))  # sleep_ms can return a millisecond early
