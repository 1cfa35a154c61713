"""Scare the Crow: hangman at Halloween. These scenes surround play."""

import progress
import tuning
import words
from pillbox import assets, buttons, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.menu import Menu
from pillbox.screen import INVERT, PAPER
from play import KEYCAPS, SPOOKY, THEME, VICTORY, Play, deal
from run import CHARM, HINT, POTION, SPELL, Run
from stage import CROW, FLAP, PANIC, Stage

TITLE = assets.sprite("title")
DAWN = assets.sprite("endings/dawn")
GRAVE = assets.sprite("endings/grave")

SETTINGS = (  # the label, its height on the screen, and the choices
    ("Difficulty", 14, [rules.name for rules in tuning.DIFFICULTIES]),
    ("Letter timer", 35, ["Off", f"{tuning.LETTER_TIME // 60} s"]),
    ("Word timer", 45, ["Off", f"{tuning.WORD_TIME // 60} s"]),
)
PAGES = (  # the heading, an icon and the text
    (
        "ABOUT",
        "",
        "Find the word to scare\nthe crow. Guess wrong,\nand it dives to take\na part of you.",
    ),
    ("WHOLE WORD", SPELL, "Type the missing\nletters for a bonus.\nA wrong word costs\none ♥."),
    ("HINT", HINT, f"Shows a letter.\nThe first {tuning.HINTS} are\nfree. More cost\npoints."),
    (
        "POTION",
        POTION,
        f"Gives back {tuning.POTION_HIT_POINTS} ♥.\nYou find one every\n"
        f"{tuning.POTION_EVERY} words, or by luck.",
    ),
    (
        "CHARM",
        CHARM,
        f"Wrong guesses are\nfree for {tuning.CHARM_TIME // 60} seconds.\n"
        f"You find one every\n{tuning.CHARM_EVERY} words.",
    ),
    ("TIMERS", "◷", "A late letter costs\none ♥, a late word\na life. Time left\nearns points."),
    ("ABOUT", "", f"A Pillbox game with\n{words.COUNT} words. Your run\nis saved as you play."),
)


