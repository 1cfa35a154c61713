"""`pillbox run --port`: a game on a real console, with its output on the PC."""

import codecs
import secrets
from contextlib import closing

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator import mailbox
from pillbox_tools.flash import card_roms
from pillbox_tools.flash.card_access import mount_card
from pillbox_tools.flash.link import Link, connect
from pillbox_tools.flash.progress import say
from pillbox_tools.terminal import show_output

# The firmware's own loop, until a crash, the last frame, or the soft reset that ends a game.
_LOOP = """
def run(count):
    import firmware, sys
    from firmware import mailbox
    def frames(count):
        loop = firmware.frames()
        next(loop)
        while count != 0 and mailbox.read(mailbox.STATUS) != {crashed}:
            loop.send((yield))
            if count:
                count -= 1
        raise SystemExit
    try:
        firmware.play(frames(count))
    except SystemExit:
        pass
    except Exception as error:
        sys.print_exception(error)
        mailbox.write(mailbox.STATUS, {crashed})
    finally:
        print({end!r}, end='')
run({frames})
"""


def play(port: str, rom: Rom, frames: int | None) -> None:
    """Follows the game through restarts. Afterwards the console is in its launcher."""
    with connect(port) as link:
        name = card_roms.install(mount_card(link), rom)
        link.run(f"import firmware\nfirmware.choose({name!r})")
        link.soft_reset()
        say("Playing. Ctrl-C stops.")
        while _register(link, mailbox.LAUNCH):
            _follow(link, frames)
        if _register(link, mailbox.STATUS) == mailbox.Status.CRASHED:
            raise PillboxError("The game stopped with an error.")


def _follow(link: Link, frames: int | None) -> None:
    end = f"\x04{secrets.token_hex(8)}"  # a game may print anything, mpremote's own marks included
    code = _LOOP.format(crashed=int(mailbox.Status.CRASHED), end=end, frames=frames)
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    with closing(link.follow(code, end.encode())) as output:
        for data in output:
            show_output(decoder.decode(data.replace(b"\r", b"")))


def _register(link: Link, register: int) -> int:
    link.run("from firmware import mailbox")
    return int(link.value(f"mailbox.read({register})"))
