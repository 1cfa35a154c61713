"""The game: turns presses into moves, and moves into sights and sounds."""

import gc

from micropython import const

import art
import progress
import screens
import tuning
from board import Board
from picker import KEYS, LETTERS, Picker
from pillbox import buttons, lazy, pause, screen, sound
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from run import BLANK, MAGIC, NOTHING, SPARED, TOO_SLOW, WRONG, Run
from stage import Stage

_ANY = LEFT | RIGHT | UP | DOWN | KEY1 | KEY2
# The times left at which a clock ticks.
_HURRY = tuple(range(60, tuning.HURRY_SECONDS * 60 + 1, 60))
_REDRAW = const(7)  # frames. A prime, so that it does not keep step with dropped draws


class Play:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.stage = Stage(run.whole, run.hit_points)
        self.board = Board(run)
        self.picker = Picker(run)
        self.result_time = 0
        self.save_time = 0  # frames until a change is saved; 0 if there is none
        self.card_works = True
        self.changed = False  # by a press or a countdown, in this frame
        self.rested = 0  # frames since that, or since the cursor moved

    def enter(self) -> None:
        self.save()
        if self.run.playing():
            sound.play_music(art.THEME)

    def leave(self) -> None:
        if self.save_time or not self.run.over():
            progress.record(self.run)
            progress.keep(self.run)

    def save(self) -> None:
        """A card that has failed is tried again only as a word ends, to spare the player."""
        self.save_time = 0
        if self.run.over():
            progress.record(self.run)
        if self.card_works or not self.run.playing():
            self.card_works = progress.keep(self.run)

    def update(self) -> None:
        self.changed = False
        self.rested += 1
        playing = self.run.playing()
        if not (playing and self.run.draft) and pause.check():
            self.save()
            self.rested = 0  # the pause screen will have covered the picker
            return
        self.stage.update()
        if self.board.notice_time:
            self.board.notice_time -= 1
        if playing and self.picker.update():
            self.rested = 0
        if self.stage.diving:
            return
        if not playing:
            self.show_result()
        elif buttons.pressed(KEY1):
            self.react(self.choose(KEYS[self.run.cursor]))
        elif buttons.pressed(KEY2):
            self.run.erase()
            self.type()
        if playing and (not self.changed or (self.run.playing() and not self.stage.diving)):
            self.count_down()

    def choose(self, key: str) -> int:
        run = self.run
        if run.draft and BLANK not in run.draft:
            return run.guess_word()
        if run.cursor < LETTERS:
            if run.tried(key):
                return self.refuse("Already tried")
            if not run.draft:
                return run.guess(key)
            run.type(key)
            return self.type()
        if key == "?":
            run.draft = "" if run.draft else run.shown
            return self.type()
        if run.draft:
            return self.refuse("Type a letter")
        return self.use_tool(key)

    def use_tool(self, key: str) -> int:
        run = self.run
        if key == "☼":
            return run.take_hint() or self.refuse("Too few points")
        if key == "⚗":
            return run.drink_potion() or self.refuse(
                "Not hurt yet" if run.potions else "None in stock"
            )
        return run.use_charm() or self.refuse(
            "Still working" if run.charm_time else "None in stock"
        )

    def type(self) -> int:
        """Show a change to the draft."""
        self.board.notice_time = 0
        self.refresh()
        sound.tone(1568, 34)
        return NOTHING

    def refuse(self, notice: str) -> int:
        self.board.show(notice)
        self.rested = 0
        sound.tone(196, 80)
        return NOTHING

    def count_down(self) -> None:
        run = self.run
        if run.tick():
            self.react(TOO_SLOW)
        elif run.word_time in _HURRY or (run.letter_time in _HURRY and not run.charm_time):
            sound.tone(2093, 34)
        if self.save_time == 1:
            self.save()
        elif self.save_time:
            self.save_time = tuning.SAVE_TIME if buttons.held(_ANY) else self.save_time - 1

    def react(self, event: int) -> None:
        if event == NOTHING:
            return
        self.board.notice_time = 0
        if event == WRONG or event == TOO_SLOW:
            self.stage.dive(self.run.hit_points)
            self.board.show("Time ran out!" if event == TOO_SLOW else "Wrong guess!")
            sound.play_effect(art.WRONG)
        else:
            self.stage.cheer(self.run.hit_points)
            if event == SPARED:
                sound.tone(880, 120, 440)
            else:
                sound.play_effect(art.MAGIC if event == MAGIC else art.RIGHT)
        self.refresh()

    def refresh(self) -> None:
        self.changed = True
        self.rested = 0
        self.board.refresh()
        self.picker.mark(self.run.letter)
        self.save_time = tuning.SAVE_TIME

    def show_result(self) -> None:
        run = self.run
        if not self.result_time:
            sound.stop()
            self.rested = self.board.notice_time = 0
        elif self.result_time == 1:
            self.save()  # now that the result shows, and the buzzer is silent
            sound.play_effect(art.VICTORY if run.prize else art.DEFEAT)
            self.stage.fleeing = 1 if run.prize else 0
        self.result_time += 1
        if run.over():
            if self.result_time == tuning.DEFEAT_TIME:
                lazy.switch(screens.ending, run)
        elif self.result_time > tuning.DEAF_TIME and buttons.pressed(KEY1):
            run.next_word()
            self.result_time = self.board.notice_time = 0
            self.stage.reset(run.hit_points)
            self.picker.reset()
            self.refresh()
            gc.collect()  # now, while the game has stopped for the card, and not in play
            sound.play_music(art.THEME)

    def draw(self) -> None:
        """Text is slow to draw and the picture stays, so most frames draw only the stage.

        A frame that takes a press draws the picker, and the next the board above it. Both are also
        drawn every few frames, for what blinks, and in case a frame was dropped.
        """
        routine = self.rested % _REDRAW == 0 and not self.stage.diving
        if routine or not self.rested:
            self.draw_panel()
        if not self.rested:
            return
        if routine or self.rested == 1 or self.stage.disturbs_board:
            self.board.draw(self.stage.hit_points)
            self.board.draw_caption()
        self.stage.draw()
        if self.run.charm_time and not self.result_time:
            self.stage.draw_charm()
        self.board.draw_clocks()
        self.stage.draw_crow()

    def draw_panel(self) -> None:
        self.board.shade(screen.PAPER)
        if self.result_time:
            self.board.draw_result(self.result_time > tuning.DEAF_TIME and not self.run.over())
        else:
            self.picker.draw()
        self.board.shade(screen.INVERT)
