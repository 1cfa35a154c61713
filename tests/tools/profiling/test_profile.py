import json
import re
import textwrap
from contextlib import suppress

import pytest

from pillbox_base.errors import PillboxError
from pillbox_emulator.replay import Replay
from pillbox_tools.commands.profile import profile as profile_command
from pillbox_tools.profiling import profile_game
from pillbox_tools.profiling.results import COLLECTING, MIXING, by_function, by_game_line
from pillbox_tools.profiling.tables import as_json, print_report
from pillbox_tools.rom import load_game
from tests.support.consoles import IDLE

GAME = """\
    import micropython
    from pillbox import buttons, screen
    numbers = list(range(400))
    @micropython.viper
    def spin(turns: int):
        for i in range(turns):
            len(numbers)
    @micropython.native
    def middle():
        leaf()
    def leaf():
        sum(numbers)
    def update():
        spin(30_000 if buttons.pressed(buttons.KEY1) else 100)
        max(numbers)
        middle()
        bytearray(160)
    def draw():
        screen.text("sixteen letters.", 1, 1, scale=2)
"""
FRAMES = 12
PRESS = Replay.parse("5 key1")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "rom.toml").write_text('title = "Costs"')
    (folder / "main.py").write_text(textwrap.dedent(GAME))
    return load_game(folder)


@pytest.fixture(scope="module")
def profile(game):
    return profile_game(game, FRAMES, replay=PRESS)


def test_watching_changes_no_total_and_the_shares_add_up(game, profile):
    assert profile_game(game, FRAMES, replay=PRESS, totals_only=True).frames == profile.frames
    for measure in ("instructions", "ns", "allocated_bytes"):
        shares = sum(getattr(cost, measure) for cost in profile.stacks.values())
        assert shares == pytest.approx(sum(getattr(frame, measure) for frame in profile.frames))


def test_the_worst_frame_is_found_and_blamed_on_the_viper_function(profile):
    assert profile.worst.number == 5
    (name, cost), *_ = by_function(profile.worst_stacks, with_calls=False).items()
    assert name == ("main.py", "spin")
    exact = profile.worst.instructions - profile.frames[3].instructions
    assert cost.instructions == pytest.approx(exact, rel=0.05)


def test_native_callers_are_in_the_stack_and_finished_ones_are_not(profile):
    paths = {tuple((p.function, p.line) for p in stack[1:]) for stack in profile.stacks}
    after_update = {
        path[index:]
        for path in paths
        for index, (function, _) in enumerate(path)
        if function == "update"
    }
    assert (("update", 16), ("middle", 0), ("leaf", 12)) in after_update
    assert {path for path in after_update if path[0][1] == 15} == {(("update", 15),)}
    assert {path[1] for path in after_update if path[0][1] == 14 and path[1:]} >= {("spin", 0)}


def test_allocation_is_exact_by_line_and_sdk_calls_count_for_their_line(profile):
    lines = {place.line: cost for place, cost in by_game_line(profile.stacks).items()}
    assert lines[17].allocated_bytes == FRAMES * (16 + 160)
    assert lines[12].allocated_bytes == 0
    assert lines[19].instructions > FRAMES * 3000


def test_the_report_has_the_contracts_figures(profile, capsys):
    report = as_json(profile)
    assert report["frames"] == FRAMES
    assert report["instructions"]["worst"] > report["instructions"]["mean"] > 50_000
    # 1,389,000 instructions fill a frame, and the bus takes a little more.
    processor_share = 100 * report["instructions"]["mean"] / 1_389_000
    assert processor_share < report["budget_percent"]["mean"] < processor_share + 20
    assert report["allocated_bytes_per_frame"] >= 176
    assert 320_000 < report["heap_free_at_start"] < 743_040
    print_report(profile)
    printed = capsys.readouterr().out
    assert "main.py:17" in printed
    assert "On no line" not in printed


def test_a_draw_with_many_locals_is_not_left_to_pass_for_the_firmware(make_project, capsys):
    source = "def update(): pass\ndef draw(): a = b = c = d = e = f = g = h = i = j = k = l = 0"
    profile = profile_game(load_game(make_project(source)), FRAMES)
    print_report(profile)
    assert f"On no line of the game: {profile.median_allocated_bytes} b" in capsys.readouterr().out


def test_json_stands_alone_on_stdout_and_speedscope_gets_its_file(make_project, tmp_path, capsys):
    source = """
        from pillbox import scene
        def update():
            print("chatter")
            if scene.frame() == 3:
                scene.exit()
        def draw():
            pass
    """
    file = tmp_path / "flames.json"
    profile_command(str(make_project(source)), frames=50, json=True, speedscope=file)
    printed = capsys.readouterr()
    assert json.loads(printed.out)["frames"] == 3
    assert "chatter" in printed.err
    flames = json.loads(file.read_text())
    names = [frame["name"] for frame in flames["shared"]["frames"]]
    time = flames["profiles"][0]
    assert len(time["samples"]) == len(time["weights"])
    assert sum(time["weights"]) == time["endValue"]
    assert "update" in {names[index] for sample in time["samples"] for index in sample}


def test_a_game_that_exits_as_it_starts_has_no_profile(make_project):
    game = load_game(make_project("from pillbox import scene\nscene.exit()\n" + IDLE))
    with pytest.raises(PillboxError, match="exited before"):
        profile_game(game, 5, totals_only=True)


