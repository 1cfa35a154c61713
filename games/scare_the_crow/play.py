"""The game's scene: turns presses into moves, and moves into sights and sounds."""

from collections.abc import Callable

import progress
import tuning
from pillbox import assets, buttons, pause, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import INVERT, PAPER
from run import BLANK, CHARM, HINT, MAGIC, POTION, SPARED, SPELL, TOO_SLOW, WRONG, Run
from stage import Stage

SPOOKY = assets.font("spooky")
KEYCAPS = assets.font("keys")  # plain capitals, the tools, and • ✗ ☺ ◷
THEME = assets.tune("sounds/theme")
RIGHT_SOUND = assets.tune("sounds/right")
WRONG_SOUND = assets.tune("sounds/wrong")
MAGIC_SOUND = assets.tune("sounds/magic")
VICTORY = assets.tune("sounds/victory")
DEFEAT = assets.tune("sounds/defeat")

KEYS = list("ABCDEFGHIJKLMNOPQRSTUVWXYZ" + SPELL + HINT + POTION + CHARM)
COLUMNS, ROWS = 10, 3
MOST_WRONG = 11  # that fit the line; the picker marks them all
HURRY = tuning.HURRY_SECONDS * 60

STAGE_WIDTH = 46
MARGIN, MIDDLE = 48, 88  # of the part beside the stage
WORD_Y, WRONG_Y, CAPTION_Y, PICKER_Y, CLOCKS_Y = 8, 20, 28, 38, 57


