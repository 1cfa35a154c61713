"""As much of `machine` as the mailbox needs."""

PWRON_RESET, SOFT_RESET = 1, 0

mem32: "dict[int, int]" = {}


def reset_cause() -> int:
    return SOFT_RESET if mem32 else PWRON_RESET
