"""`gc`, with collections rationed, since each takes over a frame here.

Some games ask for one in every frame. Others need a run of them as they load, or what they make
would lie all over the heap and leave no large gap.
"""

import gc as _gc
from gc import isenabled, mem_alloc, mem_free  # noqa: F401
from time import ticks_diff as _ticks_diff

from thumby import clock as _clock

_RATION_MS = 2000  # of the game's time earn a collection
_MOST_SAVED_UP_MS = 64 * _RATION_MS

_saved_up_ms = _MOST_SAVED_UP_MS
_last_asked = _clock.now_ms()


def collect() -> None:
    global _saved_up_ms, _last_asked
    now = _clock.now_ms()
    _saved_up_ms = min(_saved_up_ms + _ticks_diff(now, _last_asked), _MOST_SAVED_UP_MS)
    _last_asked = now
    if _saved_up_ms >= _RATION_MS:
        _saved_up_ms -= _RATION_MS
        _gc.collect()


def threshold(amount: int = -1) -> int:
    return -1


def enable() -> None:
    pass


disable = enable
