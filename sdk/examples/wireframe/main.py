"""Needle's Eye: fly through rings before the time runs out. Start reading at `Play`."""

import math
import random
from dataclasses import dataclass
from enum import Enum, auto

from pillbox import assets, buttons, compiled, pause, saved, scene, screen, shake, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.screen import HEIGHT, INK, PAPER, WIDTH
from pillbox.timers import Timer
from space import Camera, Vec3, outline

START_FRAMES, HURRY_FRAMES, CRASH_FRAMES = 1200, 240, 180  # on the clock
FIRST_BONUS, LAST_BONUS = 110, 40  # frames that a ring adds to it
SPEED, BOOSTED_SPEED = 0.33, 0.58  # units a frame
MOST_YAW, MOST_PITCH, AGILITY = 0.5, 0.35, 0.08  # radians, and the share of a turn made in a frame
FLOOR, CEILING = 1.5, 16.0
GAP, SIGHT, GRID = 36.0, 66.0, 14.0  # between rings, to the furthest thing, between ground marks
WIDEST_RING, NARROWEST_RING, SWAY = 4.0, 2.5, 3.5
SPIRE_WIDTH = 0.2  # from the middle to a corner of its foot, for a height of 1
RINGS_TO_HARDEST = 40
RING_POINTS, MOST_STREAK, NEWS_FRAMES = 10, 9, 40

SIGHT_MARK = assets.sprite("sight")
THEME = assets.tune("sounds/theme")
LANDING = assets.tune("sounds/landing")

HOOP = outline([Vec3(1, 0, 0).rolled(math.tau * (n + 0.5) / 8) for n in range(8)])
RING = HOOP + [(start * 1.2, end * 1.2) for start, end in HOOP]
FOOT = [Vec3(SPIRE_WIDTH, 0, 0).yawed(math.tau * (n / 3 + 0.25)) for n in range(3)]
SPIRE = outline(FOOT) + [(corner, Vec3(0, 1, 0)) for corner in FOOT]
GROUND = [(Vec3(x, 0, z), Vec3(x, 0, z + 0.1)) for x in range(-2, 4) for z in range(1, 5)]
HORIZON = [(Vec3(-2, 0, 1), Vec3(2, 0, 1))]


class Kind(Enum):
    RING = auto()
    SWAYING_RING = auto()
    SPIRE = auto()


@compiled
@dataclass
class Thing:
    kind: Kind
    home: Vec3
    size: float
    age: int = 0

    def position(self) -> Vec3:
        sway = SWAY * math.sin(self.age / 40) if self.kind is Kind.SWAYING_RING else 0.0
        return self.home + Vec3(sway, 0, 0)

    def draw(self, camera: Camera) -> None:
        if self.kind is Kind.SPIRE:
            shape = SPIRE
        else:  # only the next ring has two hoops, so that it stands out
            shape = RING if self.home.z - camera.position.z < GAP else HOOP
        camera.draw_shape(shape, self.position(), self.size)


@compiled
@dataclass
class Glider:
    position: Vec3
    yaw: float = 0.0
    pitch: float = 0.0
    speed: float = 0.0

    def fly(self, turn: int, climb: int, speed: float) -> None:
        self.yaw += (turn * MOST_YAW - self.yaw) * AGILITY
        self.pitch += (climb * MOST_PITCH - self.pitch) * AGILITY
        self.speed += (speed - self.speed) * AGILITY
        moved = self.position + Vec3(0, 0, self.speed).pitched(self.pitch).yawed(self.yaw)
        self.position = Vec3(moved.x, min(max(moved.y, FLOOR), CEILING), moved.z)

    def camera(self) -> Camera:
        """It turns less than the glider does, so that the next ring stays in sight."""
        return Camera(self.position, self.yaw / 2, self.pitch / 2, roll=-0.6 * self.yaw)


@compiled
class Course:
    def __init__(self) -> None:
        self.things: list[Thing] = []  # the nearest first
        self.last_ring = Vec3(0, 7, 0)
        self.rings = 0

    def hardness(self) -> float:
        return min(self.rings / RINGS_TO_HARDEST, 1)

    def update(self, z: float) -> Thing | None:
        """Lay out what comes into sight from `z`, and give a thing that has been passed."""
        if self.last_ring.z + GAP < z + SIGHT:
            self.extend()
        for thing in self.things:
            thing.age += 1
        return self.things.pop(0) if self.things[0].home.z <= z else None

    def extend(self) -> None:
        hardness, last = self.hardness(), self.last_ring
        reach = 8 + 5 * hardness
        x = last.x + random.uniform(-reach, reach)
        y = min(max(last.y + random.uniform(-reach, reach) / 2, 5), CEILING - 3)
        for side in (-1, 1) if hardness > 0.25 else (random.choice((-1, 1)),):
            foot = Vec3((last.x + x) / 2 + side * random.uniform(5, 13), 0, last.z + GAP / 2)
            self.things.append(Thing(Kind.SPIRE, foot, random.uniform(12, 22)))
        self.last_ring = Vec3(x, y, last.z + GAP)
        kind = Kind.SWAYING_RING if random.random() < hardness / 2 else Kind.RING
        size = WIDEST_RING + (NARROWEST_RING - WIDEST_RING) * hardness
        self.things.append(Thing(kind, self.last_ring, size))
        self.rings += 1

    def draw(self, camera: Camera) -> None:
        here = camera.position
        corner = Vec3(math.floor(here.x / GRID) * GRID, 0, math.floor(here.z / GRID) * GRID)
        camera.draw_shape(GROUND, corner, GRID)
        camera.draw_shape(HORIZON, here, SIGHT)
        for thing in self.things:
            thing.draw(camera)


