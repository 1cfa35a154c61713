"""The rewriting that saves heap must not change what the firmware does."""

from pillbox_emulator import binding, folding, paths, renaming, shrinking
from pillbox_emulator.system import image
from pillbox_emulator.system.board import load_board

MODULES = {name: file.text for name, file in image.sources(load_board()).items() if "/" in name}


def test_no_name_that_micropython_knows_is_respelled_and_every_new_spelling_is_one(run_code):
    spellings = image.private_spellings(MODULES)
    script = f"""
import micropython
_1, _2 = {" ".join(spellings)!r}, {" ".join(spellings.values())!r}
for _3 in ("", _2, _1):
    for name in _3.split():
        hasattr(micropython, name)
    micropython.qstr_info()
"""
    lines = run_code(script, "chip").splitlines()
    at_first, with_new, with_old = (int(n.split("n_qstr=")[1].split(",")[0]) for n in lines)
    assert with_new == at_first
    assert with_old - with_new == len(spellings) > 100, "builtin_names.txt lacks a name"


def test_what_others_can_see_keeps_its_name():
    core = {
        "pillbox/a.py": "def f(size): pass\n_x = _y = 0\n"
        "class C:\n def __init__(s): s.wide = s._z = 1",
        "firmware/b.py": "def g(shown, secret): return getattr(g, 'shown')",
    }
    assert renaming.plan(core, ["from pillbox.a import _y"]).keys() == {"_x", "_z", "g", "secret"}


def test_a_swap_stays_free_of_the_heap():
    assert shrinking.shrink("a, b = b, a", False) == "a, b = b, a"


def test_folded_modules_keep_their_private_names_apart_and_are_found_in_their_host():
    sources = {"firmware.user": "from firmware import card\nfrom firmware.panel import show"}
    for host, members in folding.FOLDS.items():
        names = [host, *(f"{host.split('.')[0]}.{member}" for member in members)]
        sources |= dict.fromkeys(names, "_x = 1")
    folded = folding.fold(sources | {"firmware.loop": "_x = 2\ndef f(): return _x"})
    assert folded["firmware.shell"] == "_x = 1\n_x_LOOP = 2\ndef f():\n    return _x_LOOP"
    assert folded["firmware.user"] == (
        "from firmware import parts as card\nfrom firmware.parts import show"
    )


def test_only_globals_that_never_change_are_bound():
    source = "_a = 1\ndef _f(): pass\n@micropython.native\ndef g(x): return _a + _f(x)\n"
    assert "def g(x, _f=_f, _a=_a):" in binding.bind_globals(source)
    changed = source + "def h():\n global _a\n _a = 2"
    assert binding.bind_globals(changed) == changed


def test_only_screen_imports_the_modules_that_are_folded_into_it():
    files = [*paths.SDK.glob("*.py"), *paths.FIRMWARE.rglob("*.py")]
    lines = [(file.name, line) for file in files for line in file.read_text("utf-8").splitlines()]
    importers = {
        name
        for name, line in lines
        if "import " in line and {"_raster", "_font"} & set(line.replace(".", " ").split())
    }
    assert importers == {"screen.py"}


def test_the_debug_image_fits_too_and_keeps_its_names():
    files = image.compiled(image.sources(load_board()), debug=True)
    assert image.flash_used(files) <= load_board().chip["flash_usable"]
    assert b"_index" in files["firmware.mpy"]
