"""The three editors, worked by mouse and keys in a window on SDL's dummy driver."""

import tomllib

import mido
import pygame
from PIL import Image

from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.view import MessageView
from pillbox_tools.rom import load_game


def settings_of(project, name):
    return tomllib.loads((project / "rom.toml").read_text())["assets"][name]


def test_a_sprite_is_drawn_animated_and_resized(user, project):
    user.press("New sprite")
    user.answer("sprites/cat")
    assert user.dialog.error == 'There is already a sprite "sprites/cat".'
    user.keys("escape")
    user.press("New sprite")
    user.answer("Big Ship", 4, 3)
    assert user.view.entry.code == 'big_ship_sprite = assets.sprite("big_ship")'
    user.press("Rectangle")
    user.stroke((0, 0), (2, 2))
    user.keys("2", "f")
    user.stroke((1, 1))
    user.keys("d", "h", "b")
    user.stroke((3, 0), button=3)
    user.stroke((1, 0), holding="alt")
    user.stroke((0, 2))
    user.keys("ctrl+s")
    path = project / "assets/big_ship.art"
    assert path.read_text() == "###.  .##.\n#o#.  .#o#\n###.  ####\n"

    user.slide("Speed", 0)
    assert user.view.preview().art(62, 30, 4, 3) == ".##.\n.#.#\n####"
    user.keys("s")
    user.stroke((1, 0), (2, 0))
    user.keys("ctrl+x", "n", "ctrl+v", "down", "down")
    user.press("Earlier", "Resize")
    user.answer(3, 4)
    user.keys("ctrl+s")
    assert path.read_text() == "###  ...  ...\n#o#  ...  .#o\n###  ..#  ###\n...  ...  ...\n"
    user.keys(*["ctrl+z"] * 7, "ctrl+y", "ctrl+shift+z", "ctrl+z", "ctrl+z", "ctrl+s")
    assert path.read_text() == "###.  .##.\n#o#.  .#o#\n###.  ####\n"


def test_the_onion_skin_shows_the_frame_before(user):
    def colour():
        return user.window._window.get_surface().get_at(user.cell(1, 9))

    user.keys(".")
    plain = colour()
    user.keys("o")
    assert colour().r > colour().g and plain.r < plain.g


def test_a_tile_is_shown_among_its_copies_and_beside_the_other_frames(user):
    user.press("New sprite")
    user.answer("tile", 2, 2)
    user.stroke((1, 1))
    user.keys("n", "t")
    user.stroke((0, 0))
    surface = user.window._window.get_surface()
    inked = [x for x in range(-2, 4) if surface.get_at(user.cell(x, -2))[:3] == look.INK]
    assert inked == [-2, 0, 2] and user.view.preview().art(62, 31, 4, 2) == "..#.\n.#.."


def test_shortcuts_go_by_latin_letters_or_else_by_place_and_the_piano_by_place(user):
    def hit(letter, place, mod=0):
        user.hit(ord(letter), getattr(pygame, f"KSCAN_{place}"), mod)
        user.window.tick()

    drafts = user.window.workspace.drafts
    for undo, place in (("\N{CYRILLIC SMALL LETTER YA}", "Z"), ("z", "W"), ("z", "SLASH")):
        hit("\N{CYRILLIC SMALL LETTER TE}", "N")
        assert drafts.unsaved
        hit(undo, place, pygame.KMOD_LCTRL)
        assert not drafts.unsaved
    user.press("New tune")
    user.answer("song")
    hit("q", "A")
    hit("z", "W")
    assert [note.pitch for note in user.view.composer.notes[:2]] == [72, 73]


def test_a_png_gains_frames_and_the_cover_is_a_sprite_like_any_other(user, project):
    user.press("New sprite")
    user.answer("orb.png", 2, 2)
    user.stroke((0, 0))
    user.keys("n")
    user.stroke((1, 1))
    user.open("cover")
    user.stroke((0, 0))
    user.keys("ctrl+s")
    with Image.open(project / "assets/orb.png") as picture:
        assert picture.convert("LA").getchannel("A").tobytes() == b"\xff\0\0\0\0\0\0\xff"
    assert settings_of(project, "orb") == {"frame_width": 2, "frame_height": 2}
    assert (project / "assets/cover.art").read_text().splitlines()[1].startswith("#....")


def test_a_size_that_the_builder_would_refuse_is_refused(user):
    user.press("Resize")
    user.answer(800, 800)
    assert "limit of 1 MB" in user.dialog.error and not user.window.workspace.drafts.unsaved
    user.answer("", "wide")
    assert user.dialog.error == "Height must be a whole number, from 1 up."


