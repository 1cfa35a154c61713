import sys

from pillbox_base.errors import PillboxError
from tools.scripts.reference import commands
from tools.scripts.reference.manual import DOCS, PAGE, build

commands.PAGE.write_text(commands.render(), encoding="utf-8", newline="\n")
print(f"Wrote {commands.PAGE}")
try:
    build().write(DOCS)
except PillboxError as error:
    sys.exit(str(error))
print(f"Wrote {DOCS / PAGE}")
