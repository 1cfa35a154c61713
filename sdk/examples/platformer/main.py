"""Hop Home: a rabbit runs home through three Tiled maps. Start reading at `Play`."""

from pillbox import assets, buttons, collide, maths, pause, saved, scene, screen, shake, sound, ui
from pillbox.body import Body
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.particles import Particles
from pillbox.platformer import Platformer
from pillbox.screen import HEIGHT, PAPER, WIDTH, Animation, TileMap
from pillbox.timers import Timer

LIVES = 5
JUMP, STOMP_BOUNCE, SPRING_BOUNCE = 27, 18, 54  # pixels high
BEETLE_SPEED = 0.375
COIN_POINTS, STOMP_POINTS, LIFE_POINTS = 10, 25, 100
FALL_FRAMES, CHEER_FRAMES, BANNER_FRAMES = 60, 100, 90

TILE = 8
EYE_LEVEL = 32  # how far down the screen the rabbit stands
COIN, SPIKE, SPRING = 4, 8, 16  # the tiles' flags, as rom.toml gives them out

LEVELS = ("meadow", "mine", "treetops")
BACKDROPS = assets.sprite("backdrops")  # a frame for each level
RABBIT = assets.sprite("sprites/rabbit")
BEETLE = assets.sprite("sprites/beetle")
BAT = assets.sprite("sprites/bat")
FLAG = assets.sprite("sprites/flag")
MACE = assets.sprite("sprites/mace")
THEME = assets.tune("sounds/theme")
FANFARE = assets.tune("sounds/fanfare")

STANDING, LEAPING = 0, 3  # the rabbit's frames
RUNNING = Animation((1, 0, 2, 0), period=4)
FLUTTER = Animation((0, 1), period=8)


class Enemy(Body):
    """Its home is where the map puts it."""

    size = 7, 5

    def __init__(self, x: int, y: int) -> None:
        super().__init__(x, y, *self.size)
        self.home_x, self.home_y = x, y
        self.go_home()

    def go_home(self) -> None:
        self.x, self.y = self.home_x, self.home_y
        self.way, self.angle = -1, 0


