"""Python's order of several bases.

MicroPython looks through all above one base before the next, and its `super()` goes only up.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AHEAD = "_Ahead"  # the name of the classes that `_py_diamonds` makes
_orders: dict[Any, tuple[Any, ...]] = {}
_names: dict[Any, dict[str, Any]] = {}  # MicroPython copies a class's `__dict__` for each use


def order_of(kind: Any) -> tuple[Any, ...]:
    """Its `__mro__`."""
    if kind not in _orders:
        _orders[kind] = (kind,) + merged(
            [each for each in kind.__bases__ if each.__name__ != AHEAD]
        )
    return _orders[kind]


def merged(bases: Any) -> tuple[Any, ...]:
    """Each class comes before its bases, and those keep their order."""
    rows = [list(order_of(base)) for base in bases] + [list(bases)]
    order = []
    while any(rows):
        ready = [row[0] for row in rows if row and not any(row[0] in each[1:] for each in rows)]
        if not ready:
            raise TypeError("the bases cannot be put in a consistent order")
        order.append(ready[0])
        rows = [[kind for kind in row if kind is not ready[0]] for row in rows]
    return tuple(order)


def names_of(kind: Any) -> dict[str, Any]:
    """Those of a built-in class are left to MicroPython."""
    if kind not in _names:
        _names[kind] = kind.__dict__ if "__module__" in kind.__dict__ else {}
    return _names[kind]


def after(owner: Any, holder: Any, name: str) -> Any:
    """`super(owner, holder).name`."""
    kind: Any = holder if isinstance(holder, type) else type(holder)
    order = order_of(kind)
    for later in order[order.index(owner) + 1 :]:
        names = names_of(later)
        if "__module__" in names:
            if name in names:
                kind._to_bind_ = names[name]  # so that it is bound as a method or property would be
                return holder._to_bind_
            owner = later
    return getattr(super(owner, holder), name)