def test_a_crash_is_an_error_and_not_a_profile(make_project):
    game = load_game(make_project("def update(): 1 / 0\ndef draw(): pass"))
    with pytest.raises(PillboxError, match="crashed on frame 0"):
        profile_game(game, 5, totals_only=True)


def test_collections_have_their_own_row_and_floats_are_shared_out_fairly(make_project, capsys):
    source = """
        import gc
        from pillbox import scene
        x = 0.0
        def update():
            global x
            for _ in range(300):
                x += 1.0
            for _ in range(100):
                x -= 1.0
            if scene.frame() == 7:
                gc.collect(); gc.collect()
        def draw():
            pass
    """
    profile = profile_game(load_game(make_project(source)), 9)
    lines = {place.line: cost for place, cost in by_game_line(profile.stacks).items()}
    assert lines[8].allocated_bytes == pytest.approx(9 * 300 * 16, rel=0.1)
    assert profile.worst.number == 7
    extra = profile.worst.instructions - profile.frames[6].instructions
    assert profile.worst_stacks[COLLECTING,].instructions == pytest.approx(extra, rel=0.1)
    assert 12 not in lines or lines[12].instructions < extra / 20
    print_report(profile)
    assert re.search(r"Collections: longest of [12] ", capsys.readouterr().out)


def test_a_collection_is_blamed_on_a_line_that_asks_for_it_and_not_one_that_sets_it_off(
    make_project,
):
    source = """
        import gc
        from pillbox import scene
        def update():
            if scene.frame() == 1: gc.collect()
            if scene.frame() == 2: gc.threshold(1)
            bytearray(16)
            gc.threshold(-1)
        def draw(): pass
    """
    profile = profile_game(load_game(make_project(source)), 4)
    assert {1, 2} <= set(profile.collections)
    lines = {place.line: cost for place, cost in by_game_line(profile.stacks).items()}
    assert lines[7].ns < profile.collections[2].ns / 20
    (asking,) = (row for row in as_json(profile)["slow_lines"] if row["line"] == 5)
    share = profile.budget_percent(profile.collections[1].ns / 4)
    cause = {"cause": "calling gc.collect()", "budget_percent": pytest.approx(share, abs=0.1)}
    assert asking["causes"] == [cause]


def test_the_mixer_is_one_row_of_the_firmwares(make_project):
    source = "from pillbox import sound\nsound.play_music(sound.tune('c/1 track e/1 track g/1'))\n"
    profile = profile_game(load_game(make_project(source + IDLE)), 10)
    functions = by_function(profile.stacks, with_calls=False)
    assert next(iter(functions)) == MIXING[:2]
    assert not any(file.startswith("pillbox/_sound/mixer") for file, _ in functions)


def test_at_30_the_budget_is_twice_as_long(make_project):
    source = "def update():\n    for _ in range(4000): pass\ndef draw(): pass"
    quick, slow = (
        as_json(profile_game(load_game(make_project({"main.py": source, "rom.toml": toml})), 4))
        for toml in ('title = "A"', 'title = "A"\nfps = 30')
    )
    assert (quick["fps"], slow["fps"]) == (60, 30)
    for figure in ("mean", "worst"):
        halved = quick["budget_percent"][figure] / 2
        assert slow["budget_percent"][figure] == pytest.approx(halved, rel=0.05)


HOARDER = {
    "main.py": """
        from pillbox import assets, body
        assets.sprite("dropped")
        from world import cave
        wall = assets.sprite("wall")
        def update():
            cave.grow()
        def draw():
            pass
    """,
    "world/__init__.py": "",
    "world/cave.py": f"""
        STORY = "{"a" * 9000}"
        rooms = []
        def grow():
            rooms.append(bytearray(40_000))
    """,
    "assets/wall.art": "\n".join(["#o" * 256] * 64),
    "assets/dropped.art": "\n".join(["#o" * 256] * 64),
}


def test_the_heap_is_weighed_by_module_and_asset(make_project):
    heap = profile_game(load_game(make_project(HOARDER)), 2).heap
    held = {name: (kind, size) for name, kind, size in heap.holdings}
    assert held["world/cave.py"] == ("module", pytest.approx(89_500, abs=1000))
    assert held["assets/wall.sprite"] == ("asset", pytest.approx(512 * 64 / 8, abs=300))
    assert held["main.py"][1] < 2000
    assert held["pillbox/body.py"][0] == "sdk"
    assert held.get("assets/dropped.sprite", ("asset", 0))[1] < 500


def test_a_game_that_runs_out_of_memory_still_gets_its_table(make_project, capsys):
    with pytest.raises(PillboxError, match="ran out of memory on frame"):
        profile_command(str(make_project(HOARDER)), board="h743")
    assert re.search(r"world/cave.py +2\d\d,\d\d\d", capsys.readouterr().out)


def test_so_does_one_that_the_build_refuses_as_too_large(make_project, capsys):
    files = {f"{name}.py": f"TEXT = '{name * 170_000}'" for name in "ab"}
    folder = make_project(files | {"main.py": "import a, b\ndef update(): pass\ndef draw(): pass"})
    with pytest.raises(PillboxError, match="needs at least"):
        load_game(folder)
    with suppress(PillboxError):
        profile_command(str(folder), frames=1)
    assert re.search(r"\na.py +170,\d\d\d", capsys.readouterr().out)
