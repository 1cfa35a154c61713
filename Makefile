PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal -q
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# The chip core's MicroPython, which is the oldest that runs the firmware.
STUBS := micropython-stm32-stubs==1.25.0.post3 micropython-stdlib-stubs==1.29.0.post2
TEST_TOOLS := mkfs.fat mcopy Xvfb xdotool chromium firefox ngspice
TEST_PACKAGES := dosfstools mtools xvfb xdotool chromium firefox-esr ngspice

# Between them, these use every dependency. The generated page is right only for the lock.
DEPENDENCY_TESTS := tests/docs/test_commands.py tests/emulator/window/test_window.py \
	tests/sdk/sound/test_midi.py tests/tools/edit/test_editors.py tests/tools/flash/test_ports.py \
	tests/tools/platforms tests/tools/profiling tests/tools/rom/convert tests/tools/rom/test_labels.py \
	tests/tools/run/test_recording.py tests/tools/testing/test_plugin.py

.PHONY: run setup test slow oldest newest lint bench flash dist site gifs reference lock clean
.PHONY: runtimes suite bytecode machine-code test-tools npm

run: .venv/.player
	$(BIN)/pillbox run $(GAME)

setup: .venv/.developer runtimes

runtimes: .venv/.player npm
	$(BIN)/pillbox setup

# pip and mypy each keep to one processor, so other steps run beside them.
test: test-tools
	$(MAKE) --no-print-directory --jobs 3 lint suite

suite: setup bytecode machine-code
	$(PYTEST) -m "not slow"

slow: setup test-tools bytecode
	$(PYTEST) -m slow

# The tests start many commands, and Python may have been told to keep no bytecode itself.
bytecode: .venv/.player
	$(BIN)/python -m compileall -q emulator tools/pillbox_base tools/pillbox_compiler tools/pillbox_tools

# Or each of the tests' processes would compile /flash for itself, all at once.
machine-code: .venv/.player
	$(BIN)/python -m tools.scripts.machine_code

oldest: RESOLUTION := lowest-direct
newest: RESOLUTION := highest
oldest newest: setup
	$(BIN)/uv venv --quiet --clear --python $(PYTHON) .venv/$@
	$(BIN)/uv pip install --quiet --python .venv/$@ --resolution $(RESOLUTION) \
		--requirements pyproject.toml --extra test --editable .
	$(BIN)/uv pip install --quiet --python .venv/$@ fonttools hypothesis pytest-cov pytest-xdist
	.venv/$@/bin/pytest -q $(DEPENDENCY_TESTS) -k "not page_is_up_to_date"

lint: .venv/.developer
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	tools/scripts/typecheck.sh

bench: setup test-tools
	$(BIN)/python -m benchmarks $(TOPICS)

flash: .venv/.player
	$(BIN)/pillbox flash $(OPTIONS)

dist: setup
	PILLBOX_FULL_WHEEL=1 $(BIN)/hatchling build --target wheel --directory dist

site: .venv/.player npm
	$(BIN)/python -m tools.scripts.site site

gifs: .venv/.developer
	$(BIN)/python -m tests.games.gifs $(GAME)

reference: .venv/.player
	$(BIN)/python -m tools.scripts.reference

lock: .venv/.developer
	$(BIN)/uv pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 \
		--all-extras pyproject.toml -o requirements.lock

clean:
	rm -rf .venv build dist site

.venv/.player: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Pillbox needs Python 3.11 or newer: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) --constraint requirements.lock --editable .
	touch $@

.venv/.developer: .venv/.player
	$(INSTALL) --requirement requirements.lock
	$(INSTALL) --upgrade --target .venv/stubs $(STUBS)
	touch $@

# It downloads the web runtime. Without it, the next step says what is missing.
npm:
	@tools/scripts/need.sh npm npm || true

test-tools:
	@tools/scripts/need.sh "$(TEST_TOOLS)" "$(TEST_PACKAGES)"
