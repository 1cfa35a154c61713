"""The plugin as an author meets it: pytest, run in a project folder."""

import json
import subprocess
import sys

FILES = {
    "main.py": """
        import rules
        from pillbox import buttons, save, screen

        best = save.load(0)
        x = 0

        def update():
            global x
            if buttons.pressed(buttons.KEY1):
                x = rules.double(x + 1)
            if buttons.pressed(buttons.KEY2):
                x = rules.halve("x")

        def draw():
            screen.clear()
            screen.number(x, 0, 0)
    """,
    "rules.py": """
        def double(x):
            return 2 * x

        def halve(x):
            return x / 2

        def unused():
            return 0
    """,
    "tests/test_game.py": """
        import pytest
        from pillbox_tools.testing import KEY1, KEY2

        pytestmark = pytest.mark.pillbox(save=5, seed=9)

        def test_doubles(console, request):
            console.press(KEY1)
            assert (console.game.x, console.game.best) == (2, 5)
            assert (console.core == "chip") == ("chip" in request.node.name)

        @pytest.mark.pillbox("..", save=6)
        def test_marked(console, make_console):
            assert (console.game.best, console.seed) == (6, 9)
            assert make_console(save=7).game.best == 7

        def test_picture(console):
            console.step()
            console.assert_picture("zero")

        def test_crashes(console):
            console.press(KEY2)
    """,
}


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120).stdout


def test_a_projects_tests_run_with_coverage_in_parallel(make_project):
    project = make_project(FILES)
    report = run_pytest(project, "-n2", "--cov=.", "--cov-report=json", "--pillbox-update")
    assert "1 failed, 3 passed" in report
    assert 'File "rules.py", line 6, in halve' in report
    assert (project / "tests/pictures/zero.png").exists()
    covered = json.loads((project / "coverage.json").read_text())["files"]
    assert (covered["rules.py"]["missing_lines"], covered["main.py"]["missing_lines"]) == ([9], [])


def test_one_option_picks_the_cores(make_project):
    report = run_pytest(make_project(FILES), "--pillbox-core=both", "-kdoubles", "-rp")
    assert "test_doubles[host]" in report and "test_doubles[chip]" in report
    assert "2 passed" in report


def test_without_a_project_it_says_what_to_do(tmp_path):
    (tmp_path / "test_lost.py").write_text("def test_lost(console): pass")
    assert "no rom.toml in a folder above" in run_pytest(tmp_path)


def test_loading_the_plugin_loads_no_emulator():
    code = "import sys, pillbox_tools.testing.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"pillbox_base", "pillbox_emulator", "PIL"}.isdisjoint(loaded)
