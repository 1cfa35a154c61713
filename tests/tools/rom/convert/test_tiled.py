import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard
from PIL import Image

from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.encode import encode_tilemap
from tests.tools.rom.convert.helpers import converted, picture, saved
from tests.tools.rom.helpers import MAIN, refusal

TILES = ["## #o", "#. ..", ".# o.", "oo o#"]
FLAGS = [1, 2, 0, 0]
CELLS = [1, 0, 2, 3, 4, 0]
FLIP_X, FLIP_Y, DIAGONAL = 0x80000000, 0x40000000, 0x20000000
COMPRESS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}

TSX = """<tileset name="t" tilewidth="2" tileheight="2" tilecount="4" columns="2" margin="1"
 spacing="1"><image source="sheet.png" width="7" height="7"/>
 <tile id="0"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
 <tile id="1" type="one-way"/>
 <tile id="2" type="coin"><properties><property name="solid" type="bool" value="false"/>
 </properties></tile></tileset>"""
TSJ = {
    **{"name": "t", "tilewidth": 2, "tileheight": 2, "tilecount": 4, "columns": 2},
    **{"margin": 1, "spacing": 1, "image": "sheet.png", "imagewidth": 7, "imageheight": 7},
    "tiles": [
        {"id": 0, "properties": [{"name": "solid", "type": "bool", "value": True}]},
        {"id": 1, "type": "one_way"},
        {
            "id": 2,
            "type": "coin",
            "properties": [{"name": "solid", "type": "bool", "value": False}],
        },
    ],
}
EXTERNAL = '<tileset firstgid="1" source="sets/t.tsx"/>'


@pytest.fixture
def folder(tmp_path):
    sheet = Image.new("LA", (7, 7), (0, 255))
    for index, rows in enumerate(TILES):
        sheet.paste(picture(rows), (1 + index % 2 * 3, 1 + index // 2 * 3))
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/sheet.png").write_bytes(saved(sheet))
    (tmp_path / "sets/t.tsx").write_text(TSX)
    (tmp_path / "sets/t.tsj").write_text(json.dumps(TSJ))
    return tmp_path


def tmx(body, tile_sets=EXTERNAL, infinite=0):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="orthogonal" '
        f'width="3" height="2" tilewidth="2" tileheight="2" infinite="{infinite}">\n'
        f"{tile_sets}\n{body}\n</map>\n"
    )


def tmj(*layers, tile_set=None, infinite=False):
    size = {"width": 3, "height": 2, "tilewidth": 2, "tileheight": 2, "infinite": infinite}
    tile_set = {"firstgid": 1, **(tile_set or {"source": "sets/t.tsj"})}
    return json.dumps({**size, "tilesets": [tile_set], "layers": layers}, indent=1)


def csv(cells):
    return '<data encoding="csv">\n' + ",\n".join(map(str, cells)) + "\n</data>"


def layer(data=CELLS, attributes='name="a"', inside=""):
    data = data if isinstance(data, str) else csv(data)
    return f'<layer {attributes} width="3" height="2">{inside}{data}</layer>'


def json_layer(**fields):
    return {"type": "tilelayer", "name": "a", "width": 3, "height": 2, "data": CELLS, **fields}


def packed(compression, cells=CELLS):
    return base64.b64encode(COMPRESS[compression](struct.pack(f"<{len(cells)}I", *cells))).decode()


def xml_base64(compression, text):
    return layer(f'<data encoding="base64" compression="{compression}">\n {text}\n</data>')


def expected(cells=CELLS, extras=(), flags=(), objects=(), columns=3):
    tiles = [picture(rows) for rows in (*TILES, *extras)]
    rows = len(cells) // columns
    return encode_tilemap(tiles, columns, rows, cells, list(objects), [*FLAGS, *flags])


def ways_to_save():
    yield "a.tmx", tmx(layer())
    yield "a.tmx", "\ufeff" + tmx(layer()).replace("\n", "\r\n")
    cells = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in CELLS)
    yield "a.tmx", tmx(layer(f"<data>{cells}</data>"))
    yield "a.tmx", tmx(layer(), EXTERNAL.replace(".tsx", ".tsj"))
    embedded = TSX.replace("<tileset", '<tileset firstgid="1"').replace("sheet", "sets/sheet")
    yield "a.tmx", tmx(layer(), embedded)
    yield "a.tmx", tmx(f'<imagelayer name="sketch"/><group name="g">{layer()}</group>')
    yield "a.tmj", tmj(json_layer())
    yield "a.json", tmj(json_layer(), tile_set={"source": "sets/t.tsx"})
    yield "a.json", tmj(json_layer(), tile_set=TSJ | {"image": "sets/sheet.png"})
    yield "a.tmj", tmj({"type": "imagelayer"}, {"type": "group", "layers": [json_layer()]})
    for compression in COMPRESS:
        yield "a.tmx", tmx(xml_base64(compression, packed(compression)))
        fields = {"encoding": "base64", "compression": compression, "data": packed(compression)}
        yield "a.tmj", tmj(json_layer(**fields))