def test_a_map_is_painted_with_tiles_flags_and_objects(user, project):
    user.press("New map")
    user.answer("levels/one", 6, 3)
    user.stroke((0, 2), (5, 2))
    user.press("Draw tiles")
    user.keys("n")
    user.stroke((0, 0))
    user.open("levels/one")
    user.drag(user.view.items.place_of(4).center)
    user.keys("f")
    user.stroke((0, 0))
    user.press("One-way", "Solid", "New object")
    user.answer("coin")
    user.stroke((2, 0))
    user.press("Rename")
    user.answer("gem")
    user.keys("i")
    user.stroke((0, 2))
    user.stroke((5, 0))
    user.stroke((0, 1), button=3)
    user.keys("ctrl+s")
    assert (project / "assets/levels/one.map").read_text() == "++C++#\n.+++++\n######\n"
    assert settings_of(project, "levels/one") == {
        "tiles": "../tiles.art",
        "legend": "#=,+",
        "solid": "#+",
        "one_way": "=",
        "objects": {"C": "gem"},
    }
    load_game(project)

    user.press("Draw tiles", "Delete frame")
    assert "9 cells of levels/one" in user.dialog.text
    user.press("Cancel")
    assert len(user.view.document.frames) == 4


def test_a_large_map_scrolls(user, project):
    user.press("New map")
    user.answer("world", 300, 200)
    viewport = user.view.viewport
    user.drag(viewport.rect.center, viewport.rect.move(-240, -120).center, button=2)
    assert viewport.in_sight().topleft == (9, 4)
    user.drag(*(viewport.rect.move(step, -4).midbottom for step in (-50, 0)))
    assert viewport.in_sight().centerx == 150 and not user.window.workspace.drafts.unsaved
    user.drag(user.view._overview_card.move(-3, -3).bottomright)
    user.stroke((299, 199))
    user.keys("0", "ctrl+s")
    assert viewport.in_sight().size == (300, 200)
    assert (project / "assets/world.map").read_text().endswith("..#\n")


TMX = """<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8"
 tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"
 columns="1"><image source="red.png" width="8" height="8"/></tileset>
 <layer id="1" name="l" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"""


def test_what_cannot_be_written_back_is_shown_with_the_program_to_use(editor, project):
    assets = project / "assets"
    Image.new("RGB", (8, 8), "darkred").save(assets / "red.png")
    Image.new("1", (8, 8)).save(assets / "old.bmp")
    (assets / "cave.tmx").write_text(TMX)
    notes = [mido.Message("note_on", note=72), mido.Message("note_off", note=72, time=480)]
    mido.MidiFile(tracks=[mido.MidiTrack(notes)]).save(assets / "song.mid")
    user = editor(project)
    for name, program in {"red": "GIMP", "old": "GIMP", "cave": "Tiled", "song": "LMMS"}.items():
        user.open(name)
        assert program in user.view.document.read_only and not isinstance(user.view, MessageView)
        for button in (1, 3):
            user.drag(user.view.area.center, button=button)
        user.keys("ctrl+a", "delete", "h", "n", "v", "e")
    assert not user.window.workspace.drafts.unsaved


def test_a_broken_file_shows_its_error_and_the_rest_goes_on(editor, project):
    (project / "assets/bad.art").write_text("##\n#x\n")
    (project / "assets/junk.png").write_bytes(b"junk")
    (project / "assets/latin.tune").write_bytes(b"# caf\xe9\nc")
    (project / "assets/lost.map").write_text("#")
    user = editor(project)
    errors = {"bad": "bad.art, line 2: 'x'", "junk": "not a PNG", "latin": "not UTF-8"}
    for name, error in {**errors, "lost": "needs tiles"}.items():
        user.open(name)
        assert error in user.view.text
    (project / "rom.toml").write_text("title = \n")
    user.check_disk()
    assert "rom.toml, line 1" in user.view.text
    user.open("bad")
    (project / "assets/bad.art").write_text("..\n..\n")
    user.check_disk()
    user.stroke((1, 1))
    user.keys("ctrl+s")
    assert (project / "assets/bad.art").read_text() == "..\n.#\n"


def test_every_control_has_a_hint_and_a_place_in_the_smallest_window(user):
    user.press("New map")
    user.answer("level")
    user.window._window.size = user.window._window.minimum_size
    for name, *panel in (["level"], ["catch", "Instruments"], ["catch", "Effects"], ["cover"]):
        user.open(name)
        user.press(*panel)
        widgets = user.window.context.widgets
        places = [each.rect for each in widgets.buttons]
        places += [pygame.Rect(each.element.rect) for each in widgets.sliders]
        for index, place in enumerate(places):
            assert widgets.hint_at(place.center) and place.width >= 32
            assert pygame.Rect((0, 0), user.window._window.size).contains(place)
            assert place.collidelistall(places) == [index]
        user.keys("f1")
        assert ("Ctrl+S", "Save") in user.dialog.table
        user.keys("escape")
