from tests.tools.flash.conftest import backups, card, pillbox, plugged_in  # noqa: F401
