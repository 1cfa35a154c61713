"""The options that the commands share. Importing this is quick."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

Flag = Annotated[bool, Parameter(negative=())]
Port = Annotated[
    str | None, Parameter(help="The console's serial port. Without it, the one that is plugged in.")
]
Card = Annotated[
    Path | None, Parameter(help="The folder of a card that is mounted on this PC, in place of USB.")
]
