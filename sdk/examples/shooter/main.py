"""Sharp Corners: one small ship against five polygons. Start reading at `Play`."""

import random

from pillbox import assets, buttons, collide, maths, pause, saved, scene, screen, shake, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.paint import transformed
from pillbox.particles import Particles
from pillbox.screen import HEIGHT, INK, PAPER, WIDTH
from pillbox.swarm import Swarm
from pillbox.timers import Timer

LIVES = 4
SPEED, FIRING_SPEED = 1.25, 0.625  # pixels a frame: firing slows the ship, for fine steering
RELOAD_FRAMES, SHIELD_FRAMES, REST_FRAMES = 6, 120, 150
AIMED_SPEED, FAN_SPEED = 0.7, 0.4  # of a drone's bullets, and a boss's
DRONE_HEALTH, BOSS_HEALTH = 3, 150
DRONES, DRONE_FRAMES = 10, 70  # before each boss
GEM_POINTS, DRONE_POINTS, BOSS_POINTS, LIFE_POINTS = 5, 50, 1000, 500
TOP = 9  # of the space below the score

SHIP = assets.sprite("sprites/ship")
GEM = transformed(assets.sprite("sprites/gem"), angles=(0, 45))
THEME = assets.tune("sounds/theme")
FANFARE = assets.tune("sounds/fanfare")

# A swarm takes a while to make, so every game uses the same ones.
stars = Swarm(assets.sprite("sprites/star"), 11, edges="wrap")
shots = Swarm(assets.sprite("sprites/shot"), 16)
bullets = Swarm(assets.sprite("sprites/bullet"), 320, inset=1)
gems = Swarm(GEM, 160, period=6)
sparks = Particles(60, speed=2, gravity=0, life=30, size=2)


