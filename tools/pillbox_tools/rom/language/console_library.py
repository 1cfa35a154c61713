"""What the console's library has, what it lacks, and what to write in its place.

In a piece of advice, code stands between backticks. Tests hold these tables to the chip core.
"""

import ast
from functools import cache

from pillbox_base import paths
from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.imports import COMPLETED, LOADED_WHEN_NAMED

# A game's module of such a name would either be ignored or break the console's own.
RESERVED_MODULES = words("""
    array asyncio binascii builtins cmath collections deflate errno firmware framebuf gc hashlib
    heapq io json machine math micropython os pillbox platform pyb random re select stm struct
    sys time uasyncio uctypes vfs
""")

# The names of CPython's modules that MicroPython has. sdk/stdlib/ adds more.
_BUILT_IN = {
    **LOADED_WHEN_NAMED,
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "cmath": "cos e exp log log10 phase pi polar rect sin sqrt",
    "gc": "collect disable enable isenabled",
    "hashlib": "sha256",
    "heapq": "heapify heappop heappush",
    "io": "BytesIO IOBase StringIO open",
    "json": "JSONDecodeError dump dumps load loads",
    "math": """
        acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp expm1
        fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma log
        log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc
    """,
    "os": """
        chdir getcwd listdir mkdir remove rename rmdir sep stat statvfs sync uname unlink urandom
    """,
    "re": "ASCII DOTALL IGNORECASE MULTILINE NOFLAG UNICODE VERBOSE error",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "sys": """
        argv byteorder exit implementation maxsize modules path platform stderr stdin stdout version
        version_info
    """,
    "time": "gmtime localtime mktime sleep time time_ns",
}

_COUNT_FRAMES = "Count frames with `scene.frame()` or `pillbox.timers`."
_OWN_GENERATOR = "Make a `random.Random()`, which has it."
_USE_ASSETS = "Read a game's files with `assets.open(name)`."
_USE_SAVE = "Keep data with `save.store`."
_USE_THE_SDK = "Draw with `pillbox.screen`."

# Besides all of CPython's own that the console lacks.
MISSING_MODULES = {
    "contextlib": "Write `try` with `finally` or `except`.",
    "csv": 'Write `line.split(",")`.',
    "datetime": _COUNT_FRAMES,
    "logging": "Use `print`.",
    "numpy": "Use lists or `array.array`.",
    "pathlib": _USE_ASSETS,
    "pickle": _USE_SAVE,
    "pygame": _USE_THE_SDK,
    "pyxel": _USE_THE_SDK,
    "queue": "Use `collections.deque` or `heapq`.",
    "statistics": "For a mean, write `sum(values) / len(values)`.",
    "textwrap": "Use `screen.wrap`.",
    "threading": "Do a little in each `update()`, as with a generator.",
    "tkinter": _USE_THE_SDK,
    "turtle": _USE_THE_SDK,
    "types": "For a SimpleNamespace, write a dataclass.",
}

# Advice for some of the names that the modules lack.
IN_PLACE_OF = {
    "abc.ABCMeta": "Inherit from `ABC`.",
    "dataclasses.InitVar": "Make it a field, or write `__init__`.",
    "dataclasses.KW_ONLY": "Write `field(kw_only=True)`.",
    "enum.IntFlag": "Use `Flag`, or plain numbers.",
    "heapq.merge": "Sort the items together.",
    "itertools.tee": "Make a list, and loop over it twice.",
    "json.JSONEncoder": "Give `dumps` a function as `default=`.",
    "math.cbrt": "Write `x ** (1 / 3)`.",
    "math.fsum": "Write `sum(values)`.",
    "os.path": _USE_ASSETS,
    "random.getstate": _OWN_GENERATOR,
    "random.setstate": _OWN_GENERATOR,
    "struct.Struct": "Call `struct.pack` and `struct.unpack` with the format.",
    "time.monotonic": _COUNT_FRAMES,
    "time.perf_counter": _COUNT_FRAMES,
}

