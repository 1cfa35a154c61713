"""Simulates the jack's circuit in ngspice, and holds the build guide to what it finds."""

import math
import re
import subprocess

import pytest

from pillbox_base import paths
from pillbox_tools.wiring import sound_circuit as circuit

RAIL = 3.3
SWING = RAIL * 2 * 1792 / 4095  # peak to peak, of four voices at full volume
LEAST_DAC_LOAD = 5000  # ohms, with its output buffer on

# The op-amp has the MCP6002's gain and bandwidth, and a guess at its output resistance.
NETLIST = """\
The headphone jack, with its wheel at the top
Vrail rail 0 {rail}
Vdac source 0 DC {middle} AC 1
* The DAC starts at 0.1 s, with the pin floating until then.
Vstart start 0 DC 1 PWL(0 0 0.1 0 0.10001 1)
Rdac source pin R = 'v(start) > 0.5 ? 1 : 1G'
* Two resistors of 5% that are as far apart as they can be.
Rup rail pin {{{BIAS} * 1.05}}
Rdown pin 0 {{{BIAS} * 0.95}}
Rfirst pin between {FILTER}
Rsecond between input {FILTER}
Cfeedback between output {FILTER_FEEDBACK}
Cshunt input 0 {FILTER_SHUNT}
Gamplify 0 inner input output 1
Rgain inner 0 400k
Cbandwidth inner 0 159n
Ebuffer buffered 0 inner 0 1
Routput buffered output 200
Rlimiter output limited {LIMITER}
Cblocking limited wheel {BLOCKING}
Rwheel wheel 0 {WHEEL}
Rtip wheel tip {EAR}
Rring wheel ring {EAR}
Rleft tip 0 {load}
Rright ring 0 {load}
.control
ac dec 200 1 100k
meas ac gain find vm(tip) at=1k
let corner = gain / sqrt(2)
meas ac lowest when vm(tip)=corner rise=1
meas ac highest when vm(tip)=corner fall=1
meas ac image find vm(tip) at=21k
let ohms = 1 / mag(i(Vdac))
meas ac load min ohms
tran 20u 0.2
meas tran launch pp v(tip)
meas tran direct find v(tip) at=0.2
tran 20u 0.05 uic
meas tran power max v(tip)
quit
.endc
.end
"""


def simulate(load):
    values = {
        name: value.replace(" ", "").replace("µ", "u").rstrip("ΩF")
        for name, value in vars(circuit).items()
        if name.isupper() and isinstance(value, str)
    }
    netlist = NETLIST.format(rail=RAIL, middle=RAIL / 2, load=load, **values)
    done = subprocess.run(["ngspice", "-b"], input=netlist, capture_output=True, text=True)
    found = re.findall(r"^(\w+) += +(\S+)", done.stdout, re.MULTILINE)
    assert found, done.stdout + done.stderr
    return {name: float(value) for name, value in found}


@pytest.fixture(scope="module")
def loads():
    return simulate(32), simulate(10_000)


def test_the_guide_gives_the_simulated_figures(loads):
    def row(title, show):
        return f"| {title} | {' | '.join(map(show, loads))} |"

    def millivolts(volts):
        return f"{float(f'{1000 * volts:.2g}'):,g} mV"

    guide = (paths.ROOT / "docs/build/building.md").read_text(encoding="utf-8").splitlines()
    rows = [
        row("Four voices at full volume, peak to peak", lambda f: millivolts(f["gain"] * SWING)),
        row("Within 3 dB", lambda f: f"{f['lowest']:.0f} Hz to {f['highest'] / 1000:.1f} kHz"),
        row("At 21 kHz", lambda f: f"{20 * math.log10(f['image'] / f['gain']):.0f} dB"),
        row("The click as a game starts, at worst", lambda f: millivolts(f["launch"])),
        row("The click at switching on", lambda f: millivolts(f["power"])),
    ]
    assert "\n".join(line for line in rows if line not in guide) == ""
    milliwatts = 1000 * (loads[0]["gain"] * SWING / 2) ** 2 / 32  # of a square wave
    assert f"reach {100 + 10 * math.log10(milliwatts):.0f} dB" in " ".join(guide)


def test_the_dac_is_not_overloaded_and_the_jack_has_no_dc(loads):
    for figures in loads:
        assert figures["load"] > LEAST_DAC_LOAD
        assert abs(figures["direct"]) < 0.001
