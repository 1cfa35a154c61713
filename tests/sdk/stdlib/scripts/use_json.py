# ruff: noqa
# fmt: off
import json
from collections import OrderedDict, namedtuple
from enum import IntEnum
from io import StringIO


class Kind(IntEnum):
    ORC = 2


Point = namedtuple("Point", "x y")
level = OrderedDict([("z", [Point(1, 2), (), {}]), ("a", {"k": [0.5, None, True, Kind.ORC]})])
print(json.dumps(level), json.dumps(level, separators=(",", ":"), sort_keys=True))
print(json.dumps(level, indent=2), json.dumps([[1, 2]], indent="\t"), json.dumps([1], indent=0))
print([json.dumps({key: 1}) for key in (1, 0.5, None, False, Kind.ORC)])
text = 'é♥😀"\\/\b\f\n\0\x7f'
print(
    json.dumps(text), json.dumps(text[:6], ensure_ascii=False), json.loads(json.dumps(text)) == text
)
print(json.dumps([float("inf"), float("nan"), -(10**20)]), json.dumps({1}, default=list))
print(json.dumps({(1, 2): 3}, skipkeys=True), json.dumps([tuple(range(9)), [True] * 9, chr(34)]))
loop = []
loop.append(loop)
for wrong in ({1}, b"a", {(1, 2): 3}, loop):
    attempt(lambda: json.dumps(wrong))  # noqa: B023
attempt(lambda: json.dumps(float("nan"), allow_nan=False))

file = StringIO()
json.dump(level, file, indent=1)
print(json.dumps(json.load(StringIO(file.getvalue()))))
print(json.loads(b' [-0, -12, 1234567890123, 2.5E+1, 1e2, -Infinity, "\\u0041\\/", [[]], false] '))
print(list(json.loads('{"q": 1, "b": 2, "z": 3, "a": 4, "q": 5}').items()))
print(
    json.loads('{"a": {"b": 1}}', object_hook=len), json.loads('{"a": 1}', object_pairs_hook=list)
)
print(len(json.loads("[" * 200 + "]" * 200)))
broken = [
    "",
    "[1, 2",
    "[1 2]",
    '{"a" 1}',
    "{1: 2}",
    "[,]",
    "01",
    "1.",
    "-",
    "tru",
    '"a',
    "[1]]",
    "'a'",
]
for text in [*broken, '"\\q"', '"\\u12"', '"\n"', '["é",\n nul]', '{"a": 1]', "[1}", '"a\\']:
    try:
        print(json.loads(text))
    except json.JSONDecodeError as error:
        print(isinstance(error, ValueError), error.pos, error.lineno, error.colno)
attempt(lambda: json.loads(None))
try:
    json.loads("[1,]")
except ValueError:
    print("refused")
