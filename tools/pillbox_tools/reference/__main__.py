import sys

from pillbox_emulator.errors import PillboxError
from pillbox_tools.reference.build import DOCS, PAGE, build

try:
    build().write(DOCS)
except PillboxError as error:
    sys.exit(str(error))
print(f"Wrote {DOCS / PAGE}")
