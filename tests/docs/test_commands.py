import pkgutil
import re

import pytest

from pillbox_tools import commands
from tests.tools.check.commands import pillbox
from tools.scripts.reference.commands import PAGE, render

NAMES = [module.name for module in pkgutil.iter_modules(commands.__path__)]


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == render(), "Run `make reference`."


def test_every_argument_and_option_is_explained():
    assert re.findall(r"^\* `[^`]*`:\s*(?:\*.*)?$", render(), re.MULTILINE) == []


@pytest.mark.parametrize("name", NAMES)
def test_the_help_says_what_each_command_is_for(name):
    summary = re.search(rf"(?m)^. {name}  +(\S+ \S+)", pillbox("--help")[1])
    status, text = pillbox(name, "--help")
    assert status == 0 and summary[1] in text
