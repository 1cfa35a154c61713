#!/bin/sh
# mypy on all source: PC code against CPython, console code against the stm32 port's stubs.
set -eu
cd "$(dirname "$0")/../.."
mypy="$PWD/.venv/bin/mypy"
stubs="$PWD/.venv/stubs"

console() {
    MYPYPATH="$stubs:$PWD/sdk" "$mypy" --config-file tools/scripts/mypy-console.ini \
        --custom-typeshed-dir "$stubs" --cache-dir .mypy_cache/console "$@"
}

status=0
"$mypy" || status=1
"$mypy" --config-file= --strict --follow-imports=silent --cache-dir .mypy_cache/scripts \
    --explicit-package-bases tools/scripts || status=1
console sdk/pillbox sdk/carried/*.py sdk/thumby firmware || status=1
# As stdlib.enum and so on, so that they hide none of the stubs. The private ones import each other
# by their plain names, and so are given a folder of their own.
private="$PWD/.mypy_cache/private-modules"
rm -rf "$private" && mkdir -p "$private" && cp -p sdk/stdlib/_*.py "$private"
MYPYPATH="$stubs:$PWD/sdk:$private" "$mypy" --config-file tools/scripts/mypy-console.ini \
    --custom-typeshed-dir "$stubs" --cache-dir .mypy_cache/stdlib --explicit-package-bases sdk/stdlib \
    || status=1
# Games are ordinary Python, which the builder adapts. One run each, since every game has a `main`.
for game in games/*/ sdk/examples/*/; do
    if [ -f "$game/main.py" ]; then
        "$mypy" --config-file= --strict --follow-imports=silent --cache-dir .mypy_cache/games \
            "$game"*.py || status=1
    fi
done
exit $status
