"""The errors that are shown to users as one message, with no traceback."""


class PillboxError(Exception):
    """Something that the user can put right. The text names the cause and, if known, the file."""


class ConsoleHung(PillboxError):
    """The console has not finished a frame for too long."""


class ConsoleHalted(PillboxError):
    """The firmware ended, or the processor faulted."""


class DeviceFault(PillboxError):
    """A part was driven in a way that the real one would not accept."""


class PowerCut(Exception):
    """The supply failed, as a test asked. Nothing more runs on this console."""


class BuildWarning(Warning):
    """The game builds, but its author should know. The message starts with a file and line."""
