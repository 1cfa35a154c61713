"""Runs the whole window in this process, on SDL's dummy drivers, with a script as its user."""

import io
import sys
import time

import pygame

from pillbox_emulator.window.app import App
from tests.tools.run.games import run

_PATIENCE = 30


def drive(monkeypatch, script, *arguments):
    """`script(exchange, terminal)` yields conditions, and goes on as each comes true."""
    tick, steps, waiting, deadline = App.tick, None, lambda: True, 0

    terminal = Terminal()

    def scripted_tick(app, at_breakpoint):
        nonlocal steps, waiting, deadline
        tick(app, at_breakpoint)
        steps = steps or script(app._exchange, terminal)
        if waiting():
            waiting, deadline = next(steps, None), time.monotonic() + _PATIENCE
            if waiting is None:
                pygame.event.post(pygame.Event(pygame.QUIT))
                waiting = bool
        assert time.monotonic() < deadline, f"gave up at line {waiting.__code__.co_firstlineno}"

    with monkeypatch.context() as patch:
        patch.setattr(App, "tick", scripted_tick)
        patch.setattr(sys, "stdout", terminal)
        patch.setattr(sys, "stderr", terminal)
        run(*arguments)
    assert waiting is bool, "the window closed before the script had ended"
    return terminal.getvalue()


def key(name, down):
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(name)))


def tap(*names):
    for name in names:
        key(name, True)
        key(name, False)


def drop(path):
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))


def frames_pass(exchange, count):
    goal = exchange.snapshot.frame.number + count
    return lambda: exchange.snapshot.frame.number >= goal


def stands_still(exchange):
    """Waits for ten refreshes of the window in which no frame runs."""
    seen = []
    yield lambda: seen.append(exchange.snapshot.frame.number) or seen[-10:] == seen[-1:] * 10


class Terminal(io.StringIO):
    encoding = "utf-8"

    def shows(self, words, times=1):
        return lambda: self.getvalue().count(words) >= times
