"""Brings /flash to a release's files, so that wherever it stops one whole firmware starts.

The release is put together in system.new and verified. Then system becomes system.old, on which
boot.py falls back, and system.new becomes system. The next update makes system.old its
system.new, and so writes only what differs: each file written costs the chip several erases.
"""

from pathlib import PurePosixPath

from pillbox_base import files
from pillbox_base.errors import PillboxError
from pillbox_base.sources import SYSTEM
from pillbox_tools.flash import backup
from pillbox_tools.flash.board_volume import BoardVolume, Found
from pillbox_tools.flash.progress import say
from pillbox_tools.flash.release import RECORD_NAME, Choices, read_record, sha256

OLD, NEW = f"{SYSTEM}.old", f"{SYSTEM}.new"

_BOOT_FILES = ("SKIPSD", "boot.py")  # with these, a board starts from /flash and offers no drive
_LONGEST_RECORD = 256 * 1024
_ENTRY_BYTES = 128  # in its folder, for a file with a long name


def last_choices(flash: BoardVolume) -> Choices | None:
    """Those of the firmware that now starts."""
    folder = SYSTEM if SYSTEM in flash.entries("") else OLD
    if RECORD_NAME not in flash.entries(folder):
        return None
    if record := read_record(flash.read(f"{folder}/{RECORD_NAME}", _LONGEST_RECORD)):
        return record.choices
    raise PillboxError(
        f"The last flash's choices, in /flash/{folder}/{RECORD_NAME}, are damaged or were written "
        "by a newer Pillbox. Run `pillbox flash --fresh`, and name the panel again."
    )