class Play:
    def __init__(self) -> None:
        self.glider, self.course = Glider(Vec3(0, 7, 0)), Course()
        self.score, self.streak, self.frames_left = 0, 0, START_FRAMES
        self.best = saved.best()  # from before this game: `keep` may save a new one at any time
        self.news, self.news_timer = "", Timer()

    def enter(self) -> None:
        sound.play_music(THEME)

    def keep(self) -> None:
        saved.record(self.score)

    def update(self) -> None:
        if pause.check():
            return
        shake.update()
        self.news_timer.tick()
        turn = buttons.held(RIGHT) - buttons.held(LEFT)
        climb = buttons.held(UP) - buttons.held(DOWN)
        self.glider.fly(turn, climb, BOOSTED_SPEED if buttons.held(KEY1) else SPEED)
        if thing := self.course.update(self.glider.position.z):
            self.pass_by(thing)
        self.count_down()

    def pass_by(self, thing: Thing) -> None:
        offset = self.glider.position - thing.position()
        match thing.kind:
            case Kind.SPIRE:
                if abs(offset.x) < (thing.size - offset.y) * SPIRE_WIDTH:
                    self.crash()
            case _ if math.hypot(offset.x, offset.y) < thing.size:
                self.win_ring()
            case _:
                self.streak = 0
                self.announce("Missed")
                sound.tone(500, 200, slide_to=250)

    def win_ring(self) -> None:
        self.streak = min(self.streak + 1, MOST_STREAK)
        self.score += RING_POINTS * self.streak
        bonus = round(FIRST_BONUS + (LAST_BONUS - FIRST_BONUS) * self.course.hardness())
        self.frames_left = min(self.frames_left + bonus, START_FRAMES)
        self.announce(f"+{RING_POINTS * self.streak}")
        sound.tone(900 + 110 * self.streak, 120, slide_to=1800 + 220 * self.streak)

    def crash(self) -> None:
        self.streak = 0
        self.frames_left -= CRASH_FRAMES
        self.glider.speed = 0.0
        self.announce("Crash!")
        shake.start(frames=24, strength=4)
        sound.tone(900, 400, slide_to=80, noise=True)

    def announce(self, news: str) -> None:
        self.news = news
        self.news_timer.start(NEWS_FRAMES)

    def count_down(self) -> None:
        self.frames_left = max(self.frames_left - 1, 0)
        if not self.frames_left:
            scene.switch(Ending(self))
        elif self.frames_left <= HURRY_FRAMES and self.frames_left % 60 == 0:
            sound.tone(2400, 40)

    def draw(self) -> None:
        screen.clear(INK)
        shake.camera()
        self.course.draw(self.glider.camera())
        screen.camera()
        self.draw_sight()
        screen.fill_rect(0, 0, WIDTH, 9, PAPER)
        if self.frames_left > HURRY_FRAMES or ui.blink(20):
            screen.text("Time", 1, 1)
        ui.meter(26, 1, 64, self.frames_left, START_FRAMES)
        screen.number(self.score, WIDTH, 1, align="right")
        if self.news_timer.left:
            screen.fill_rect(43, HEIGHT - 9, 42, 9, PAPER)
            screen.text(self.news, WIDTH // 2, HEIGHT - 8, align="center")

    def draw_sight(self) -> None:
        """The spot that the glider is heading for."""
        x = WIDTH // 2 + round(35 * self.glider.yaw)
        y = HEIGHT // 2 - round(35 * self.glider.pitch)
        screen.sprite_centered(SIGHT_MARK, x, y)


class Title:
    def __init__(self) -> None:
        self.best = saved.best()

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Play())

    def draw(self) -> None:
        screen.clear(INK)
        angle = scene.frame() / 50
        camera = Camera(Vec3(0, 0, -6).yawed(angle), angle, pitch=0, roll=0)
        screen.camera(-46, 6)
        camera.draw_shape(RING, Vec3(0, 0, 0), 1.3)
        screen.camera()
        screen.text("Needle's\nEye", 2, 2, PAPER, scale=2)
        ui.hint(LEFT | RIGHT | UP | DOWN, "Fly", 3, 36, PAPER)
        ui.hint(KEY1, "Hold to boost", 3, 45, PAPER)
        ui.hint(KEY2, "Pause", 88, 45, PAPER)
        screen.fill_rect(0, 54, WIDTH, 10, PAPER)
        screen.text(f"Best {self.best}", WIDTH - 2, 56, align="right")
        if ui.blink():
            ui.hint(KEY1, "Start", 3, 56)


class Ending:
    def __init__(self, play: Play) -> None:
        self.play = play
        score, best = play.score, play.best
        self.lines = (f"Score {score}", "New best!" if score > best else f"Best {best}")

    def enter(self) -> None:
        sound.stop()
        sound.play_effect(LANDING)

    def leave(self) -> None:
        sound.stop()  # or the landing's tune would clash with the theme

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.switch(Play())

    def draw(self) -> None:
        self.play.draw()
        ui.prompt(KEY2, "Again", ui.message("TIME UP", self.lines, spare=10))


scene.switch(Title())