class Beetle(Enemy):
    """Walks until it meets a wall or a drop, and turns round."""

    size = 8, 6

    def update(self, level: TileMap) -> None:
        self.move(level, self.way * BEETLE_SPEED, 1)
        nose = self.x + self.w if self.way > 0 else self.x - 1
        floor = level.flags(nose // TILE, (self.y + self.h) // TILE)
        if self.hit_x or (self.hit_y and not floor):
            self.way = -self.way

    def draw(self) -> None:
        screen.sprite(BEETLE, self.x - 1, self.y - 1, FLUTTER.frame(), flip_x=self.way < 0)


class Bat(Enemy):
    """Flies in a figure of eight, through any wall."""

    def update(self, level: TileMap) -> None:
        self.angle += 2
        self.x = self.home_x + maths.sin(self.angle, 14)
        self.y = self.home_y + maths.sin(2 * self.angle, 5)

    def draw(self) -> None:
        screen.sprite(BAT, self.x - 2, self.y - 1, FLUTTER.frame())


class Mace(Enemy):
    """Swings in a circle, and cannot be stomped on."""

    def update(self, level: TileMap) -> None:
        self.angle += 2
        self.x = self.home_x + maths.cos(self.angle, 18)
        self.y = self.home_y + maths.sin(self.angle, 18)

    def draw(self) -> None:
        screen.line(self.home_x + 3, self.home_y + 2, self.x + 3, self.y + 2)
        screen.circle(self.home_x + 3, self.home_y + 2, 2)
        screen.turned_sprite(MACE, self.x + 3, self.y + 2, angle=self.angle)


# By the class that each object has in Tiled.
ENEMIES: dict[str, type[Beetle | Bat | Mace]] = {"beetle": Beetle, "bat": Bat, "mace": Mace}


def stomps(hero: Platformer, enemy: Enemy) -> bool:
    from_above = hero.vy > 0 and hero.y + hero.h <= enemy.y + enemy.h
    return from_above and not isinstance(enemy, Mace)


class Play:
    def __init__(self, best: int, number: int = 0, score: int = 0, lives: int = LIVES) -> None:
        self.best = best  # from before this game, since `keep` may save a new one at any time
        self.number, self.score, self.lives = number, score, lives
        self.level = assets.tilemap(f"levels/{LEVELS[number]}")
        self.enemies: list[Beetle | Bat | Mace] = []
        self.flags: list[tuple[int, int]] = []
        for thing in self.level.objects:
            kind, x, y = thing["type"], int(thing["x"]), int(thing["y"])
            if kind in ENEMIES:
                self.enemies.append(ENEMIES[kind](x, y))
            elif kind == "flag":
                self.flags.append((x, y))
            elif kind == "door":
                self.door = Body(x, y, thing["width"], thing["height"])
        self.checkpoint = min(self.flags)
        self.dust = Particles(40, size=2)
        self.falling = Timer()
        self.cheering = Timer()
        self.respawn()

    def respawn(self) -> None:
        for enemy in self.enemies:  # one may have wandered up to the flag
            enemy.go_home()
        x, y = self.checkpoint
        self.hero = Platformer(x + TILE, y + 6, 6, 10, jump=JUMP)
        self.camera_y = y - EYE_LEVEL
        self.follow_hero()
        sound.play_music(THEME)

    def keep(self) -> None:
        saved.record(self.score)

    def update(self) -> None:
        if pause.check():
            return
        shake.update()
        self.dust.update()
        if self.cheering.left:
            self.cheer()
        elif self.falling.left:
            self.fall()
        else:
            self.run()
            self.touch_tiles()
            self.meet_enemies()
        self.follow_hero()

    def run(self) -> None:
        hero = self.hero
        hero.drop = buttons.held(DOWN)
        hero.update(self.level, buttons.held(RIGHT) - buttons.held(LEFT), buttons.held(KEY1 | UP))
        hero.x = maths.clamp(hero.x, 0, self.level.columns * TILE - hero.w)
        if hero.jumped:
            sound.tone(520, 90, slide_to=1040)
        for flag in self.flags:
            if self.checkpoint[0] < flag[0] <= hero.x:
                self.checkpoint = flag
                self.dust.burst(*flag, count=12)
                sound.tone(1320, 200, slide_to=2640)
        if hero.y > self.level.rows * TILE:
            self.lose_life()
        elif hero.on_ground and collide.things(hero, self.door):
            if self.number == len(LEVELS) - 1:
                self.score += self.lives * LIFE_POINTS
            self.cheering.start(CHEER_FRAMES)
            sound.play_music(FANFARE, loop=False)

    def touch_tiles(self) -> None:
        hero = self.hero
        column = (hero.x + hero.w // 2) // TILE
        feet = (hero.y + hero.h - 3) // TILE  # spikes and springs fill only the foot of a cell
        for row in range(hero.y // TILE, feet + 1):
            if self.level.flags(column, row) & COIN:
                self.level.set(column, row, 0)
                self.score += COIN_POINTS
                self.dust.burst(column * TILE + 4, row * TILE + 4, count=4)
                sound.tone(1980, 60, slide_to=2640)
        underfoot = self.level.flags(column, feet)
        if underfoot & SPRING and hero.vy >= 0:
            hero.bounce(SPRING_BOUNCE)
            sound.tone(260, 250, slide_to=1560)
        elif underfoot & SPIKE and hero.on_ground:
            self.lose_life()

    def enemies_in_sight(self) -> list[Beetle | Bat | Mace]:
        """The others stand still, and cost next to nothing."""
        left, right = self.camera_x - 48, self.camera_x + WIDTH + 48
        return [enemy for enemy in self.enemies if left < enemy.x < right]

    def meet_enemies(self) -> None:
        hero = self.hero
        for enemy in self.enemies_in_sight():
            enemy.update(self.level)
            if not collide.things(hero, enemy):
                continue
            if stomps(hero, enemy):
                self.enemies.remove(enemy)
                self.score += STOMP_POINTS
                self.dust.burst(enemy.x + 4, enemy.y, count=12)
                hero.bounce(STOMP_BOUNCE)
                sound.tone(900, 90, slide_to=300, noise=True)
            else:
                self.lose_life()
            return

    def lose_life(self) -> None:
        if not self.falling.left:
            self.lives -= 1
            self.falling.start(FALL_FRAMES)
            shake.start()
            sound.stop()
            sound.tone(1200, 600, slide_to=120)

    def fall(self) -> None:
        if self.falling.tick():
            if self.lives:
                self.respawn()
            else:
                scene.switch(Ending(self))

    def cheer(self) -> None:
        self.hero.update(self.level, 0, jump=self.cheering.left % 25 > 18)
        self.dust.burst(self.door.x + 4, self.door.y - 12, count=1)
        if self.cheering.tick():
            if self.number + 1 < len(LEVELS):
                lives = min(self.lives + 1, LIVES)
                scene.switch(Play(self.best, self.number + 1, self.score, lives))
            else:
                scene.switch(Ending(self))

    def follow_hero(self) -> None:
        y = self.hero.y - EYE_LEVEL
        if not self.hero.on_ground:  # in a jump the camera waits, so that the ground stays in sight
            y = maths.clamp(self.camera_y, y, y + 22)
        y = maths.approach(self.camera_y, y, 3)
        self.camera_x = maths.clamp(self.hero.x - 52, 0, self.level.columns * TILE - WIDTH)
        self.camera_y = maths.clamp(y, 0, self.level.rows * TILE - HEIGHT)

    def draw(self) -> None:
        self.draw_world()
        if self.falling.left:
            age = FALL_FRAMES - self.falling.left
            y = self.hero.y + age * (age - 28) / 12  # up a little, and then off the screen
            screen.turned_sprite(RABBIT, self.hero.x + 3, y, angle=14 * age, frame=LEAPING)
        else:
            self.draw_hero()
        screen.camera()
        screen.fill_rect(0, 0, WIDTH, 9)
        screen.text("♥" * self.lives + "♡" * (LIVES - self.lives), 1, 1, color=PAPER)
        screen.number(self.score, WIDTH, 1, color=PAPER, align="right")
        if scene.frame() < BANNER_FRAMES:
            screen.text(f"The {LEVELS[self.number]}", 68, 1, color=PAPER, align="center")

    def draw_world(self) -> None:
        screen.clear()
        # What is far away scrolls slowly.
        for x in range(-(self.camera_x // 4 % BACKDROPS.width), WIDTH, BACKDROPS.width):
            screen.sprite(BACKDROPS, x, 8, self.number)
        shake.camera(self.camera_x, self.camera_y)
        screen.tilemap(self.level, 0, 0)
        for x, y in self.flags:
            screen.sprite(FLAG, x, y, 1 + FLUTTER.frame() if x <= self.checkpoint[0] else 0)
        for enemy in self.enemies_in_sight():
            enemy.draw()
        self.dust.draw()

    def draw_hero(self) -> None:
        hero = self.hero
        frame = (RUNNING.frame() if hero.vx else STANDING) if hero.on_ground else LEAPING
        screen.sprite(RABBIT, hero.x - 2, hero.y - 2, frame, flip_x=hero.facing < 0)


class Title:
    def __init__(self) -> None:
        self.best = saved.best()
        self.level = assets.tilemap("levels/meadow")

    def enter(self) -> None:
        sound.play_music(THEME)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Play(self.best))

    def draw(self) -> None:
        screen.clear()
        screen.tilemap(self.level, 0, HEIGHT - self.level.rows * TILE)
        hop = maths.sin(int(sound.beat() % 1 * 180), 8)  # it lands on each beat of the music
        screen.turned_sprite(RABBIT, 16, 36 - hop, scale=2, frame=LEAPING if hop > 2 else STANDING)
        screen.text("Hop Home", 80, 2, scale=2, align="center")
        ui.hint(KEY1, "Jump", ui.hint(LEFT | RIGHT, "Run", 38, 21), 21)
        ui.hint(KEY2, "Pause", 79, 30)
        screen.fill_rect(0, 54, WIDTH, 10)
        screen.text(f"Best {self.best}", WIDTH - 2, 56, color=PAPER, align="right")
        if ui.blink():
            ui.hint(KEY1, "Start", 3, 56, color=PAPER)


class Ending:
    def __init__(self, play: Play) -> None:
        self.play = play
        score, best = play.score, play.best
        self.title = "HOME AT LAST!" if play.lives else "GAME OVER"
        self.lines = (f"Score {score}", "New best!" if score > best else f"Best {best}")

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.switch(Play(saved.best()))

    def draw(self) -> None:
        self.play.draw_world()
        screen.camera()
        ui.prompt(KEY2, "Again", ui.message(self.title, self.lines, spare=10))


scene.switch(Title())
