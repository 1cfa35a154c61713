"""Characters and pieces of strings. MicroPython seeks each among all the names that it knows."""

from pillbox_compiler import layout
from pillbox_compiler.runtime.objects import allocate, has_type, is_name, small
from pillbox_compiler.runtime.primitives import (
    below,
    byte,
    given,
    half,
    inline,
    merged,
    mp,
    private,
    set_byte,
    set_half,
    set_word,
    stack,
    static,
    word,
)


@inline
def is_str(value: int) -> bool:
    return is_name(value) or has_type(value, given.str_type)


@private
def intern_character(code: int) -> int:
    text = stack(1)
    set_byte(text, 0, code)
    interned = mp.subscript(mp.new_str(text, 1), small(0), layout.SENTINEL)
    set_half(static("characters", 64), 2 * code, interned >> 3)
    return interned


@merged
def character(code: int) -> int:
    """Of ASCII."""
    number = half(static("characters", 64), 2 * code)
    return number << 3 | layout.NAME_TAG if number else intern_character(code)


@private
def ascii_prefix(data: int, start: int, end: int) -> int:
    """Where the first byte from `start` on that is not ASCII stands, or `end`."""
    while start < end and byte(data, start) < 128:
        start += 1
    return start


@private
def search_for_character(text: int, index: int) -> int:
    """In UTF-8 only an ASCII prefix can be indexed at once, so its length is remembered."""
    last = static("last_text", 5)  # its bytes, their count and type; the text; its ASCII prefix
    if word(last, 12) != text:
        mp.get_buffer(text, last, 1)
        set_word(last, 12, text)
        set_word(last, 16, 0)
    if below(index, word(last, 4)):
        set_word(last, 16, ascii_prefix(word(last, 0), word(last, 16), index + 1))
        if index < word(last, 16):
            return character(byte(word(last, 0), index))
    return mp.subscript(text, small(index), layout.SENTINEL)


@merged
def character_at(text: int, index: int) -> int:
    last = static("last_text", 5)
    if word(last, 12) == text and below(index, word(last, 16)):
        return character(byte(word(last, 0), index))
    return search_for_character(text, index)


def code_of(text: int) -> int:
    """The code of one ASCII character, or else -1."""
    buffer = stack(3)
    if is_str(text) and mp.get_buffer(text, buffer, 1) and word(buffer, 4) == 1:
        return byte(word(buffer, 0), 0)
    return -1


@inline
def start_decoding(state: int, text: int) -> bool:
    """False unless it is a str. The state is its bytes, their count, and how many are read."""
    if not is_str(text):
        return False
    mp.get_buffer(text, state, 1)
    set_word(state, 8, 0)
    set_word(state, 12, text)  # so that the collector keeps it
    return True


@inline
def next_code(state: int) -> int:
    """Of the next character of UTF-8, or -1 at the end."""
    data, length, at = word(state, 0), word(state, 4), word(state, 8)
    if at >= length:
        return -1
    code = byte(data, at)
    at += 1
    if code >= 128:
        code &= 31 if code < 0xE0 else 15 if code < 0xF0 else 7
        while at < length and byte(data, at) >> 6 == 2:
            code = (code << 6 | byte(data, at) & 63) & 0x1FFFFF
            at += 1
    set_word(state, 8, at)
    return code


def spelled_out(value: int) -> int:
    """A tuple of the characters of an ASCII string. Anything else is given back."""
    if not is_str(value):
        return value
    buffer = stack(3)
    mp.get_buffer(value, buffer, 1)
    data, length = word(buffer, 0), word(buffer, 4)
    if length > 256 or ascii_prefix(data, 0, length) < length:
        return value
    letters = mp.new_tuple(length, 0)
    at = 0
    while at < length:
        set_word(letters, layout.TUPLE_ITEMS + 4 * at, character(byte(word(buffer, 0), at)))
        at += 1
    return letters


@private
def new_piece(data: int, length: int) -> int:
    """A string that is not interned, and whose hash is worked out when it is wanted."""
    copy = allocate(length + 1)
    mp.move(copy, data, length)
    set_byte(copy, length, 0)
    piece = allocate(16)
    set_word(piece, 0, given.str_type)
    set_word(piece, 4, 0)
    set_word(piece, layout.LENGTH, length)
    set_word(piece, layout.ITEMS, copy)
    return piece


def split(text: int, separator: int) -> int:
    """At an ASCII character, given by its code."""
    buffer = stack(3)
    mp.get_buffer(text, buffer, 1)
    pieces = mp.new_list(0, 0)
    start, at = 0, 0
    while at <= word(buffer, 4):
        if at == word(buffer, 4) or byte(word(buffer, 0), at) == separator:
            mp.list_append(pieces, new_piece(word(buffer, 0) + start, at - start))
            start = at + 1
        at += 1
    return pieces
