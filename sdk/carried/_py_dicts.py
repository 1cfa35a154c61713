"""Where a game's dicts meet MicroPython's own, such as `**keywords` or a map's object."""

import _dicts  # type: ignore[import-not-found]
from ucollections import OrderedDict as Keywords  # noqa: F401 (it takes them in their order)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ALL_OF = object()  # in the place of a key, stands for `**`


def merged(*keys_and_values: Any) -> Any:
    made, parts = _dicts.new(), iter(keys_and_values)
    for key, value in zip(parts, parts):
        if key is not ALL_OF:
            made[key] = value
        elif hasattr(value, "keys"):
            made.update(value)
        else:
            raise TypeError("`**` takes a mapping, not a value of type " + type(value).__name__)
    return made


def with_keywords(kind: Any) -> Any:
    """For a call whose keywords have become its last argument."""

    def make(*arguments: Any) -> Any:
        made = kind(*arguments[:-1])
        made.update(arguments[-1])
        return made

    return make


def own(value: Any) -> Any:
    return _dicts.new(value) if type(value) is dict else value


def own_type(kind: Any) -> Any:
    return _dicts.dict if kind is dict else kind


def plain(value: Any) -> Any:
    """`%`, `eval`, `exec`, `type` and a built-in dict's `update` take only MicroPython's own."""
    return dict(value.items()) if isinstance(value, dict) else value


class Template(str):
    """A string with fields such as `%(name)s`, which is kept for later."""

    def __mod__(self, values: Any) -> str:
        return str(self) % plain(values)  # type: ignore[no-any-return]


def with_plain_scopes(run: Any) -> Any:
    def run_and_copy_back(code: Any, *scopes: Any) -> Any:
        copies = [each if type(each) is dict else plain(each) for each in scopes]
        try:
            return run(code, *copies)
        finally:
            for scope, copy in zip(scopes, copies):
                if scope is not copy:
                    scope.update(copy)

    return run_and_copy_back


def with_own_dicts(unpack: Any) -> Any:
    """`asdict` or `astuple`."""
    return lambda obj, dict_factory=_dicts.new: unpack(obj, dict_factory=dict_factory)
