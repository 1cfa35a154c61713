"""Doggo: catch the steaks, and bark at the squirrels and the bombs. These scenes surround play."""

import art
import tuning
from dog import CALM, HAPPY, NAMES, PANTING, SAD, Dog
from pillbox import buttons, saved, scene, screen, shake, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.name_entry import NameEntry
from pillbox.screen import INVERT, PAPER
from play import Play, top_dogs
from things import Thing

MOTTOES = ("Always hungry", "Fears no squirrel", "Fresh from the salon")
RULES = (
    (tuning.STEAK, 1, "Catch steaks: +1"),
    (tuning.SQUIRREL, 15, "Bark: +3. Lands: -2\nHits you: game over"),
    (tuning.BOMB, 34, "Bark bombs away!\nLands: game over"),
)


class Title:
    def __init__(self) -> None:
        self.best = saved.best()

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Rules())
        elif buttons.pressed(DOWN):
            show_scores()

    def draw(self) -> None:
        screen.clear()
        pose = scene.frame() // 20 % 2
        screen.sprite(art.LOGO, 1, 1)
        screen.sprite(art.PORTRAIT, 86, 12, frame=pose)
        screen.sprite(art.THINGS[tuning.STEAK], 100, pose)
        ui.hint(LEFT | RIGHT, "Run", 1, 30)
        ui.hint(UP, "Bark", 43, 30)
        ui.hint(KEY2, "Pause", 1, 41)
        ui.hint(DOWN, "Scores", 43, 41)
        draw_footer("Start")
        screen.text(f"Best {self.best}", 76, 55, color=PAPER)


class Scores:
    """The leaderboard, on top of any other scene."""

    def enter(self) -> None:
        scene.remove_menu_item("Scores")

    def leave(self) -> None:
        scene.add_menu_item("Scores", show_scores)

    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()

    def draw(self) -> None:
        draw_heading("Top dogs")
        top_dogs.draw(18, 10, 92)
        ui.hint(KEY2, "Back", 47, 56)