def test_every_way_of_saving_gives_the_same_map(folder):
    for name, text in ways_to_save():
        assert converted(folder, name, text) == {"": expected()}, text


def test_flipped_and_rotated_tiles_become_further_tiles(folder):
    cells = [3 | FLIP_X, 3 | FLIP_Y, 3 | DIAGONAL, 3 | DIAGONAL | FLIP_X, 1 | FLIP_X, 3 | FLIP_X]
    extras = [".o #.", "o. .#", "## o#", "#. .o", "o. .#"]
    assert converted(folder, "a.tmx", tmx(layer(cells)))[""] == expected(
        [8, 6, 5, 9, 7, 8], extras, [0, 0, 1, 0, 0]
    )


def test_layers_are_merged(folder):
    layers = layer([1, 2, 2, 0, 0, 0]) + layer([3, 4, 0, 3, 0, 0], 'name="b"')
    layers += layer([4] * 6, 'name="sketch" visible="0"')
    assert converted(folder, "a.tmx", tmx(layers))[""] == expected(
        [5, 6, 2, 3, 0, 0], ["## oo", "oo o#"], [1, 2]
    )


def test_layers_can_be_chosen_and_kept_apart(folder):
    text = tmx(layer() + layer([0, 3, 0, 0, 0, 0], 'name="b" visible="0"'))
    only_b = expected([0, 3, 0, 0, 0, 0])
    assert converted(folder, "a.tmx", text, layers=["b"]) == {"": only_b}
    parts = converted(folder, "a.tmx", text, separate_layers=True)
    assert parts == {"": expected(), "a": expected(), "b": only_b}


def test_a_hidden_solid_layer_blocks_unseen(folder):
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    text = tmx(layer([4, 0, 0, 0, 0, 0], 'name="walls" visible="0"', solid))
    assert converted(folder, "a.tmx", text)[""] == expected([5, 0, 0, 0, 0, 0], [".. .."], [1])


def test_a_group_moves_its_layers(folder):
    text = tmx(f'<group name="g" offsetx="2">{layer()}</group>')
    assert converted(folder, "a.tmx", text)[""] == expected([0, 1, 0, 0, 3, 4])


def test_an_infinite_map_spans_its_tiles(folder):
    chunks = [(-2, 0, [0, 1, 0, 0]), (0, 0, [0, 0, 0, 4])]
    data = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="2">{packed("zlib", cells)}</chunk>'
        for x, y, cells in chunks
    )
    empty = layer('<data encoding="csv"/>')
    as_json = json_layer(
        chunks=[{"x": x, "y": y, "width": 2, "height": 2, "data": cells} for x, y, cells in chunks]
    )
    del as_json["data"]
    result = {"": expected([1, 0, 0, 0, 0, 4])}
    assert converted(folder, "a.tmx", tmx(xml_base64("zlib", data) + empty, infinite=1)) == result
    assert converted(folder, "a.tmj", tmj(as_json, infinite=True)) == result


def test_a_collection_of_pictures_as_a_second_tile_set(folder):
    (folder / "dot.png").write_bytes(saved(picture("o")))
    second = (
        '<tileset firstgid="5" name="c" tilewidth="2" tileheight="2" tilecount="1" columns="0">'
        '<tile id="1"><image source="dot.png" width="1" height="1"/></tile></tileset>'
    )
    text = tmx(layer([6, 0, 0, 0, 0, 1]), EXTERNAL + second)
    assert converted(folder, "a.tmx", text)[""] == expected(
        [6, 0, 0, 0, 0, 1], [".. ..", ".. o."], [0, 0]
    )