class Kind:
    """A shape, and how it fights.

    It turns by `spin` degrees a frame. Every `reload` frames, each corner throws a fan of `fan`
    bullets that is `arc` degrees wide, so the pattern in the sky comes from the shape itself.
    """

    def __init__(
        self, name: str, sides: int, size: int, spin: float, reload: int, fan: int, arc: int
    ) -> None:
        self.name, self.size, self.spin = name, size, spin
        self.reload, self.fan, self.arc = reload, fan, arc
        self.angles = range(0, 360, 360 // sides)
        self.corners = [(maths.cos(angle, size), maths.sin(angle, size)) for angle in self.angles]


BOSSES = (
    Kind("Triangle", sides=3, size=11, spin=1.3, reload=30, fan=7, arc=50),
    Kind("Square", sides=4, size=12, spin=-1.1, reload=20, fan=6, arc=18),
    Kind("Pentagon", sides=5, size=12, spin=0.5, reload=36, fan=12, arc=36),
    Kind("Hexagon", sides=6, size=13, spin=-2.3, reload=9, fan=2, arc=8),
    Kind("Octagon", sides=8, size=14, spin=0.15, reload=28, fan=9, arc=15),
)


class Ship:
    """Only the three pixels by three round its `x` and `y` can be hit."""

    def __init__(self) -> None:
        self.x, self.y = 16.0, 36.0
        self.reload = Timer()
        self.shield = Timer()

    def update(self) -> None:
        self.reload.tick()
        self.shield.tick()
        speed = FIRING_SPEED if buttons.held(KEY1) else SPEED
        self.x += speed * (buttons.held(RIGHT) - buttons.held(LEFT))
        self.y += speed * (buttons.held(DOWN) - buttons.held(UP))
        self.x = maths.clamp(self.x, 4, WIDTH - 5)
        self.y = maths.clamp(self.y, TOP + 3, HEIGHT - 3)
        if buttons.held(KEY1) and not self.reload.left:
            shots.add(self.x + 4, self.y, vx=4)
            self.reload.start(RELOAD_FRAMES)

    def draw(self) -> None:
        if self.shield.left > 30 or self.shield.left % 8 > 3:
            screen.circle(self.x, self.y, 8, color=PAPER)
        screen.sprite_centered(SHIP, self.x, self.y, scene.frame() // 4)


class Foe:
    def __init__(self, kind: Kind, y: float, scale: float, health: int) -> None:
        self.kind, self.scale, self.health = kind, scale, health
        self.radius = kind.size * scale
        self.x, self.y = WIDTH + self.radius, y
        self.age = 0
        self.flash = Timer()

    def update(self, ship: Ship) -> None:
        self.age += 1
        self.flash.tick()
        r = self.radius
        if hits := shots.remove_in(self.x - r, self.y - r, 2 * r, 2 * r):
            self.health -= hits
            self.flash.start(2)

    def draw(self) -> None:
        corners, x, y, angle = self.kind.corners, self.x, self.y, self.age * self.kind.spin
        screen.fill_polygon(corners, x, y, angle, self.scale, color=INK)
        screen.polygon(corners, x, y, angle, self.scale, color=PAPER)
        core = self.scale * (0.55 if self.flash.left else 0.4)
        screen.fill_polygon(corners, x, y, -2 * angle, core, color=PAPER)


class Drone(Foe):
    """A small copy of the boss, which drifts past and shoots at the ship."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(kind, random.randint(TOP + 10, HEIGHT - 10), 0.45, DRONE_HEALTH)

    def update(self, ship: Ship) -> None:
        super().update(ship)
        self.x -= 0.4
        self.y += maths.cos(3 * self.age, 30) / 100
        if self.age % 70 == 25 and self.x > WIDTH / 2:
            aim = maths.angle(ship.x - self.x, ship.y - self.y)
            count = len(self.kind.corners)
            bullets.spray(self.x, self.y, count, AIMED_SPEED, angle=aim, arc=12 * count)


class Boss(Foe):
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind, 36, 1, BOSS_HEALTH)

    def update(self, ship: Ship) -> None:
        super().update(ship)
        kind = self.kind
        self.x = maths.approach(self.x, 98, 0.5)
        self.y = 36 + maths.sin(self.age // 2, 100) / 10
        if self.age % kind.reload == 0:
            for corner in kind.angles:
                angle = corner + round(self.age * kind.spin)
                x = self.x + maths.cos(angle, kind.size) - 1
                y = self.y + maths.sin(angle, kind.size) - 1
                bullets.spray(x, y, kind.fan, FAN_SPEED, angle=angle, arc=kind.arc)


class Play:
    def __init__(self, stage: int) -> None:
        self.first_stage = self.stage = stage
        self.score, self.lives = 0, LIVES
        self.best = saved.best()  # from before this game: `keep` may save a new one at any time
        self.ship = Ship()
        self.foes: list[Foe] = []
        self.boss: Boss | None = None
        self.drones_left = DRONES
        self.next_foe = Timer(DRONE_FRAMES, repeat=True)
        self.rest = Timer()  # runs after a boss, or the last life
        for things in (stars, shots, bullets, gems, sparks):
            things.clear()
        for y in range(TOP, HEIGHT, 5):
            stars.add(random.randrange(WIDTH), y, vx=-random.uniform(0.8, 2))

    def enter(self) -> None:
        sound.play_music(THEME)

    def keep(self) -> None:
        saved.record(self.score)

    def update(self) -> None:
        if pause.check():
            return
        for things in (stars, shots, bullets, gems, sparks):
            things.update()
        shake.update()
        if self.lives:
            self.ship.update()
            self.collect_gems()
        if self.rest.left:
            self.take_a_rest()
        else:
            self.send_foes()
            self.fight()

    def send_foes(self) -> None:
        if self.next_foe.tick():
            if self.drones_left:
                self.drones_left -= 1
                self.foes.append(Drone(BOSSES[self.stage]))
            elif not self.foes:
                self.boss = Boss(BOSSES[self.stage])
                self.foes.append(self.boss)
                sound.tone(200, 700, slide_to=1200)

    def fight(self) -> None:
        ship = self.ship
        hit = bullets.count_in(ship.x - 1, ship.y - 1, 3, 3) > 0
        for foe in self.foes:
            foe.update(ship)
            if foe.health <= 0:
                self.destroy(foe)
            elif collide.circles(ship.x, ship.y, 1, foe.x, foe.y, foe.radius):
                hit = True
        self.foes = [foe for foe in self.foes if foe.health > 0 and foe.x > -foe.radius]
        if hit and not ship.shield.left and not self.rest.left:
            self.lose_life()

    def destroy(self, foe: Foe) -> None:
        if foe is self.boss:
            self.boss = None
            self.score += BOSS_POINTS
            self.lives = min(self.lives + 1, LIVES)
            self.finish_stage()
            self.rest.start(REST_FRAMES)
            sparks.burst(foe.x, foe.y, count=40)
            shake.start(frames=40, strength=4)
            sound.play_effect(FANFARE)
        else:
            self.score += DRONE_POINTS
            sparks.burst(foe.x, foe.y, count=12)
            gems.spray(foe.x, foe.y, 3, 0.8, angle=180, arc=24)
            sound.tone(1600, 120, slide_to=400, noise=True)

    def finish_stage(self) -> None:
        """It is saved at once, since the player may switch off during the rest."""
        if self.stage == len(BOSSES) - 1:
            self.score += self.lives * LIFE_POINTS
        elif self.stage >= saved.get("reached", 0):
            saved.put(reached=self.stage + 1)
        self.keep()

    def lose_life(self) -> None:
        ship = self.ship
        self.lives -= 1
        ship.shield.start(SHIELD_FRAMES)
        bullets.remove_in(ship.x - 16, ship.y - 16, 32, 32)
        sparks.burst(ship.x, ship.y, count=24)
        shake.start()
        sound.tone(900, 450, slide_to=80, noise=True)
        if not self.lives:
            sound.stop(effect=False)
            self.rest.start(REST_FRAMES)

    def collect_gems(self) -> None:
        if count := gems.remove_in(self.ship.x - 6, self.ship.y - 6, 13, 13):
            self.score += count * GEM_POINTS
            if not sound.playing(music=False):
                sound.tone(2640, 20)

    def take_a_rest(self) -> None:
        if self.lives:
            self.turn_bullets_to_gems()
        if not self.rest.tick():
            return
        if self.lives and self.stage + 1 < len(BOSSES):
            self.stage += 1
            self.drones_left = DRONES
        else:
            scene.switch(Ending(self))

    def turn_bullets_to_gems(self) -> None:
        """A few in each frame, oldest first, so that the change sweeps across the sky."""
        for _ in range(min(len(bullets), 3)):
            x, y, _, _ = bullets.get(0)
            bullets.remove(0)
            gems.spray(x, y, 1, 1.5, angle=maths.angle(self.ship.x - x, self.ship.y - y))

    def draw(self) -> None:
        screen.clear(INK)
        shake.camera()
        for things in (stars, gems, shots, sparks):
            things.draw(color=PAPER)
        for foe in self.foes:
            foe.draw()
        if self.lives:
            self.ship.draw()
        bullets.draw(color=PAPER)
        screen.camera()
        screen.fill_rect(0, 0, WIDTH, TOP, color=PAPER)
        screen.text("♥" * self.lives + "♡" * (LIVES - self.lives), 1, 1)
        screen.number(self.score, WIDTH, 1, align="right")
        if self.boss:
            ui.meter(34, 1, 58, self.boss.health, BOSS_HEALTH)
        else:
            screen.text(BOSSES[self.stage].name, 64, 1, align="center")


class Title:
    def __init__(self) -> None:
        self.best = saved.best()
        self.reached = maths.clamp(saved.get("reached", 0), 0, len(BOSSES) - 1)
        self.stage = 0

    def update(self) -> None:
        step = buttons.pressed(RIGHT) - buttons.pressed(LEFT)
        self.stage = (self.stage + step) % (self.reached + 1)
        if buttons.pressed(KEY1):
            scene.switch(Play(self.stage))

    def draw(self) -> None:
        kind = BOSSES[self.stage]
        screen.clear(INK)
        for ring in range(1, 4):
            scale = 7 * ring / kind.size
            screen.polygon(kind.corners, 105, 22, scene.frame() * 2 / ring, scale, color=PAPER)
        screen.text("Sharp\nCorners", 3, 3, color=PAPER, scale=2)
        if self.reached:
            ui.hint(LEFT | RIGHT, kind.name, 3, 45, color=PAPER)
        else:
            ui.hint(KEY1, "Hold to fire", 3, 45, color=PAPER)
        ui.hint(KEY2, "Pause", 86, 45, color=PAPER)
        screen.fill_rect(0, 54, WIDTH, 10, color=PAPER)
        screen.text(f"Best {self.best}", WIDTH - 2, 56, align="right")
        if ui.blink():
            ui.hint(KEY1, "Start", 3, 56)


class Ending:
    def __init__(self, play: Play) -> None:
        self.play = play
        score, best = play.score, play.best
        self.title = "ALL ROUNDED OFF!" if play.lives else "GAME OVER"
        self.lines = (f"Score {score}", "New best!" if score > best else f"Best {best}")

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.switch(Play(self.play.first_stage))
        elif buttons.pressed(KEY1) and scene.frame() > 30:  # not a shot that came too late
            scene.switch(Title())

    def draw(self) -> None:
        self.play.draw()
        y = ui.message(self.title, self.lines, spare=10)
        ui.hint(KEY1, "Title", ui.hint(KEY2, "Again", 26, y), y)


scene.switch(Title())