class Rules:
    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Choice())
        elif buttons.pressed(KEY2):
            scene.switch(Title())

    def draw(self) -> None:
        screen.clear()
        for kind, y, rule in RULES:
            screen.sprite(art.THINGS[kind], 2, y, frame=scene.frame() // 16)
            screen.text(rule, 20, y + 1)
        draw_footer("Next")
        ui.hint(KEY2, "Back", 92, 55, color=PAPER)


class Choice:
    def __init__(self, chosen: int = 0) -> None:
        self.chosen = chosen

    def update(self) -> None:
        if step := buttons.repeated(RIGHT) - buttons.repeated(LEFT):
            self.chosen = (self.chosen + step) % len(NAMES)
            sound.play_effect(art.WOOF)
        if buttons.pressed(KEY1):
            start_game(dogs[self.chosen])
        elif buttons.pressed(KEY2):
            scene.switch(Rules())

    def draw(self) -> None:
        screen.clear()
        screen.text("← Choose your dog →", 64, 0, align="center")
        for breed, dog in enumerate(dogs):
            x = 22 + 42 * breed
            screen.text(NAMES[breed], x, 34, align="center")
            if breed == self.chosen:
                dog.draw_waiting(x, 32, PANTING)
                screen.rect(x - 21, 9, 42, 34)
                screen.fill_rect(x - 20, 33, 40, 9, INVERT)
            else:
                dog.draw_figure(x, 32, pose=0, face=CALM)
        screen.text(MOTTOES[self.chosen], 64, 44, align="center")
        draw_footer("Play")


class Defeat:
    """The moment after a game is lost, which shows what went wrong."""

    def __init__(self, game: Play, culprit: Thing) -> None:
        self.game = game
        self.culprit = culprit
        self.bombed = culprit.kind == tuning.BOMB

    def enter(self) -> None:
        self.game.dog.knocked_out = True
        self.game.tip_time.stop()
        shake.start(frames=tuning.CAPTION_DELAY if self.bombed else 14, strength=3)
        sound.stop()
        sound.play_effect(art.BOOM if self.bombed else art.WHINE)

    def update(self) -> None:
        shake.update()
        self.game.update_pops()
        if scene.frame() == tuning.DEFEAT_FRAMES:
            game = self.game
            makes_table = top_dogs.place(game.score) >= 0
            scene.switch(Naming(game) if makes_table else End(game, game.name))

    def draw(self) -> None:
        shake.camera()
        self.game.draw()
        if self.bombed:
            picture, x, bottom = art.BLAST, self.culprit.x, tuning.GROUND
        else:
            picture, x, bottom = art.STARS, self.game.dog.x, tuning.DOG_TOP + 2
        screen.sprite(picture, x - picture.width // 2, bottom - picture.height, scene.frame() // 10)
        if scene.frame() > tuning.CAPTION_DELAY:
            ui.box(4, 5, 93, 15)
            caption = "A bomb landed!" if self.bombed else "Squirrel attack!"
            screen.text(caption, 51, 9, align="center")


class Naming:
    def __init__(self, game: Play) -> None:
        self.game = game
        self.entry = NameEntry("Who's a good dog?", length=tuning.NAME_LENGTH, name=game.name)

    def keep(self) -> None:
        name = self.entry.name.strip() or self.game.name
        top_dogs.keep(name, self.game.score)
        # A dog's own name is not offered to the next dog.
        saved.put(name="" if name == NAMES[self.game.dog.breed] else name)

    def update(self) -> None:
        if scene.frame() >= tuning.DEAF_FRAMES and self.entry.update():
            scene.switch(End(self.game, self.entry.name))

    def draw(self) -> None:
        self.entry.draw()


class End:
    def __init__(self, game: Play, name: str) -> None:
        self.game = game
        self.name = name
        self.is_record = game.score > game.earlier_best
        self.dog = dogs[game.dog.breed] = Dog(game.dog.breed, game.dog.costume)
        self.mood = HAPPY if top_dogs.place(game.score) >= 0 and game.score > 0 else SAD
        earned = [verdict for least, verdict in tuning.VERDICTS if game.score >= least]
        self.message = (earned[0] if earned else tuning.LOWEST_VERDICT).format(name)

    def enter(self) -> None:
        top_dogs.add(self.name, self.game.score)
        sound.play_music(art.THEME)
        if self.is_record:
            sound.play_effect(art.FANFARE)

    def update(self) -> None:
        if scene.frame() < tuning.DEAF_FRAMES:
            return
        if buttons.pressed(KEY2):
            start_game(self.dog)
        elif buttons.pressed(KEY1):
            scene.switch(Choice(self.dog.breed))

    def draw(self) -> None:
        draw_heading(self.message)
        score = self.game.score
        label = "Record!" if self.is_record and ui.blink() else "Score"
        screen.text(label, 21, 10, align="center")
        screen.number(score, 21, 18, scale=2 if score < 1000 else 1, align="center")
        self.dog.draw_waiting(20, 55, self.mood)
        screen.fill_rect(43, 9, 1, 46)
        top_dogs.draw(45, 10, 83)
        if scene.frame() >= tuning.DEAF_FRAMES:
            ui.hint(KEY2, "Play again", 2, 56)
            ui.hint(KEY1, "New dog", 77, 56)


def start_game(dog: Dog) -> None:
    scene.switch(Play(dog, when_lost=lambda game, culprit: scene.switch(Defeat(game, culprit))))


def show_scores() -> None:
    scene.push(Scores())


def draw_heading(text: str) -> None:
    screen.clear()
    screen.text(text, 64, 0, align="center")
    screen.fill_rect(0, 8, screen.WIDTH, 1)


def draw_footer(action: str) -> None:
    screen.fill_rect(0, 53, screen.WIDTH, 11)
    if ui.blink():
        ui.hint(KEY1, action, 4, 55, color=PAPER)


dogs = [Dog(breed) for breed in range(len(NAMES))]  # each keeps its costume from game to game
scene.add_menu_item("Scores", show_scores)
sound.play_music(art.THEME)
scene.switch(Title())
