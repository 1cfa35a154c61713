"""Starts the editor's window and the game beside it, and ends them without losing work."""

from contextlib import ExitStack, closing
from pathlib import Path

import pygame

from pillbox_emulator.window.exchange import Exchange
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.edit.running_game import RunningGame
from pillbox_tools.edit.views.editor_window import EditorWindow

_FRAMES_A_SECOND = 60


def run_editor(project: Path) -> None:
    workspace, exchange = Workspace(project), Exchange()
    with ExitStack() as cleanup:
        # The window goes first, so that closing it feels instant.
        threads = cleanup.enter_context(ExitStack())
        window = cleanup.enter_context(closing(EditorWindow(workspace, exchange)))
        window.tick()
        game = threads.enter_context(closing(RunningGame(workspace.project, exchange)))
        window.connect_devices()
        clock = pygame.time.Clock()
        while window.open:
            window.tick()
            game.update()
            clock.tick(_FRAMES_A_SECOND)
