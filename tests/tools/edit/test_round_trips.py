"""Whatever is edited, the builder reads back just that, and the rest of the file is kept."""

import io
import re
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from pillbox_base import paths
from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents import raster
from pillbox_tools.edit.documents.effect_recipes import PRESETS, RANGES, Recipe
from pillbox_tools.edit.documents.notes import milliseconds
from pillbox_tools.edit.documents.rom_toml import with_settings
from pillbox_tools.edit.documents.stored_tune import StoredTune
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.rom.cache import Cache
from pillbox_tools.rom.convert.art import CLEAR, INK, PAPER, picture_of
from pillbox_tools.rom.convert.encode import encode_sprite, encode_tilemap
from pillbox_tools.rom.project_assets import Assets
from pillbox_tools.rom.rom_toml import Config

few = settings(max_examples=25)
sides = st.integers(1, 4)
chances = st.integers(0, 2**32).map(np.random.default_rng)
colourings = st.sampled_from(["", "invert = true", "transparent = 'white'", "threshold = 200"])
dresses = st.tuples(
    st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans()
)


def dressed(lines, dress):
    mark, end, closed = dress
    return (mark + end.join(lines) + end * closed).encode()


def noise(chance, *shape, among=(INK, PAPER, CLEAR)):
    return chance.choice(among, shape).astype(np.uint8)


@contextmanager
def opened(files, toml=""):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "assets").mkdir()
        (folder / "rom.toml").write_text(f'title = "T"  # the title\n{toml}')
        for file, content in files.items():
            (folder / "assets" / file).write_bytes(content)
        yield Workspace(folder)


class NoCache(Cache):
    def get(self, key):
        return None

    def put(self, key, value):
        pass


def built(workspace):
    assert workspace.drafts.save()
    return Assets(Config(workspace.toml), NoCache()).entries()


def sprite(frames):
    return encode_sprite([picture_of(frame.tobytes(), frame.shape[::-1]) for frame in frames])


def edit_frames(workspace, entry, chance, among=(INK, PAPER, CLEAR)):
    """Makes a few edits, and gives the frames that should result."""
    frames = list(workspace.open(entry).frames)
    for choice in chance.integers(0, 5, 3):
        document, (one, other) = workspace.open(entry), chance.integers(0, len(frames), 2)
        pixels = noise(chance, *frames[0].shape, among=among)
        if choice == 0:
            changes = document.with_added(pixels)
            frames.append(pixels)
        elif choice == 1 and len(frames) > 1:
            changes = document.without(one)
            del frames[one]
        elif choice == 2:
            changes = document.with_swapped(one, other)
            frames[one], frames[other] = frames[other], frames[one]
        elif choice == 3:
            width, height = map(int, chance.integers(1, 6, 2))
            changes = document.resized(width, height)
            frames = [
                np.pad(each, (0, 5), constant_values=CLEAR)[:height, :width] for each in frames
            ]
        else:
            changes, frames[one] = document.with_frame(one, pixels), pixels
        workspace.change_shape(entry, changes)
    return frames


def art_lines(chance, name):
    width, height = chance.integers(1, 5, 2)
    lines = [f"[{name}] ; about {name}"]
    for block in range(chance.integers(1, 4)):
        lines += [""] * (block > 0)
        gap, count = chance.choice([" ", "   ", "\t"]), chance.integers(1, 4)
        for row in range(height):
            pieces = [noise(chance, width).tobytes().decode() for _ in range(count)]
            tail = chance.choice(["", "", " ", f" ; é {name} {block} {row}"])
            lines += ["; a line of its own"] * (chance.random() < 0.2)
            lines.append(chance.choice(["", "  "]) + gap.join(pieces) + tail)
    return lines + [""] * chance.integers(0, 2)


@few
@given(chances, dresses, st.integers(0, 2))
def test_text_art(chance, dress, chosen):
    parts = [art_lines(chance, name) for name in "abc"]
    content = dressed([line for part in parts for line in part], dress)
    with opened({"s.art": content}) as workspace:
        entry, before = workspace.entries[chosen], built(workspace)
        frames = edit_frames(workspace, entry, chance)
        assert built(workspace) == before | {f"assets/{entry.name}.sprite": sprite(frames)}
        after = entry.path.read_bytes()
        assert re.findall(rb";[^\r\n]*", after) == re.findall(rb";[^\r\n]*", content)
        assert after.startswith(content[: content.index(b"[%c]" % b"abc"[chosen])])
        assert chosen == 2 or after.endswith(content[content.index(b"[%c]" % b"bc"[chosen]) :])
        assert set(re.findall(rb"\r\n|\r|\n", after)) == {dress[1].encode()}
        while workspace.drafts.undo(entry.path):
            pass
        assert workspace.drafts.save() and entry.path.read_bytes() == content


@few
@given(chances, sides, sides, st.sampled_from(["RGBA", "LA", "art"]), colourings, st.booleans())
@example(np.random.default_rng(247), 1, 2, "RGBA", "", True)  # ink in the unused frame alone
def test_sheets(chance, across, down, mode, colouring, last_is_spare):
    among = (INK, PAPER, CLEAR) if chance.random() < 0.7 else (PAPER, CLEAR)
    pixels = noise(chance, 2 * down, 3 * across)
    pixels[0, 0] = INK
    toml = "[assets.s]\nframe_width = 3  # wide\nframe_height = 2\n"
    toml += f"frames = {across * down - 1}\n" * (last_is_spare and across * down > 1)
    if mode == "art":
        files = {"s.art": b"\n".join(row.tobytes() for row in pixels)}
    else:
        file, comments = io.BytesIO(), PngInfo()
        comments.add_text("Author", "Zoë")
        picture = picture_of(pixels.tobytes(), pixels.shape[::-1]).convert(mode)
        picture.save(file, "PNG", pnginfo=comments)
        files, toml = {"s.png": file.getvalue()}, toml + colouring
    with opened(files, toml) as workspace:
        entry = workspace.entries[0]
        assert built(workspace) == {"assets/s.sprite": sprite(workspace.open(entry).frames)}
        frames = edit_frames(workspace, entry, chance, among)
        assert built(workspace) == {"assets/s.sprite": sprite(frames)}
        assert re.findall("#.*", workspace.toml.read_text()) == ["# the title", "# wide"]
        if mode != "art":
            with Image.open(entry.path) as picture:
                assert picture.text == {"Author": "Zoë"}


