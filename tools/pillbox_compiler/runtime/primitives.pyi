"""What the runtime's dialect has built in. An object is an `int`: see `layout.py`."""

from collections.abc import Callable
from typing import NoReturn, TypeAlias, TypeVar

_Function = TypeVar("_Function")
Long: TypeAlias = int  # 64 bits
Pair: TypeAlias = tuple[int, float]  # an object, or else UNBOXED and a float

FLOAT_SIZE: int
FLOAT_VALUE: int  # its offset in a float object
UNUSED: float  # beside an object in a pair

def inline(function: _Function) -> _Function: ...
def private(function: _Function) -> _Function:
    """Only other helpers that are not inline call it."""

def merged(function: _Function) -> _Function:
    """Private, and part of its callers."""

def called_by_micropython(function: _Function) -> _Function:
    """A native function's code, which follows the place of its signature among its children."""

def word(address: int, offset: int) -> int: ...
def half(address: int, offset: int) -> int: ...
def byte(address: int, offset: int) -> int: ...
def real(address: int, offset: int) -> float: ...
def single(address: int, offset: int) -> float: ...
def set_word(address: int, offset: int, value: int) -> None: ...
def set_half(address: int, offset: int, value: int) -> None: ...
def set_byte(address: int, offset: int, value: int) -> None: ...
def set_real(address: int, offset: int, value: float) -> None: ...
def set_single(address: int, offset: int, value: float) -> None: ...
def show_word(address: int, value: int) -> None:
    """Stores it even if the code never reads it."""

def stack(words: int) -> int: ...
def static(name: str, words: int) -> int:
    """The address of words that start as 0 and last. The collector reads them."""

def address(function: object) -> int: ...
def call_address(code: int, *arguments: int) -> Pair: ...
def save_float_registers() -> None:
    """Has the function restore, as it returns, those that MicroPython's exceptions do not."""

def likely(test: object) -> bool:
    """For the whole test of an `if`. The other branch is put out of the way."""

def below(left: int, right: int) -> bool:
    """Compares them as unsigned."""

def quotient(left: int, right: int) -> int:
    """Rounds towards zero."""

def product_overflows(left: int, right: int) -> bool: ...
def to_real(number: int) -> float: ...
def to_word(number: float | Long) -> int: ...
def to_long(unsigned: int) -> Long: ...
def magnitude(number: float) -> float: ...

class given:
    """The objects that `pillbox/_machine.py` hands over, in its order."""

    float_type: int
    int_type: int
    tuple_type: int
    list_type: int
    str_type: int
    bytes_type: int
    bytearray_type: int
    array_type: int
    module_type: int
    native_type: int
    builtins: int
    len: int
    isinstance: int
    dict_name: int
    float_name: int
    number_name: int
    memory_error: int
    check: int
    refuse: int
    find_global: int
    unbound: int
    poll: int
    indistinct: int

class mp:
    """MicroPython's own functions."""

    from_object: Callable[[int, int], int]
    to_object: Callable[[int, int], int]
    load_attribute: Callable[[int, int], int]
    load_method: Callable[[int, int, int], None]
    load_super_method: Callable[[int, int], None]
    store_attribute: Callable[[int, int, int], None]
    subscript: Callable[[int, int, int], int]
    is_true: Callable[[int], bool]
    unary: Callable[[int, int], int]
    binary: Callable[[int, int, int], int]
    new_tuple: Callable[[int, int], int]
    new_list: Callable[[int, int], int]
    new_dict: Callable[[int], int]
    new_set: Callable[[int, int], int]
    set_add: Callable[[int, int], None]
    list_append: Callable[[int, int], None]
    dict_store: Callable[[int, int, int], None]
    call_function: Callable[[int, int, int], int]
    call_method: Callable[[int, int, int], int]
    call_with_stars: Callable[[int, int, int], int]
    get_iterator: Callable[[int, int], None]
    next_item: Callable[[int], int]
    push_jump: Callable[[int], int]
    pop_jump: Callable[[], None]
    throw: Callable[[int], None]
    new_slice: Callable[[int, int, int], int]
    unpack: Callable[[int, int, int], None]
    unpack_starred: Callable[[int, int, int], None]
    check_count: Callable[[int, int, int], None]
    find_method: Callable[[int, int, int], None]
    bind_arguments: Callable[[int, int, int, int], None]
    move: Callable[[int, int, int], None]
    reallocate: Callable[[int, int, int], int]
    type_of: Callable[[int], int]
    new_str: Callable[[int, int], int]
    new_float: Callable[[float], int]
    get_buffer: Callable[[int, int, int], bool]

def unreachable() -> NoReturn: ...
