"""`pillbox setup`"""

from pillbox_base.errors import PillboxError


def setup() -> None:
    """Build the chip core and download the web runtime, unless they are there already.

    The chip core needs MicroPython's source and the ARM compiler, which this fetches on Debian.
    The web runtime needs npm, and only `pillbox web` uses it.
    """
    from pillbox_emulator.cores.chip import build
    from pillbox_tools.web.runtime import fetch_runtime

    if not build.available():
        print("Building the chip core. This is needed once, and takes under a minute.", flush=True)
    problems = []
    for part, prepare in (("chip core", build.set_up), ("web runtime", fetch_runtime)):
        try:
            print(f"The {part} is ready: {prepare()}", flush=True)
        except PillboxError as error:
            problems.append(f"The {part} is not ready. {error}")
    if problems:
        raise PillboxError("\n\n".join(problems))