class Play:
    def __init__(self, run: Run, when_over: Callable[[Run], None]) -> None:
        self.run = run
        self.when_over = when_over
        self.stage = Stage(run.rules.hit_points, run.hit_points)
        self.notice = ""
        self.notice_time = 0  # frames to go
        self.result_time = 0  # frames since the word's result came up
        self.card_works = True

    def enter(self) -> None:
        self.save()
        if self.run.playing():
            sound.play_music(THEME)

    def keep(self) -> None:
        progress.store(self.run)

    def save(self) -> None:
        """A card that has failed is tried again only as a word ends, to spare the player."""
        if self.card_works or not self.run.playing():
            self.card_works = progress.store(self.run)

    def update(self) -> None:
        run = self.run
        if not (run.playing() and run.draft) and pause.check():
            self.save()
            return
        self.stage.update()
        self.notice_time = max(self.notice_time - 1, 0)
        if run.playing():
            self.move_cursor()
        if self.stage.diving:
            return
        if not run.playing():
            self.show_result()
            return
        if buttons.pressed(KEY1):
            self.choose(KEYS[run.cursor])
        elif buttons.pressed(KEY2):
            run.erase()
            self.click()
        if run.playing() and not self.stage.diving:
            self.count_down()

    def move_cursor(self) -> None:
        across = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
        down = buttons.repeated(DOWN) - buttons.repeated(UP)
        if across or down:
            row, column = divmod(self.run.cursor, COLUMNS)
            self.run.cursor = (row + down) % ROWS * COLUMNS + (column + across) % COLUMNS
            if not self.stage.diving:
                self.notice_time = 0  # it was about the key that the cursor has left
            if not sound.playing(music=False):  # no tick in the middle of an effect
                sound.tone(1047, 17)

    def choose(self, key: str) -> None:
        run = self.run
        if run.draft and BLANK not in run.draft:
            self.react(run.guess_word())
        elif refusal := run.refusal(key):
            self.notify(refusal)
            sound.tone(196, 80)
        elif key == SPELL:
            run.draft = "" if run.draft else run.shown
            self.click()
        elif run.draft:
            run.type(key)
            self.click()
        else:
            tool = {HINT: run.take_hint, POTION: run.drink_potion, CHARM: run.use_charm}.get(key)
            self.react(tool() if tool else run.guess(key))

    def click(self) -> None:
        self.notice_time = 0
        sound.tone(1568, 34)

    def notify(self, notice: str) -> None:
        self.notice = notice
        self.notice_time = tuning.NOTICE_TIME

    def count_down(self) -> None:
        run = self.run
        if run.tick():
            self.react(TOO_SLOW)
        elif is_last_second(run.word_time) or (
            is_last_second(run.letter_time) and not run.charm_time
        ):
            sound.tone(2093, 34)

    def react(self, outcome: int) -> None:
        self.save()
        self.notice_time = 0
        if outcome in (WRONG, TOO_SLOW):
            self.stage.dive(self.run.hit_points)
            self.notify("Wrong guess!" if outcome == WRONG else "Time ran out!")
            sound.play_effect(WRONG_SOUND)
            return
        self.stage.cheer(self.run.hit_points)
        if outcome == SPARED:
            sound.tone(880, 120, slide_to=440)
        else:
            sound.play_effect(MAGIC_SOUND if outcome == MAGIC else RIGHT_SOUND)

    def show_result(self) -> None:
        run = self.run
        if not self.result_time:
            self.notice_time = 0
            self.stage.fleeing = 1 if run.prize else 0
            sound.stop()
            sound.play_effect(VICTORY if run.prize else DEFEAT)
        self.result_time += 1
        if run.over() and self.result_time == tuning.DEFEAT_TIME:
            self.when_over(run)
        elif self.offers_next_word() and buttons.pressed(KEY1) and deal(run):
            self.save()
            self.result_time = 0
            self.stage.reset(run.hit_points)
            sound.stop()  # the fanfare, or the lament
            sound.play_music(THEME)

    def offers_next_word(self) -> bool:
        return self.result_time > tuning.DEAF_TIME and not self.run.over()

    def draw(self) -> None:
        screen.clear()
        self.stage.draw(charmed=self.run.charm_time > 0 and not self.result_time)
        self.draw_status()
        self.draw_clocks()
        self.draw_caption()
        screen.fill_rect(STAGE_WIDTH, PICKER_Y - 2, screen.WIDTH, screen.HEIGHT)
        if self.result_time:
            self.draw_result()
        else:
            self.draw_picker()
        self.stage.draw_crow()

    def shown_word(self) -> str:
        return (self.run.draft or self.run.shown) if self.run.playing() else self.run.word

    def draw_status(self) -> None:
        run = self.run
        hearts = self.stage.hit_points  # one goes only as the crow strikes
        screen.text("☺" * run.lives, 0, 0, font=KEYCAPS)
        screen.text("♥" * hearts + "♡" * (run.rules.hit_points - hearts), MARGIN, 0)
        screen.number(run.score, screen.WIDTH, 0, align="right")
        left = MIDDLE - 4 * len(run.word)
        screen.text(self.shown_word(), left, WORD_Y, font=SPOOKY)
        if run.playing() and BLANK in run.draft and ui.blink(32):
            screen.fill_rect(left + 8 * run.draft.find(BLANK), WORD_Y, 7, 8, INVERT)
        if run.wrong:
            screen.text("\xd7 " + run.wrong[-MOST_WRONG:], MARGIN, WRONG_Y)

    def draw_clocks(self) -> None:
        run = self.run
        screen.fill_rect(0, CLOCKS_Y - 2, STAGE_WIDTH, 9)
        if run.letter_clock:
            draw_clock("A", run.letter_time, 0)
        if run.word_clock:
            draw_clock("◷", run.word_time, 24)
        if not run.letter_clock and not run.word_clock:
            screen.text("Word", 1, CLOCKS_Y, color=PAPER)
            screen.number(run.dealt, 26, CLOCKS_Y, color=PAPER)

    def draw_caption(self) -> None:
        run, key = self.run, KEYS[self.run.cursor]
        if self.notice_time:
            caption(self.notice)
        elif run.prize:
            caption(f"+{run.prize} points!")
        elif not run.playing():
            caption(("No lives left", "One life left", "You lose a life")[min(run.lives, 2)])
        elif run.draft:
            ui.hint(KEY1, "Type" if BLANK in run.draft else "Try", MARGIN, CAPTION_Y)
            ui.hint(KEY2, "Back", MIDDLE, CAPTION_Y)
        elif run.charm_time:
            screen.text("Misses free", MARGIN, CAPTION_Y)
            screen.fill_rect(108, CAPTION_Y + 1, 1 + 19 * run.charm_time // tuning.CHARM_TIME, 5)
        elif key == SPELL:
            caption("Guess the word")
        elif key == HINT:
            tally("Hints to use" if run.hints else "Hint's cost", run.hints or run.hint_price())
        elif key == POTION:
            tally("Potions left", run.potions)
        elif key == CHARM:
            tally("Charms left", run.charms)
        elif run.tried(key):
            caption("Pick a letter")
        else:
            ui.hint(KEY1, "Guess " + key, 64, CAPTION_Y)

    def picker_faces(self) -> list[str]:
        """A right letter has become a dot, and a wrong one a cross."""
        wrong, shown = self.run.wrong, self.run.shown
        return ["✗" if key in wrong else "•" if key in shown else key for key in KEYS]

    def draw_picker(self) -> None:
        faces = self.picker_faces()
        for row in range(ROWS):
            keys = "".join(faces[row * COLUMNS : (row + 1) * COLUMNS])
            screen.text(keys, MARGIN, PICKER_Y + 9 * row, color=PAPER, font=KEYCAPS)
        row, column = divmod(self.run.cursor, COLUMNS)
        screen.fill_rect(MARGIN - 1 + 8 * column, PICKER_Y - 1 + 9 * row, 9, 9, INVERT)

    def draw_result(self) -> None:
        if self.run.finds:
            screen.text("Found", 64, 42, color=PAPER)
            screen.text(self.run.finds, 98, 42, color=PAPER, font=KEYCAPS)
        else:
            screen.text("BOO!" if self.run.prize else "CAW!", 72, 40, color=PAPER, font=SPOOKY)
        if self.offers_next_word() and ui.blink():
            ui.hint(KEY1, "Next word", 57, 54, color=PAPER)


class NoCard:
    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()

    def draw(self) -> None:
        y = ui.message("NO CARD", ("The words are on it.", "Please put it back."), spare=10)
        ui.hint(KEY1, "OK", 53, y)


def deal(run: Run) -> bool:
    """Read the next word from the card, or else ask for the card. Returns whether a word came."""
    try:
        run.next_word()
    except OSError:
        scene.push(NoCard())
        return False
    return True


def is_last_second(frames: int) -> bool:
    """Whether a countdown has just begun one of its last few seconds."""
    return 0 < frames <= HURRY and frames % 60 == 0


def draw_clock(icon: str, frames: int, x: int) -> None:
    screen.text(icon, x, CLOCKS_Y, color=PAPER, font=KEYCAPS)
    if frames > HURRY or (frames and ui.blink(20)):
        screen.number((frames + 59) // 60, x + 9, CLOCKS_Y, color=PAPER)


def caption(text: str) -> None:
    screen.text(text, MIDDLE, CAPTION_Y, align="center")


def tally(label: str, count: int) -> None:
    screen.text(label, MARGIN, CAPTION_Y)
    screen.number(count, screen.WIDTH, CAPTION_Y, align="right")
