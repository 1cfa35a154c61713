"""docs/make/commands.md, from the commands' own definitions."""

from pillbox_tools.cli import make_app
from tools.scripts.reference.manual import DOCS

PAGE = DOCS / "commands.md"

_OPENING = """\
# Commands

<!-- `make reference` writes this page from the docstrings in tools/pillbox_tools/commands. -->

`pillbox COMMAND --help` shows the same. A command that fails says why, and exits with status 1.

"""


def render() -> str:
    text = make_app().generate_docs(output_format="markdown", include_hidden=False)
    return _OPENING + text[text.index("**Commands**") :].strip() + "\n"