def test_a_large_tile_set_is_cut_down(folder, caplog):
    sheet = Image.new("RGB", (10_000, 2), "#ff00ff")
    sheet.paste("black", (2, 0, 4, 1))
    sheet.paste("white", (598, 0, 10_000, 2))
    sheet.save(folder / "large.png")
    large = (
        '<tileset firstgid="1" name="l" tilewidth="2" tileheight="2" tilecount="5000" '
        'columns="5000"><image source="large.png" trans="ff00ff"/></tileset>'
    )

    def check(gid, number, *tiles):
        cells = [2, number, 0, 0, 0, 0]
        result = encode_tilemap([*map(picture, tiles)], 3, 2, cells, [], [0] * len(tiles))
        assert converted(folder, "a.tmx", tmx(layer([2, gid, *cells[2:]]), large)) == {"": result}

    check(0, 0, ".. ..", "## ..")
    check(300, 300, ".. ..", "## ..", *[".. .."] * 297, "oo oo")
    assert not caplog.text
    cells = converted(folder, "a.tmx", tmx(layer([2, 5000, 0, 0, 0, 0]), large))[""]
    assert cells == encode_tilemap(
        [picture("## .."), picture("oo oo")], 3, 2, [1, 2, 0, 0, 0, 0], [], [0, 0]
    )
    assert "too large to keep Tiled's tile numbers" in caplog.text


def drawn(play, folder, text):
    """The 3x2 cells as the console draws them, and their flags."""
    main = """
        from pillbox import assets, screen
        level = assets.tilemap("a")
        screen.tilemap(level, 0, 0)
        for y in range(4):
            print("".join(".#"[screen.get_pixel(x, y)] for x in range(6)))
        print("".join(str(level.flags(n % 3, n // 3)) for n in range(6)))
        def update(): pass
        def draw(): pass
    """
    files = {f"assets/sets/{path.name}": path.read_bytes() for path in (folder / "sets").iterdir()}
    return " ".join(play(files | {"assets/a.tmx": text, "main.py": main}).output.split())


def test_a_tile_that_is_offset_or_large_shows_beyond_its_cell_but_keeps_its_flags(play, folder):
    one = [0, 0, 0, 1, 0, 0]
    moved = "...... .##... .#.... ...... 000100"
    assert drawn(play, folder, tmx(layer(one, 'name="a" offsetx="0.6" offsety="-1"'))) == moved
    (folder / "sets/t.tsx").write_text(TSX.replace("<image", '<tileoffset x="1" y="-1"/><image'))
    assert drawn(play, folder, tmx(layer(one))) == moved

    (folder / "sets/tree.png").write_bytes(saved(picture("### ooo #.#")))
    trees = (
        '<tileset firstgid="1" name="c" tilewidth="3" tileheight="3" tilecount="1" columns="0">'
        '<tile id="0" type="solid"><image source="sets/tree.png"/></tile></tileset>'
    )
    text = tmx(layer([1, 0, 0, 1, 0, 0]), trees)
    assert drawn(play, folder, text) == "...... ###... ...... #.#... 100100"
    text = tmx(
        layer([0, 0, 0, 1, 0, 0]), trees.replace("<tileset", '<tileset tilerendersize="grid"')
    )
    assert drawn(play, folder, text) == "...... ...... ##.... ##.... 000100"


def test_overlapping_tiles_follow_the_render_order(play, folder):
    (folder / "sets/wide.png").write_bytes(saved(picture("#ooo #ooo")))
    wide = '<tileset firstgid="1" tilewidth="4" tileheight="2">'
    wide += '<image source="sets/wide.png"/></tileset>'
    text = tmx(layer([1, 1, 0, 0, 0, 0]), wide)
    assert drawn(play, folder, text).startswith("#.#...")
    assert drawn(play, folder, text.replace("<map", '<map renderorder="left-up"')).startswith(
        "#....."
    )


TILE = {"shape": "tile", "tile": 3, "flip_x": False, "flip_y": False}


def thing(number, x, y, width=0, height=0, **fields):
    plain = {"id": number, "name": "", "type": "", "layer": "things", "shape": "rectangle"}
    return plain | {"x": x, "y": y, "width": width, "height": height, "properties": {}} | fields


