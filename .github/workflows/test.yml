# NOT YET RUN: it fits GitHub's schema for workflows, but has never been started on GitHub.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The suite needs Debian's programs, and the chip core needs its source of MicroPython.
  debian:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - run: make test slow
      - run: make oldest
      - run: make dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheel
          path: dist/*.whl

  first-hour:
    needs: debian
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: wheel
          path: dist
      - run: python -m pip install dist/*.whl pytest hypothesis
      - name: Play
        run: |
          for core in host chip; do
            pillbox run stay_in --headless --core $core --seed 1 --frames 60 --screenshot $core.png
          done
          cmp host.png chip.png
      - name: Make a game
        run: |
          game="$RUNNER_TEMP/Zoë's игра"
          pillbox new "$game"
          pytest "$game"
          pillbox check "$game"
          pillbox web "$game" -o game.html
      - name: Flash an emulated board
        run: |
          pillbox serve --blank --socket > port.txt &
          until [ -s port.txt ]; do sleep 1; done
          pillbox flash --port "$(head -n 1 port.txt | tr -d '\r')"
          kill $!
      - run: pytest tests/tools/platforms tests/emulator/window/test_window.py
