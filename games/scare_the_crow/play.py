"""The game: turns presses into moves, and moves into sights and sounds."""

import art
import progress
import run as rules
import screens
import sounds
import tuning
from board import Board
from picker import KEYS, LETTERS, Picker
from pillbox import buttons, pause, screen, shake, sound
from pillbox.buttons import KEY1, KEY2
from stage import Stage


class Play:
    def __init__(self, run: rules.Run) -> None:
        self.run = run
        self.stage = Stage(run.whole, run.hit_points)
        self.board = Board(run)
        self.picker = Picker(run)
        self.result_time = 0

    def enter(self) -> None:
        self.card_works = progress.keep(self.run)
        if self.run.playing():
            sound.play_music(sounds.THEME)

    def leave(self) -> None:
        if not self.run.over():
            progress.record(self.run)
            progress.keep(self.run)

    def update(self) -> None:
        if (self.run.draft is None or not self.run.playing()) and pause.check():
            return
        self.stage.update()
        self.board.update()
        if self.run.playing():
            self.picker.update()
        if self.stage.diving:
            return
        if not self.run.playing():
            self.show_result()
        elif buttons.pressed(KEY1):
            self.react(self.choose(KEYS[self.run.cursor]))
        elif buttons.pressed(KEY2):
            self.type(self.run.draft[:-1] if self.run.draft else None)
        if self.run.playing() and not self.stage.diving:
            self.count_down()

    def choose(self, key: str) -> int:
        run = self.run
        if run.draft is not None and self.board.caret < 0:
            return run.guess_word()
        if run.cursor < LETTERS:
            if run.tried(key):
                return self.refuse("Already tried")
            return run.guess(key) if run.draft is None else self.type(run.draft + key)
        if key == art.SPELL:
            return self.type("" if run.draft is None else None)
        if run.draft is not None:
            return self.refuse("Type a letter")
        return self.use_tool(key)

    def use_tool(self, key: str) -> int:
        run = self.run
        if key == art.HINT:
            return run.take_hint() or self.refuse("Too few points")
        if key == art.POTION:
            return run.drink_potion() or self.refuse("Not hurt" if run.potions else "None left")
        return run.use_charm() or self.refuse("Already on" if run.charm_time else "None left")

    def type(self, draft: "str | None") -> int:
        self.run.draft = draft
        self.board.notice_time = 0
        self.board.refresh()
        sound.tone(1568, 34)
        return rules.NOTHING

    def refuse(self, reason: str) -> int:
        self.board.say(reason)
        sound.tone(196, 80)
        return rules.NOTHING

    def count_down(self) -> None:
        run = self.run
        self.react(run.tick())
        if _hurry(run.word_time) or (_hurry(run.letter_time) and not run.charm_time):
            sound.tone(2093, 34)

    def react(self, outcome: int) -> None:
        if outcome == rules.NOTHING:
            return
        self.board.notice_time = 0
        if outcome == rules.RIGHT:
            self.stage.cheer()
            sound.play_effect(sounds.RIGHT)
        elif outcome == rules.SPARED:
            shake.start(8, 1)
            sound.tone(880, 120, 440)
        elif outcome == rules.MAGIC:
            self.stage.mend(self.run.hit_points)
            self.stage.cheer()
            sound.play_effect(sounds.MAGIC)
        else:
            self.stage.dive(self.run.hit_points)
            self.board.say("Too slow!" if outcome == rules.TOO_SLOW else "Wrong!")
            sound.play_effect(sounds.WRONG)
        self.settle()

    def settle(self) -> None:
        """Show and save a change. A card that has failed is tried again only as a word ends."""
        self.board.refresh()
        self.picker.refresh()
        if self.run.over():
            progress.record(self.run)
        if self.card_works or not self.run.playing():
            self.card_works = progress.keep(self.run)

    def show_result(self) -> None:
        run = self.run
        if not self.result_time:
            sound.stop()
            sound.play_effect(sounds.VICTORY if run.prize else sounds.DEFEAT)
            self.stage.fleeing = 1 if run.prize else 0
        self.result_time += 1
        if run.over():
            if self.result_time == tuning.DEFEAT_TIME:
                screens.show("Ending", run)
        elif self.result_time > tuning.DEAF_TIME and buttons.pressed(KEY1):
            run.next_word()
            self.result_time = self.board.notice_time = 0
            self.stage.reset(run.hit_points)
            self.settle()
            sound.play_music(sounds.THEME)

    def draw(self) -> None:
        screen.clear()
        shake.camera()
        self.stage.draw()
        screen.camera()
        if self.run.charm_time and self.run.playing():
            self.stage.draw_charm()
        self.board.draw(self.stage.hit_points)
        if self.result_time:
            self.board.draw_result(self.result_time > tuning.DEAF_TIME and not self.run.over())
        else:
            self.board.draw_caption()
            self.picker.draw()
        self.stage.draw_crow()


def _hurry(frames: int) -> bool:
    return 0 < frames <= tuning.HURRY_SECONDS * 60 and frames % 60 == 0