def test_objects_are_the_same_in_both_formats(folder):
    (folder / "sets/coin.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/>'
        '<object name="bonus" gid="3" width="2" height="2"/></template>'
    )
    template = {"name": "bonus", "gid": 3, "width": 2, "height": 2, "rotation": 0, "visible": True}
    (folder / "sets/coin.tj").write_text(
        json.dumps({"object": template, "tileset": {"firstgid": 1, "source": "t.tsj"}})
    )
    as_xml = """<objectgroup name="things" offsety="1">
      <object id="1" name="Zoë" type="player" x="1.5" y="2"><properties>
        <property name="tint" type="color" value=""/><property name="hp" type="int" value="3"/>
        <property name="unset" type="int" value="null"/>
        <property name="to" type="object" value="2"/></properties><point/></object>
      <object id="2" x="0" y="0" width="4" rotation="90"><polyline points="0,0 2,1"/></object>
      <object id="3" template="sets/coin.tx" x="4" y="4"/></objectgroup>"""
    properties = [("tint", "color", ""), ("hp", "int", 3), ("to", "object", 2)]
    as_json = [
        {"id": 1, "name": "Zoë", "class": "player", "x": 1.5, "y": 2, "point": True},
        {"id": 2, "x": 0, "y": 0, "width": 4, "rotation": 90},
        {"id": 3, "template": "sets/coin.tj", "x": 4, "y": 4},
    ]
    as_json[0]["properties"] = [{"name": n, "type": t, "value": v} for n, t, v in properties]
    as_json[1]["polyline"] = [{"x": 0, "y": 0}, {"x": 2, "y": 1}]
    group = {"type": "objectgroup", "name": "things", "offsety": 1, "objects": as_json}
    objects = [
        thing(
            1,
            1.5,
            3,
            name="Zoë",
            type="player",
            properties={"hp": 3, "tint": "", "to": 2},
            shape="point",
        ),
        thing(2, 0, 1, 4, points=[[0, 0], [2, 1]], rotation=90, shape="polyline"),
        thing(3, 4, 3, 2, 2, name="bonus", type="coin", properties={"solid": False}, **TILE),
    ]
    assert converted(folder, "a.tmx", tmx(layer() + as_xml))[""] == expected(objects=objects)
    assert converted(folder, "a.tmj", tmj(json_layer(), group))[""] == expected(objects=objects)
    mixed = tmj(json_layer(), group).replace("coin.tj", "coin.tx")
    assert converted(folder, "a.tmj", mixed)[""] == expected(objects=objects)


def test_an_object_keeps_its_flips_its_shape_and_its_tiles_offset(folder):
    (folder / "sets/t.tsx").write_text(TSX.replace("<image", '<tileoffset x="0" y="1"/><image'))
    things = f"""<objectgroup name="things">
        <object id="1" gid="{3 | FLIP_X}" x="4" y="8" width="4" height="4" rotation="90"/>
        <object id="2" x="0" y="0" width="4" height="4" visible="0"><ellipse/></object>
        <object id="3" x="0" y="0"><polygon points="0,0 2,1 0,1"/></object></objectgroup>"""
    coin = {"type": "coin", "properties": {"solid": False}, **TILE, "flip_x": True}
    objects = [
        thing(1, 4, 6, 4, 4, **coin, pivot=[4, 8], rotation=90),
        thing(2, 0, 0, 4, 4, shape="ellipse", visible=False),
        thing(3, 0, 0, shape="polygon", points=[[0, 0], [2, 1], [0, 1]]),
    ]
    assert converted(folder, "a.tmx", tmx(things))[""] == expected([0] * 6, objects=objects)


def test_an_object_overrides_its_template(folder):
    (folder / "door.tx").write_text(
        """<template><object name="door" type="exit" width="2" height="4" rotation="90"><properties>
        <property name="locked" type="bool" value="true"/><property name="to" value="cave"/>
        <property name="key" type="class"><properties><property name="n" type="int" value="2"/>
        </properties></property></properties></object></template>"""
    )
    things = """<objectgroup name="things"><object id="7" template="door.tx" x="1" y="2"
        rotation="0"><properties><property name="to" value="sea"/></properties></object>
        </objectgroup>"""
    properties = {"key": {"n": 2}, "locked": True, "to": "sea"}
    door = thing(7, 1, 2, 2, 4, name="door", type="exit", properties=properties)
    assert converted(folder, "a.tmx", tmx(layer() + things))[""] == expected(objects=[door])