class Update:
    """Making one changes nothing. Call `prepare` before anything that writes."""

    def __init__(self, flash: BoardVolume, release: dict[str, bytes]) -> None:
        self._flash = flash
        self._release = release
        loose = sorted(path for path in release if "/" not in path)
        self._found = flash.survey([*loose, SYSTEM, OLD, NEW])
        for name in (*loose, SYSTEM, OLD, NEW):
            if (there := self._found.get(name.lower())) and bool(there.sha256) != (name in loose):
                raise PillboxError(
                    f"/flash/{there.path} is not Pillbox's, and is in its way. Nothing was "
                    f"written. Rename it, or remove it with: mpremote rm -r :/flash/{there.path}"
                )
        self._loose = [path for path in loose if not _holds(self._found, path, release[path])]
        self._system = {
            path.partition("/")[2]: data for path, data in release.items() if "/" in path
        }
        # Files outside the folder wait in it until the swap.
        self._staged = self._system | {path: release[path] for path in self._loose}
        self._live, old, new = (_Tree(self._found, name) for name in (SYSTEM, OLD, NEW))
        # Without a system, system.old is what starts, and is left alone.
        self._spare = old if self._live.found and old.found and not new.found else new
        self._leftovers = self._spare.strays(self._staged)
        if self._live.found and self._spare is new:
            self._leftovers += old.found.values()

    @property
    def is_needed(self) -> bool:
        return bool(
            self._loose
            or NEW in self._found
            or self._live.lacks(self._system)
            or self._live.strays(self._system)
        )

    def prepare(self) -> None:
        self._check_room()
        self._keep_the_users_files()

    def write_boot_files(self) -> None:
        """Ahead of the rest, which should not be written while the PC has /flash as a drive."""
        for name in (name for name in _BOOT_FILES if name in self._loose):
            self._flash.write(f"{name}.new", self._release[name])
            self._flash.verify(f"{name}.new", self._release[name], name)
            self._flash.rearrange([(f"{name}.new", name)])

    def carry_out(self) -> None:
        self._stage()
        self._verify()
        steps: list[tuple[str, str | None]] = [(SYSTEM, OLD)] if SYSTEM in self._found else []
        steps += [(NEW, SYSTEM), *((f"{SYSTEM}/{path}", path) for path in self._loose)]
        self._flash.rearrange(steps)

    def _stage(self) -> None:
        flash, spare = self._flash, self._spare
        flash.discard(self._leftovers)
        if spare.name == OLD:
            flash.rearrange([(OLD, NEW)])
        flash.make_folders([f"{NEW}/{folder}" for folder in spare.lacks_folders(self._staged)])
        missing = spare.lacks(self._staged)
        sent = self._live.lacks(missing)
        flash.copy_all([(f"{SYSTEM}/{p}", f"{NEW}/{p}") for p in missing if p not in sent])
        flash.write_all({f"{NEW}/{path}": data for path, data in sent.items()}, "firmware")
        say(f"Sent {len(sent)} of {len(self._release)} files.")

    def _verify(self) -> None:
        if wrong := _Tree(self._flash.survey([NEW]), NEW).lacks(self._staged):
            raise PillboxError(
                f"{min(wrong)} did not read back as it was written, so the firmware stays as it "
                "was. Try again: if this keeps happening, the storage is failing."
            )

    def _check_room(self) -> None:
        space, missing = self._flash.space(), self._spare.lacks(self._staged)
        replaced = filter(None, (self._spare.found.get(path.lower()) for path in missing))
        freed = space.taken_by(each.size for each in [*self._leftovers, *replaced])
        listings = [1] * len(_folders(missing)) + [_ENTRY_BYTES * len(missing)]
        short = space.taken_by([*map(len, missing.values()), *listings]) - space.free - freed
        if short > 0:
            others = "".join(
                f"\n  {entry.name!r}: {'a folder' if entry.is_folder else f'{entry.size:,} bytes'}"
                for key, entry in self._flash.entries("").items()
                if key not in self._found
            )
            raise PillboxError(
                f"/flash is {short:,} bytes short of room. Nothing was written. Copy what you "
                "need to the PC, and remove it with `mpremote rm -r :/flash/NAME`. A factory "
                f"reset empties /flash: see docs/build/flashing.md.{others}"
            )

    def _keep_the_users_files(self) -> None:
        """Copy to the PC whatever gives way and was not written by a flash."""
        paths = (f"{SYSTEM}/{RECORD_NAME}", f"{OLD}/{RECORD_NAME}")
        records = [self._found[path] for path in paths if path in self._found]
        read = (read_record(self._flash.read(file.path, _LONGEST_RECORD)) for file in records)
        earlier = list(filter(None, read))
        ours = {*map(sha256, self._release.values()), *(file.sha256 for file in records)}
        theirs = [
            file
            for key, file in self._found.items()
            if file.sha256 and file.sha256 not in ours and not key.startswith(NEW)
            if not any(record.lists(file.sha256) for record in earlier)
        ]
        if theirs:
            folder = backup.new_place(backup.safety_folder(), "flash")
            for file in theirs:
                files.write_bytes(folder / file.path, self._flash.read(file.path, file.size))
            names = ", ".join(file.path for file in theirs)
            say(f"Kept a copy of the board's own {names} in {folder}")


class _Tree:
    """One folder of a survey. Paths start within it, and the folder itself is at ""."""

    def __init__(self, survey: dict[str, Found], name: str) -> None:
        self.name = name
        split = ((key.partition("/"), each) for key, each in survey.items())
        self.found = {rest: each for (top, _, rest), each in split if top == name}

    def lacks(self, wanted: dict[str, bytes]) -> dict[str, bytes]:
        return {path: data for path, data in wanted.items() if not _holds(self.found, path, data)}

    def lacks_folders(self, wanted: dict[str, bytes]) -> list[str]:
        present = {path for path, each in self.found.items() if not each.sha256}
        return [folder for folder in _folders(wanted) if folder.lower() not in present]

    def strays(self, wanted: dict[str, bytes]) -> list[Found]:
        """A .py would hide the .mpy of its name, and a folder would hide both."""
        names, folders = set(map(str.lower, wanted)), set(map(str.lower, _folders(wanted)))
        listed = self.found.items()
        return [each for path, each in listed if path not in (names if each.sha256 else folders)]


def _holds(found: dict[str, Found], path: str, data: bytes) -> bool:
    return path.lower() in found and found[path.lower()].sha256 == sha256(data)


def _folders(paths: dict[str, bytes]) -> list[str]:
    """Those that hold these files, each before those in it. The first is ""."""
    return sorted({str(up) for path in paths for up in PurePosixPath(path).parents[:-1]} | {""})
