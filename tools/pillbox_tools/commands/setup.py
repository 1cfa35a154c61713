"""pillbox setup"""


def setup() -> None:
    """Build the chip core, fetching MicroPython's source and the ARM compiler if need be."""
    from pillbox_emulator.cores.chip import build

    if not build.available():
        print("Building the chip core. This is needed once, and takes under a minute.", flush=True)
    print(f"The chip core is ready, in {build.set_up()}")
