"""The window's side of a run: it takes the user's actions, and shows what the console did."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import platformdirs
import pygame
from pygame._sdl2 import controller

from pillbox_base.errors import PillboxError
from pillbox_emulator.devices import buttons
from pillbox_emulator.replay import BUTTON_BITS
from pillbox_emulator.window import captures, display
from pillbox_emulator.window.controls import Controls
from pillbox_emulator.window.exchange import (
    FRAME_SECONDS,
    Button,
    Exchange,
    FastForward,
    Frame,
    Open,
    Pause,
    Restart,
    Rewind,
    Snapshot,
    Step,
)
from pillbox_emulator.window.keymap import ACTIONS, Keymap
from pillbox_emulator.window.preferences import LOUDEST, Preferences
from pillbox_emulator.window.speaker import Speaker

_SHORTEST_REFRESH = FRAME_SECONDS * 0.6


class App:
    """Lives on the main thread, as macOS demands of anything that has a window."""

    def __init__(self, exchange: Exchange, on_chip: bool = False, watching: bool = False) -> None:
        self.open = True
        self._exchange = exchange
        self._watching = watching
        self._keys_file = platformdirs.user_config_path("pillbox") / "keys.toml"
        self._preferences_file = self._keys_file.with_name("window.json")
        self._preferences = Preferences.load(self._preferences_file)
        self._on_chip = on_chip
        self._helping = False
        self._chosen_keys: list[int] | None = None  # so far, while the user is choosing keys
        self._paused = False  # by the pause key
        self._shown_at = 0.0
        self._controls = Controls(self._act)
        self._speaker = Speaker(exchange.sound)
        display.connect()
        self._keymap = Keymap.load(self._keys_file)
        self._display = display.Display(self._keymap, on_chip and self._preferences.graph)

    def connect_devices(self) -> None:
        """Sound and gamepads can be slow to find, so the console need not wait for this."""
        pygame.key.stop_text_input()  # or an input method would swallow the letter keys
        pygame.joystick.init()
        controller.init()
        self._speaker.volume = self._preferences.loudness
        if reason := self._speaker.open():
            self._report(f"Playing without sound: no audio device could be opened ({reason}).")

    def tick(self, at_breakpoint: bool = False) -> None:
        """Waits a moment for a new frame, then sees to all that has happened."""
        self._exchange.wait_for_snapshot(FRAME_SECONDS * 1.2)
        time.sleep(max(0, self._shown_at + _SHORTEST_REFRESH - time.perf_counter()))
        self._shown_at = time.perf_counter()
        for event in pygame.event.get():
            was_holding = self._holds_game
            try:
                self._handle(event)
            except PillboxError as error:
                self._report(str(error))
            if self._holds_game != was_holding:
                self._exchange.send(Pause(self._holds_game))
        snapshot = self._exchange.take_snapshot()
        self._display.show(snapshot, self._scene(snapshot, at_breakpoint))

    @property
    def _holds_game(self) -> bool:
        return self._paused or self._helping or self._chosen_keys is not None

    def close(self) -> None:
        self._display.close()
        self._speaker.fade_out()
        pygame.quit()
        self._speaker.close()

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.open = False
            case pygame.KEYDOWN if self._chosen_keys is not None:
                self._choose_key(self._chosen_keys, event.key)
            case pygame.KEYDOWN if self._helping and event.key == pygame.K_ESCAPE:
                self._helping = False
            case pygame.KEYDOWN:
                self._controls.hold("keyboard", event.key, self._keymap.actions.get(event.key))
            case pygame.KEYUP:
                self._controls.hold("keyboard", event.key, None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._controls.hold("mouse", None, self._display.button_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._controls.release("mouse")
            case pygame.WINDOWFOCUSLOST:
                self._controls.release("keyboard")
                self._controls.release("mouse")
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._display.invalidate()
            case pygame.DROPFILE:
                self._paused = False
                self._exchange.send(Open(Path(event.file)))
            case _:
                self._controls.handle_gamepad(event)

    def _act(self, action: str, down: bool) -> None:
        if action in BUTTON_BITS:
            self._exchange.send(Button(BUTTON_BITS[action], down))
        elif action == "rewind":
            self._exchange.send(Rewind(down))
        elif action == "fast_forward":
            self._exchange.send(FastForward(down))
        elif down:
            self._command(action)

    def _command(self, action: str) -> None:
        now = self._preferences
        match action:
            case "pause":
                self._paused = not self._paused
            case "step":
                self._paused = True
                self._exchange.send(Step())
            case "restart":
                self._paused = False
                self._exchange.send(Restart())
            case "help":
                self._helping = not self._helping
            case "remap":
                self._helping, self._chosen_keys = False, []
            case "full_screen":
                self._display.toggle_full_screen()
            case "screenshot":
                self._capture(captures.save_screenshot)
            case "gif":
                self._capture(captures.save_gif)
            case "quieter" | "louder":
                volume = min(max(now.volume + (1 if action == "louder" else -1), 0), LOUDEST)
                self._prefer(replace(now, volume=volume, muted=False), f"Volume {volume}")
            case "mute":
                self._prefer(replace(now, muted=not now.muted), _switched("Sound", now.muted))
            case "smear":
                self._prefer(replace(now, smear=not now.smear), _switched("Smear", not now.smear))
            case "graph" if self._on_chip:
                self._prefer(replace(now, graph=not now.graph), _switched("Graph", not now.graph))
            case "graph":
                self._exchange.notify("The graph needs the chip core: run with --core chip")

    def _prefer(self, preferences: Preferences, notice: str) -> None:
        self._preferences = preferences
        self._speaker.volume = preferences.loudness
        self._exchange.notify(notice)
        preferences.save(self._preferences_file)

    def _choose_key(self, chosen: list[int], key: int) -> None:
        if key == pygame.K_ESCAPE:
            self._chosen_keys = None
        elif self._keymap.actions.get(key) in ("help", "remap"):
            self._exchange.notify("That key is needed for getting back here")
        elif key in chosen or not pygame.key.name(key, use_compat=False):
            self._exchange.notify("Choose another key")
        else:
            chosen.append(key)
        if len(chosen) == len(buttons.NAMES):
            self._chosen_keys = None
            keys = {name: [key] for name, key in zip(buttons.NAMES, chosen, strict=True)}
            self._keymap = self._keymap.with_keys(keys)
            self._keymap.save(self._keys_file)
            self._report(f"Keys saved in {self._keys_file}")

    def _capture(self, save: Callable[[str, Sequence[Frame]], Path]) -> None:
        snapshot = self._exchange.snapshot

        def work() -> None:
            try:
                self._report(f"Saved {save(snapshot.title, snapshot.recent)}")
            except (OSError, PillboxError) as error:
                self._report(f"Not saved: {error}")

        threading.Thread(target=work, name="pillbox-capture").start()

    def _report(self, message: str) -> None:
        print(f"pillbox: {message}", file=sys.stderr, flush=True)
        self._exchange.notify(message, 4)

    def _scene(self, snapshot: Snapshot, at_breakpoint: bool) -> display.Scene:
        if snapshot.frame.number:
            self._on_chip = snapshot.frame.load is not None
        return display.Scene(
            keymap=self._keymap,
            held=self._controls.held,
            graph=self._on_chip and self._preferences.graph,
            smear=self._preferences.smear,
            state="At a breakpoint: see the terminal" if at_breakpoint else self._state(snapshot),
            notice=self._exchange.notice.text,
            panel=self._panel(snapshot.problem),
            help=self._keys_file if self._helping else None,
        )

    def _state(self, snapshot: Snapshot) -> str:
        if snapshot.activity:
            return snapshot.activity
        if self._paused:
            return f"Paused after frame {snapshot.frame.number - 1}"
        if "rewind" in self._controls.held:
            return "Rewinding"
        return "Fast-forward" if "fast_forward" in self._controls.held else ""

    def _panel(self, problem: str) -> tuple[str, str, str] | None:
        if self._chosen_keys is not None:
            button = ACTIONS[buttons.NAMES[len(self._chosen_keys)]][0]
            return "Choose keys", f"Press the key for: {button}", "Esc leaves them as they were."
        if problem:
            key = self._keymap.label("restart")
            ways = f"Saving a change or {key}" if self._watching else key
            return "Stopped", problem, f"{ways} starts again."
        return None


def _switched(what: str, on: bool) -> str:
    return f"{what} {'on' if on else 'off'}"
