"""Where the chip core does as the boards' MicroPython does, and not as 1.25."""

import pytest

SCRIPT = """
import random
print(100 / 7, 0.1 + 0.2, 1234567.0, 1e10, 1e16, 1e-5, -0.0, float("inf"), 1 / 3 + 2j)
print(f"{0.5:.0f} {0.25:.1f} {2.5:.0f} {0.1:.10f} {9.996:+.2f} {1234.5:.2e} {1e5:g} {1 / 3:7.1%}")
print(len("%.40f" % 0.1) < 40, float("1__0"), "%f %F" % (float("nan"), float("inf")))
numbers = [random.random() * 10.0 ** random.randint(-30, 30) for _ in range(300)]
print(all(float(repr(number)) == number for number in numbers))
for name in ("utf-8", "utf8", "ascii", "UTF-8"):
    for convert in ("é".encode, "é".encode().decode, "ab".encode):
        try:
            print(len(convert(name)), end=" ")
        except Exception as error:
            print(type(error).__name__, end=" ")
"""
ALIKE = "1234567.0 10000000000.0 1e+16 1e-05 -0.0 inf"


@pytest.mark.parametrize(
    ("name", "shortest", "quarter"),
    [
        ("blackpill", f"14.285714 0.3 {ALIKE} (0.33333334+2j)", "0.2"),
        ("h743", f"14.285714285714286 0.30000000000000004 {ALIKE} (0.3333333333333333+2j)", "0.3"),
    ],
)
def test_floats_as_text_and_the_names_of_encodings(run_code, name, shortest, quarter):
    assert run_code(SCRIPT, "chip", board=name).splitlines() == [
        shortest,
        f"0 {quarter} 3 0.1000000000 +10.00 1.23e+03 100000   33.3%",
        "True 10.0 nan INF",
        "True",
        "2 1 2 2 1 2 UnicodeError UnicodeError 2 LookupError LookupError LookupError ",
    ]