@few
@given(chances, dresses, sides, sides, st.booleans(), st.booleans())
def test_text_maps(chance, dress, columns, rows, has_grid, resizing):
    lines = ["; top", ""]
    for row in range(rows):
        cells = "".join(chance.choice([*"#=P. "], chance.integers(0, columns + 1)))
        tail = chance.choice(["", f" ; row {row}"]) if cells.strip() else ""
        lines += [("#" * columns if row == 0 else cells) + tail] + ["; between"] * (row == 1)
    content = dressed(lines, dress)
    toml = '[assets."m*"]\ntiles = "t.art"\nlegend = "#="\nsolid = "#"\nobjects = { P = "hero" }\n'
    toml += "grid = [5, 6]\n" * has_grid
    with opened({"m.map": content, "t.art": b"# o . #"}, toml) as workspace:
        entry = workspace.entries[1]
        document = workspace.open(entry)
        cells = document.cells.copy()
        if resizing:
            cells = raster.resized(cells, *chance.integers(1, 7, 2), document.clear)
        marks = [*document.marks, "P", "."]
        for _ in range(3):
            cells[tuple(chance.integers(0, cells.shape))] = ord(chance.choice(marks))
        workspace.change(entry, document.with_cells(cells))

        numbers = [document.marks.find(chr(code)) + 1 for code in cells.flat]
        things = [
            {"name": "", "type": "hero", "x": x, "y": y, "width": 1, "height": 1}
            for y, x in np.argwhere(cells == ord("P")).tolist()
        ]
        tiles = [picture_of(bytes([each]), (1, 1)) for each in b"#o.#"]
        expected = encode_tilemap(tiles, *cells.shape[::-1], numbers, things, [1, 0, 0, 0])
        assert built(workspace)["assets/m.map"] == expected
        after = entry.path.read_bytes()
        assert re.findall(rb";[^\r\n]*", after) == re.findall(rb";[^\r\n]*", content)
        if not resizing:
            changed_rows = (cells != document.cells).any(axis=1).sum()
            pairs = zip(content.splitlines(), after.splitlines(), strict=False)
            assert has_grid or sum(old != new for old, new in pairs) == changed_rows


@few
@given(st.sampled_from([*PRESETS]), *(st.integers(*limits) for limits in RANGES.values()))
def test_effects(preset, pitch, length, sweep, wobble):
    recipe = Recipe(preset, pitch, length, sweep, wobble)
    with opened({"e.tune": b"# mine\r\nc d # too\r\n"}) as workspace:
        entry = workspace.entries[0]
        for each in (PRESETS["hit"], recipe):
            workspace.change(entry, workspace.open(entry).with_effect(each))
        (notes,) = StoredTune(built(workspace)["assets/e.tune"]).tune().tracks
        assert workspace.open(entry).recipe == Recipe.found_in(f"{recipe.comment} \n") == recipe
        assert editing.duration(notes) / milliseconds(1, 120) == pytest.approx(length, rel=0.05)
        assert notes[0].pitch == pitch
        assert re.findall("^# (mine|too|[a-z]+:)", entry.path.read_text(), re.M) == [
            f"{preset}:",
            "mine",
            "too",
        ]


@pytest.mark.parametrize(
    "toml",
    [
        'title = "T" # one',
        '\ufeff[assets.m] # one\r\nlegend = "a"\r\n\r\n[assets.z]\r\nraw = true\r\n',
        'assets.m.legend = "a" # one\ntitle = "T"\n',
        'assets.z.raw = true # one\ntitle = "T"\n',
        "assets = { m = { legend = 'a', objects = { Q = 'q' } } } # one\n",
        "assets = { z = { raw = true } } # one\n",
        "[assets]\nm = { legend = 'a' } # one\n",
        "[assets.m]\n[assets.z]\nraw = true\n[assets.m.objects]\nQ = 'q' # one\n",
    ],
)
def test_settings_go_into_rom_toml_however_it_is_laid_out(toml):
    values = {"legend": '#"\\é', "grid": [1, 2], "objects": {"Q": "q", "*": 'a "star"'}}
    after = with_settings(toml.encode(), "m", values).decode()
    expected = tomllib.loads(toml.lstrip("\ufeff"))
    expected.setdefault("assets", {})["m"] = values
    assert tomllib.loads(after.lstrip("\ufeff")) == expected
    assert "# one" in after and after[0] == toml[0]
    assert ("\r\n" in toml) == (after.count("\r\n") == after.count("\n"))


def test_every_asset_of_the_bundled_games_opens_and_is_left_as_it_was():
    count = 0
    for toml in [*paths.GAMES.glob("*/rom.toml"), *paths.ROOT.glob("sdk/examples/*/rom.toml")]:
        workspace = Workspace(toml.parent)
        for entry in workspace.entries:
            document = workspace.open(entry)
            if entry.kind == "tune" and not document.read_only:
                assert document.with_tune(document.tune) == {entry.path: entry.path.read_bytes()}
            count += not document.read_only
        assert not workspace.drafts.unsaved
    assert count > 50
