"""`json`, with CPython's results. The builder redirects a game's imports here.

The firmware and the SDK keep to the built-in module, which takes no heap.
"""

from _json_reader import JSONDecodeError, loads  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(fp: Any, **options: Any) -> Any:
    return loads(fp.read(), **options)


def dump(obj: Any, fp: Any, **options: Any) -> None:
    fp.write(dumps(obj, **options))


def dumps(obj: Any, **options: Any) -> str:
    from _json_writer import text_of  # most games only read

    return text_of(obj, options)