_LEAVE_BY_THE_MENU = "The player leaves a game by the system menu."
MISSING_BUILTINS = {
    "aiter": "Write `items.__aiter__()`.",
    "anext": "Write `items.__anext__()`.",
    "exit": _LEAVE_BY_THE_MENU,
    "input": "Use `pillbox.menu` or `pillbox.name_entry`.",
    "quit": _LEAVE_BY_THE_MENU,
}

# Methods that no type has on the console.
MISSING_METHODS = {
    "mro": "Write `list(kind.__mro__)`.",
    "__subclasses__": "Keep a list of the classes.",
}
MISSING_ATTRIBUTES = {
    "__annotations__": "Use a dataclass, and `dataclasses.fields`.",
    "__cause__": "Keep the first exception in an attribute of your own.",
    "__context__": "Keep the first exception in an attribute of your own.",
    "__func__": "Keep the object and the function apart.",
    "__self__": "Keep the object and the function apart.",
    "__doc__": "Docstrings are not kept. Put the text in a variable.",
}

# Methods that one type lacks, refused where a value evidently has that type.
_USE_A_LIST = "Use a list, or slices."
MISSING_FROM_KIND = {
    "bytearray": dict.fromkeys(words("clear copy insert pop remove reverse"), _USE_A_LIST),
    "array": dict.fromkeys(words("count index insert pop remove reverse"), _USE_A_LIST)
    | {"tobytes": "Write `bytes(items)`.", "tolist": "Write `list(items)`."},
}

# Special methods that the console never calls.
IGNORED_METHODS = {
    **{
        f"__i{name}__": f"Define only `__{name}__`, which is used in its place."
        for name in words("and floordiv lshift matmul mod mul or pow rshift truediv xor")
    },
    "__class_getitem__": "Leave it out: annotations are not evaluated.",
    "__del__": "Call a method of your own when the object is done with.",
    "__format__": "Define `__str__`.",
    "__index__": "Define `__int__`.",
    "__init_subclass__": "Put a decorator on each subclass.",
    "__round__": "Give it an ordinary name, and call that.",
    "__set_name__": "Pass the name to `__init__`.",
    "_generate_next_value_": "Write the members' values out.",
}

_READING = "s fp object_hook object_pairs_hook"
_WRITING = "obj fp allow_nan default ensure_ascii indent separators skipkeys sort_keys"

# The only keywords that these take.
KEYWORDS = {
    **dict.fromkeys(words("json.load json.loads"), _READING),
    **dict.fromkeys(words("json.dump json.dumps"), _WRITING),
    "collections.namedtuple": "typename field_names defaults",
    "dataclasses.dataclass": "init repr eq order unsafe_hash frozen match_args kw_only slots",
    "dataclasses.field": "default default_factory init repr compare kw_only metadata",
    "functools.lru_cache": "maxsize",
}
# Keywords that cannot be given by position either.
ABSENT_OPTIONS = words("""
    check_circular cls defaults flush hash match_args parse_constant parse_float parse_int rename
    signed strict typed weakref_slot
""")


@cache
def names_in(module: str) -> frozenset[str] | None:
    """What the console has of one of CPython's modules, or None if that is not listed."""
    file = paths.STDLIB / f"{COMPLETED.get(module, module)}.py"
    if module.startswith("_") or module not in supplied_modules() | _BUILT_IN.keys():
        return None
    names = set(words(_BUILT_IN.get(module, "")))
    statements = ast.parse(file.read_text(encoding="utf-8")).body if file.exists() else []
    for statement in statements:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                names.add(name)
            case ast.ImportFrom(source, aliases) if source == f"u{module}":
                names |= {alias.name for alias in aliases}
            case ast.If(body=body, orelse=otherwise):
                statements += body + otherwise
    return frozenset(name for name in names if not name.startswith(("_", "TYPE_CHECKING")))


@cache
def supplied_modules() -> frozenset[str]:
    return frozenset(file.stem for file in paths.STDLIB.glob("*.py"))
