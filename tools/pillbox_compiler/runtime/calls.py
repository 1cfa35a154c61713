"""Into compiled code and out of it.

Arguments are a row of words. For each that is UNBOXED, a second row has a float in the same place.
That row is read whether or not it is needed, so without floats some other memory stands in.
"""

from pillbox_compiler import layout
from pillbox_compiler.runtime.objects import box, call_given, fail_unbound, has_type, throw
from pillbox_compiler.runtime.primitives import (
    FLOAT_SIZE,
    UNUSED,
    Pair,
    address,
    below,
    byte,
    call_address,
    called_by_micropython,
    given,
    half,
    inline,
    merged,
    mp,
    private,
    real,
    save_float_registers,
    set_half,
    set_word,
    show_word,
    stack,
    static,
    word,
)


@private
def add_to_traceback(error: int, unit: int, site: int) -> None:
    if half(word(error, 0), layout.TYPE_FLAGS) & layout.IS_CLASS:
        error = word(error, layout.NATIVE_BASE)
    old = word(error, layout.TRACEBACK)
    count = half(error, layout.TRACEBACK_LENGTH) if old else 0
    # Not grown in place, since it may lie in the buffer for emergencies.
    new = mp.reallocate(0, 4 * count + 12, 1) if count < 3000 else 0
    if new:
        mp.move(new, old, 4 * count)
        names = word(unit, layout.UNIT_NAMES)
        set_word(new, 4 * count, word(names, 8 * half(site, layout.SITE_FILE)) >> 3)
        set_word(new, 4 * count + 4, half(site, layout.SITE_LINE))
        set_word(new, 4 * count + 8, word(names, 8 * half(site, layout.SITE_FUNCTION)) >> 3)
        set_word(error, layout.TRACEBACK, new)
        set_half(error, layout.TRACEBACK_ROOM, count + 3)
        set_half(error, layout.TRACEBACK_LENGTH, count + 3)


@private
def trace(error: int, unit: int, frame: int) -> None:
    if half(frame, 0) & 1:
        trace(error, unit, frame + 2)
    number = half(frame, 0) >> 1
    while number:
        site = word(unit, layout.UNIT_SITES) + 8 * number
        add_to_traceback(error, unit, site)
        number = half(site, layout.SITE_CALLER)


@private
def check_stack() -> None:
    """Raises unless there is room for the direct calls, which do not look."""
    room = stack(256)
    set_word(room, 0, layout.NONE)
    mp.call_function(given.poll, 0, room)


@merged
def ensure_room(here: int) -> None:
    if below(here, ~word(static("deepest_checked", 1), 0)):
        check_stack()
        set_word(static("deepest_checked", 1), 0, ~here)


@private
def catching(words: int, floats: int, count: int, entry: int) -> Pair:
    """Gives SENTINEL if it raised. The profiler finds the entry and the frames by the jump."""
    save_float_registers()
    jump = stack(layout.CATCHER_WORDS)
    ensure_room(jump)
    outer = word(static("catcher", 2), 0)
    set_half(jump, layout.JUMP_FRAMES, 0)
    set_word(jump, layout.GUEST_ENTRY, 0)
    set_word(jump, layout.JUMP_VALUE, entry)
    if mp.push_jump(jump):
        set_word(static("catcher", 2), 0, outer)
        error, guest = word(jump, layout.JUMP_VALUE), word(jump, layout.GUEST_ENTRY)
        if guest:
            trace(error, word(guest, layout.ENTRY_UNIT), jump + layout.GUEST_FRAMES)
        trace(error, word(entry, layout.ENTRY_UNIT), jump + layout.JUMP_FRAMES)
        set_word(static("raised", 1), 0, error)
        return layout.SENTINEL, UNUSED
    set_word(static("catcher", 2), 0, jump)
    code = word(entry, layout.ENTRY_CODE)
    value, number = call_address(
        code, jump + layout.JUMP_FRAMES, words, floats if floats else jump, count
    )
    set_word(static("catcher", 2), 0, outer)
    mp.pop_jump()
    return value, number


@private
def raise_again() -> None:
    error = word(static("raised", 1), 0)
    set_word(static("raised", 1), 0, 0)
    throw(error)


@merged
def run(words: int, floats: int, count: int, entry: int) -> Pair:
    value, number = catching(words, floats, count, entry)
    if value == layout.SENTINEL:
        raise_again()
    return value, number


@private
def run_apart(words: int, floats: int, count: int, entry: int) -> Pair:
    return run(words, floats, count, entry)