def test_lists_and_capsules_are_the_same_in_both_formats(folder):
    as_xml = """<objectgroup name="things"><object id="1" width="2" height="4"><properties>
      <property name="none" type="list"/>
      <property name="loot" type="list">
        <item type="int" value="3"/><item value="key"/><item type="float" value="2"/>
        <item type="list"><item type="bool" value="true"/></item>
        <item type="class" propertytype="Bag"><properties>
          <property name="value" type="list"><item type="object" value="7"/></property>
        </properties></item>
      </property></properties><capsule/></object></objectgroup>"""

    def typed(kind, value, **name):
        return {**name, "type": kind, "value": value}

    loot = [typed("int", 3), typed("string", "key"), typed("float", 2.0)]
    loot += [typed("list", [typed("bool", True)]), typed("class", {"value": [typed("object", 7)]})]
    chest = {"id": 1, "width": 2, "height": 4, "capsule": True}
    chest["properties"] = [typed("list", [], name="none"), typed("list", loot, name="loot")]
    group = {"type": "objectgroup", "name": "things", "objects": [chest]}
    properties = {"loot": [3, "key", 2, [True], {"value": [7]}], "none": []}
    result = {"": expected(objects=[thing(1, 0, 0, 2, 4, shape="capsule", properties=properties)])}
    assert converted(folder, "a.tmx", tmx(layer() + as_xml)) == result
    assert converted(folder, "a.tmj", tmj(json_layer(), group)) == result


BOMB = [0] * 50_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("{,", "line 1: this is not valid JSON"),
        (tmx('<objectgroup><object id="1" x="nan" y="0"/></objectgroup>'), "damaged"),
        ("[]", "not one of Tiled's files"),
        ("<html/>", "not a Tiled map"),
        (tmx(layer())[:-9], r"line \d+: this is not valid XML"),
        (tmx(layer()).replace("orthogonal", "isometric"), "only orthogonal"),
        (tmx(layer(), EXTERNAL.replace("t.tsx", "lost.tsx")), r"lost\.tsx, which is missing"),
        (tmx(layer([9, 0, 0, 0, 0, 0])), "tile 9, which is in none"),
        (tmx(layer([1, 2])), "does not hold 6 cells"),
        (tmx(layer(["x"] * 6)), "damaged"),
        (tmx("").replace('width="3"', 'width="99999999"'), "cannot fit"),
        (tmx(xml_base64("zlib", packed("zlib", BOMB))), "does not hold 6 cells"),
        (tmx(xml_base64("zstd", packed("zstd", BOMB))), "does not hold 6 cells"),
        (tmx(xml_base64("zstd", packed("zlib"))), "damaged"),
        (tmx(xml_base64("lzma", packed(""))), "unknown compression"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        (tmx("<group>" * 1500 + "</group>" * 1500), "nested too deeply"),
        (tmx(layer() * 129), "more than 128 layers"),
        (tmj(json_layer(data=None)), "damaged"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_what_cannot_be_converted_is_named(folder, text, message):
    with pytest.raises(PillboxError, match=rf"bad\.tmx.*{message}"):
        converted(folder, "bad.tmx", text)


def test_a_class_property_keeps_its_members_whatever_their_names(folder):
    loot = {"name": "gem", "value": 5}
    chest = {"id": 1, "properties": [{"name": "loot", "type": "class", "value": loot}]}
    group = {"type": "objectgroup", "name": "things", "objects": [chest]}
    objects = [thing(1, 0, 0, properties={"loot": loot})]
    assert converted(folder, "a.tmj", tmj(json_layer(), group))[""] == expected(objects=objects)


def test_a_games_own_flags_survive_flips_and_layers(folder, make_project, play):
    water = layer([4, 4, 0, 0, 0, 0], 'name="pool" class="Deep Water"')
    text = tmx(water + layer([3, 0, 3, 3 | FLIP_Y, 1, 4]))
    files = {f"assets/sets/{path.name}": path.read_bytes() for path in (folder / "sets").iterdir()}
    files["assets/cave.tmx"] = text
    files["rom.toml"] = 'title = "a"\n[assets.cave]\nflags = { coin = 4, deep_water = 128 }'
    files["main.py"] = (
        "from pillbox import assets\ncave = assets.tilemap('cave')\n"
        "print([cave.flags(n % 3, n // 3) for n in range(6)])\n" + MAIN
    )
    assert play(files).output == "[132, 128, 4, 4, 1, 0]\n"
    for wrong in ("1", "12", "256", "4.0", '"4"'):
        project = make_project(files | {"rom.toml": files["rom.toml"].replace("128", wrong)})
        assert "4, 8, 16, 32, 64 or 128" in refusal(project)