class Title:
    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Lobby())

    def draw(self) -> None:
        screen.sprite(TITLE, 0, 0)
        screen.sprite(CROW, 15, 1 + scene.frame() // 16 % 2, FLAP.frame())
        if ui.blink():
            ui.hint(KEY1, "Start", 70, 39, color=PAPER)
        ui.hint(LEFT | RIGHT | UP | DOWN, "Pick", 62, 48, color=PAPER)
        ui.hint(KEY1, "Guess", 34, 57, color=PAPER)
        ui.hint(KEY2, "Pause", 86, 57, color=PAPER)


class Lobby:
    def __init__(self, chosen: str | None = None) -> None:
        self.run = progress.resume()
        self.menu = Menu((["Continue"] if self.run else []) + ["New Game", "Scores", "About"])
        if chosen:
            self.menu.index = self.menu.items.index(chosen)
        self.stage = Stage()

    def update(self) -> None:
        self.stage.update()
        if buttons.pressed(KEY2):
            scene.switch(Title())
        elif self.menu.update():
            chosen = self.menu.items[self.menu.index]
            if chosen == "Scores":
                scene.switch(Scores())
            elif chosen == "About":
                scene.switch(About())
            elif not self.run:
                scene.switch(Setup())
            elif chosen == "New Game":
                scene.switch(Question(self.run))
            else:
                play(self.run)

    def draw(self) -> None:
        screen.clear()
        self.stage.draw()
        self.stage.draw_crow()
        screen.text("WELCOME", 60, 1, font=SPOOKY)
        self.menu.draw(54, 35 - 5 * len(self.menu.items), 68)
        draw_footer("Choose", "Back")


class Question:
    """Asks before a new game takes the place of a saved run."""

    def __init__(self, run: Run) -> None:
        self.text = f"Give up your saved run?\nWord {run.dealt}, {run.score} points"
        self.menu = Menu(("No, keep it", "Yes, start again"))

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.switch(Lobby("New Game"))
        elif self.menu.update():
            scene.switch(Setup() if self.menu.index else Lobby())

    def draw(self) -> None:
        draw_heading("NEW GAME")
        screen.text(self.text, 64, 15, align="center")
        self.menu.draw(14, 34, 100)
        draw_footer("Choose", "Back")


class Setup:
    def __init__(self) -> None:
        self.row = 0
        self.values = [tuning.FIRST_DIFFICULTY, 0, 0]

    def update(self) -> None:
        if buttons.pressed(KEY1):
            difficulty, letter_clock, word_clock = self.values
            new_game(difficulty, bool(letter_clock), bool(word_clock))
        elif buttons.pressed(KEY2):
            scene.switch(Lobby("New Game"))
        elif buttons.repeated(LEFT | RIGHT | UP | DOWN):
            self.row = (self.row + buttons.repeated(DOWN) - buttons.repeated(UP)) % len(SETTINGS)
            _, _, choices = SETTINGS[self.row]
            step = buttons.repeated(RIGHT) - buttons.repeated(LEFT)
            self.values[self.row] = (self.values[self.row] + step) % len(choices)
            sound.tone(1047, 17)

    def draw(self) -> None:
        draw_heading("NEW GAME")
        for row, (label, y, choices) in enumerate(SETTINGS):
            value = choices[self.values[row]]
            x = 120 - screen.text_width(value)
            screen.text(label, 2, y)
            screen.text(value, x, y)
            if row == self.row:
                screen.text("◀", x - 7, y)
                screen.text("▶", 122, y)
                screen.fill_rect(0, y - 1, screen.WIDTH, 9, INVERT)
        rules = tuning.DIFFICULTIES[self.values[0]]
        lives = "1 life" if rules.lives == 1 else f"{rules.lives} lives"
        screen.text(f"{lives} of {'♥' * rules.hit_points}", 64, 24, align="center")
        draw_footer("Start", "Back")


class Scores:
    def __init__(self) -> None:
        self.records = progress.records()

    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.switch(Lobby("Scores"))

    def draw(self) -> None:
        draw_heading("SCORES")
        for row, rules in enumerate(tuning.DIFFICULTIES):
            screen.text(rules.name, 14, 15 + 10 * row)
            screen.number(self.records[row], 114, 15 + 10 * row, align="right")
        ui.hint(KEY2, "Back", 47, 56)


class About:
    def __init__(self) -> None:
        self.page = 0

    def update(self) -> None:
        if buttons.pressed(KEY2) or (buttons.pressed(KEY1) and self.page == len(PAGES) - 1):
            scene.switch(Lobby("About"))
        elif buttons.pressed(KEY1):
            self.page += 1

    def draw(self) -> None:
        heading, icon, text = PAGES[self.page]
        draw_heading(heading)
        screen.text(icon, 2, 24, font=KEYCAPS, scale=2)
        screen.text(text, 21 if icon else 4, 17)
        draw_footer("Next", "Back")


class Ending:
    """The last word, a picture and the run's statistics."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.heading = "NO WORDS LEFT!" if run.lives else "WORD: " + run.word
        self.is_record = run.score > run.earlier_best
        self.deaf_time = tuning.DEAF_TIME
        minutes, seconds = divmod(run.frames // 60, 60)
        self.figures = (
            f"{run.score}\n{max(run.score, run.earlier_best)}\n{run.solved}\n"
            f"{run.guesses - run.misses}/{run.guesses}\n{minutes}:{seconds:02d}"
        )

    def enter(self) -> None:
        if self.is_record:
            sound.stop()  # the lament
            sound.play_effect(VICTORY)

    def leave(self) -> None:
        sound.stop(music=False)  # or the fanfare would clash with the theme

    def update(self) -> None:
        if self.deaf_time:
            # Key 1 is what a player may still be hammering, so wait until it rests.
            self.deaf_time = tuning.DEAF_TIME if buttons.pressed(KEY1) else self.deaf_time - 1
        elif buttons.pressed(KEY2):
            new_game(self.run.difficulty, self.run.letter_clock, self.run.word_clock)
        elif buttons.pressed(KEY1):
            sound.play_music(THEME)
            scene.switch(Lobby())

    def draw(self) -> None:
        draw_heading(self.heading)
        screen.sprite(DAWN if self.run.lives else GRAVE, 0, 12)
        if not self.run.lives:
            screen.sprite(CROW, 16, 14, frame=0 if ui.blink(90) else PANIC.frame())
        screen.text("Score\nRecord\nWords\nRight\nTime", 48, 14)
        screen.text(self.figures, screen.WIDTH, 14, align="right")
        if self.is_record and ui.blink():
            screen.text("★", 84, 22)
        screen.fill_rect(0, 55, screen.WIDTH, 9)
        if not self.deaf_time:
            draw_footer("Menu", "Again")


def new_game(difficulty: int, letter_clock: bool, word_clock: bool) -> None:
    run = progress.begin(difficulty, letter_clock, word_clock)
    if deal(run):
        play(run)


def play(run: Run) -> None:
    scene.switch(Play(run, when_over=lambda run: scene.switch(Ending(run))))


def draw_heading(text: str) -> None:
    screen.clear()
    screen.fill_rect(0, 0, screen.WIDTH, 12)
    screen.text(text, 64, 1, color=PAPER, font=SPOOKY, align="center")


def draw_footer(key_1: str, key_2: str) -> None:
    screen.fill_rect(0, 55, screen.WIDTH, 9)
    ui.hint(KEY1, key_1, 16, 56, color=PAPER)
    ui.hint(KEY2, key_2, 78, 56, color=PAPER)


sound.play_music(THEME)
scene.switch(Title())
