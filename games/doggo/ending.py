"""The two scenes after a game: name entry, and the end screen."""

import looks
import sounds
import stages
import tuning
from pillbox import buttons, lazy, saved, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.leaderboard import Leaderboard
from pillbox.name_entry import NameEntry
from pillbox.screen import INK


class Naming:
    def __init__(self, look: looks.Look, score: int, is_record: bool) -> None:
        self.look = look
        self.score = score
        self.is_record = is_record
        self.offered = saved.get("name", looks.NAMES[look.breed])
        self.entry = NameEntry("Who's a good dog?", tuning.NAME_LENGTH, self.offered)

    def update(self) -> None:
        if scene.frame() >= tuning.DEAF_FRAMES and self.entry.update():
            name = self.entry.name
            if name != self.offered:
                saved.put(name=name)
            scene.switch(End(self.look, self.score, self.is_record, name))

    def draw(self) -> None:
        self.entry.draw()


class End:
    def __init__(self, look: looks.Look, score: int, is_record: bool, name: str) -> None:
        self.look = look
        self.score = score
        self.is_record = is_record
        self.message = verdict(score) % name
        self.table = Leaderboard()
        placed = self.table.add(name, score) >= 0
        self.mood = looks.HAPPY if placed and score > 0 else looks.SAD

    def enter(self) -> None:
        self.look.left = False
        self.look.idle(0, self.mood)
        sound.play_music(sounds.THEME)
        if self.is_record:
            sound.play_effect(sounds.FANFARE)

    def update(self) -> None:
        self.look.idle(scene.frame(), self.mood)
        if scene.frame() < tuning.DEAF_FRAMES:
            return
        if buttons.pressed(KEY2):
            lazy.switch(stages.game, self.look)
        elif buttons.pressed(KEY1):
            lazy.switch(stages.choice, self.look.breed)

    def draw(self) -> None:
        screen.clear()
        screen.text(self.message, 64, 0, align="center")
        screen.fill_rect(0, 8, screen.WIDTH, 1)
        screen.fill_rect(43, 9, 1, 46)
        self.draw_score()
        self.table.draw(45, 10, 83)
        if scene.frame() >= tuning.DEAF_FRAMES:
            ui.hint(KEY2, "Play again", 2, 56)
            ui.hint(KEY1, "New dog", 77, 56)

    def draw_score(self) -> None:
        label = "Record!" if self.is_record and ui.blink() else "Score"
        screen.text(label, 21, 10, align="center")
        screen.number(self.score, 21, 18, INK, None, 2 if self.score < 1000 else 1, "center")
        self.look.draw(20, 55)


def verdict(score: int) -> str:
    for least, message in tuning.VERDICTS:
        if score >= least:
            return message
    return tuning.VERDICTS[-1][1]