@merged
def run_bare(words: int, floats: int, count: int, entry: int) -> Pair:
    """While it runs, the stack holds its entry plus one, by which the profiler knows it."""
    running = stack(1)
    show_word(running, entry + 1)
    value, number = call_address(word(entry, layout.ENTRY_CODE), entry, words, floats, count)
    show_word(running, 0)
    return value, number


@merged
def run_as_guest(words: int, floats: int, count: int, entry: int) -> Pair:
    """For a caller that is compiled, whose catcher has room for one guest."""
    jump = word(static("catcher", 2), 0)
    if word(jump, layout.GUEST_ENTRY):
        return run_apart(words, floats, count, entry)
    set_half(jump, layout.GUEST_FRAMES, 0)
    set_word(jump, layout.GUEST_ENTRY, entry)
    code = word(entry, layout.ENTRY_CODE)
    value, number = call_address(code, jump + layout.GUEST_FRAMES, words, floats, count)
    set_word(jump, layout.GUEST_ENTRY, 0)
    return value, number


@inline
def needs_no_binding(entry: int, count: int) -> bool:
    return below(count - byte(entry, layout.ENTRY_LEAST), byte(entry, layout.ENTRY_SPAN))


@private
def bind_and_run(function: int, count: int, keywords: int, words: int) -> int:
    """MicroPython matches the arguments to the parameters, and lists them from the last."""
    entry = word(function, layout.FUNCTION_CHILDREN)
    total = byte(entry, layout.ENTRY_PARAMETERS)
    state = stack(layout.CALL_STATE // 4 + 2 * total)
    set_word(state, 0, function)
    set_word(state, layout.CALL_STATE_SIZE, total)
    mp.bind_arguments(state, count, keywords, words)
    in_order = state + layout.CALL_STATE + 4 * total
    at = 0
    while at < total:
        set_word(in_order, 4 * at, word(in_order, -4 - 4 * at))
        at += 1
    value, number = run_apart(in_order, 0, total, entry)
    return box(value, number)


@merged
def is_outermost(here: int) -> bool:
    """If not, compiled code below has floats in registers, which only `catching` keeps for it.

    The second word is the stack at the latest such call. An exception leaves it set.
    """
    return word(static("catcher", 2), 0) == 0 and not below(here, word(static("catcher", 2), 4))


@called_by_micropython
def enter(function: int, count: int, keywords: int, words: int) -> int:
    entry = word(function, layout.FUNCTION_CHILDREN)
    if keywords or not needs_no_binding(entry, count):
        return bind_and_run(function, count, keywords, words)
    here = stack(1)
    if byte(entry, layout.ENTRY_IS_BARE) and is_outermost(here):
        set_word(static("catcher", 2), 4, here)
        value, number = run_bare(words, entry, count, entry)
        set_word(static("catcher", 2), 4, 0)
    else:
        value, number = run_apart(words, 0, count, entry)
    return value if value != layout.UNBOXED else mp.new_float(number)


@merged
def entering_code() -> int:
    """As a native function points to it."""
    return (address(enter) & -2) - 4


def call(words: int, floats: int, count: int, has_catcher: int) -> Pair:
    """The words are a function, `self` or 0, and `count` arguments."""
    function = word(words, 0)
    if (
        has_type(function, given.native_type)
        and word(function, layout.FUNCTION_CODE) == entering_code()
    ):
        entry = word(function, layout.FUNCTION_CHILDREN)
        first, reals, total = words + 8, floats, count
        if word(words, 4):
            first, reals, total = words + 4, floats - FLOAT_SIZE, count + 1
        if needs_no_binding(entry, total):
            ensure_room(words)
            if byte(entry, layout.ENTRY_IS_BARE):
                return run_bare(first, reals, total, entry)
            if has_catcher:
                return run_as_guest(first, reals, total, entry)
            return run_apart(first, reals, total, entry)
    return call_boxed(words, floats, count)


@private
def call_boxed(words: int, floats: int, count: int) -> Pair:
    at = 0
    while at < count:
        if word(words, 8 + 4 * at) == layout.UNBOXED:
            set_word(words, 8 + 4 * at, mp.new_float(real(floats, FLOAT_SIZE * at)))
        at += 1
    return mp.call_method(count, 0, words), UNUSED


@inline
def default(entry: int, at: int) -> int:
    function = word(entry, layout.ENTRY_FUNCTION)
    if function == 0:  # it is called above its definition
        fail_unbound()
    return word(function, layout.FUNCTION_DEFAULTS + 4 * at)


def poll() -> None:
    """Only bytecode looks for Ctrl-C and scheduled calls."""
    call_given(given.poll, 0, 0, 0, 0)
