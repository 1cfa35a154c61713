"""Every drawing call."""

import main
from pillbox import assets, buttons, lazy, paint, scene, screen
from pillbox.screen import INK, INVERT, PAPER, TINY

HERO = assets.sprite("hero")
COIN = assets.sprite("coin")


class Page:
    number = 0

    def update(self) -> None:
        if buttons.pressed(buttons.KEY1):
            lazy.switch(main.page, self.number + 1)


class Shapes(Page):
    def draw(self) -> None:
        age = scene.frame()
        screen.clear()
        screen.rect(0, 0, 128, 64)
        screen.line(-9, 70, 40 + age, -5)
        screen.circle(14, 14, 10)
        screen.fill_circle(14, 14, 3 + age % 5, INVERT)
        screen.ellipse(46, 12, 16, 8)
        screen.fill_ellipse(46, 12, 9, 4)
        screen.round_rect(66, 3, 28, 18, 5)
        screen.fill_round_rect(70, 7, 20, 10, 3)
        screen.triangle(98, 20, 110, 2, 125, 17)
        screen.fill_triangle(100, 60, 135, 40 - age, 112, 26, INVERT)
        for shade in range(1, 17):
            screen.pattern(shade)
            screen.fill_rect(6 * shade - 4, 26, 6, 10)
        screen.pattern(COIN)
        screen.fill_circle(20, 50, 12)
        screen.pattern()
        screen.clip(40, 42, 24, 16)
        screen.fill_circle(52, 50, 13)
        screen.clip()
        for x in range(24):
            for y in range(16):
                screen.pixel(70 + x, 57 - y, screen.get_pixel(2 + x, 4 + y))


class Sprites(Page):
    number = 1

    def __init__(self) -> None:
        self.hook = screen.make_sprite("####\n#o..\n#...\n#...", "...#\n...#\n..o#\n####")
        self.turned = paint.transformed(HERO, 2, (0, 45, 90))
        self.spin = screen.Animation((0, 1, 2, 3), period=3)

    def draw(self) -> None:
        x = scene.frame() // 2
        screen.clear()
        screen.fill_rect(30, 0, 22, 12)
        screen.sprite(HERO, -2, 2)
        screen.sprite(HERO, 10, 2, 1, True)
        screen.sprite(HERO, 20, -3, 0, False, True)
        screen.sprite(HERO, 32, 2, color=PAPER)
        screen.sprite(HERO, 48, 2, color=INVERT)
        screen.sprite(COIN, 62, 2, self.spin.frame())
        screen.sprite(self.hook, 74 + x, 4, 1)
        screen.sprite(HERO, 84, 2)
        screen.text(screen.overlap(self.hook, 74 + x, 4, HERO, 84, 2, 1), 98, 2)
        for frame in range(self.turned.frames):
            screen.sprite(self.turned, 2 + 24 * frame, 16, frame)
        screen.circle(92, 30, 11)
        screen.circle(106, 30, 11)
        paint.flood(99, 30)
        screen.sprite(paint.capture(80, 18, 40, 20), 10, 43, 0, False, True)


class Words(Page):
    number = 2

    def __init__(self) -> None:
        self.font = assets.font("runes")
        with assets.open("words.txt", "r") as file:
            self.words = screen.wrap(" ".join(file.read().split()), 80)

    def draw(self) -> None:
        screen.clear()
        screen.text("Déjà ♥", 1, 1, scale=2)
        screen.text("CAB", 84, 2, INK, self.font, 2)
        screen.text(self.words, 64, 19, align="center")
        screen.text("Visit", 1, 40, font=TINY)
        screen.number(main.visits, 3 + screen.text_width("Visit", TINY), 40, font=TINY)
        screen.number(-scene.frame(), 127, 40, align="right")
        screen.text("W", 50, 38, INVERT, None, 5)


PAGES = (Shapes, Sprites, Words)
