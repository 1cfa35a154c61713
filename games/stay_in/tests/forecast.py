"""What the bot expects to happen: a rough copy of the game, made from what is on the screen."""

from pillbox_tools.testing import KEY1, LEFT, RIGHT, UP

WIDTH, HEIGHT = 128, 64


class Forecast:
    """Heights are measured against the platforms, which therefore stand still."""

    def __init__(self, game, tuning, hazards, misjudged_x=0):
        hero = game.hero
        self.tuning = tuning
        self.dt = game.dt()
        self.time = 0
        self.x, self.y, self.fall, self.facing = hero.x, hero.y, hero.fall, hero.facing
        self.floor = None
        self.platforms = []  # (x, the hero's y when standing there, slide)
        self.coins = tuple((coin.x, coin.y) for coin in game.ladders.coins if 0 < coin.y < HEIGHT)
        for platform in game.ladders.platforms:
            seen = (platform.x + misjudged_x, platform.y - tuning.HERO_HALF_HEIGHT, platform.slide)
            if platform is hero.floor:
                self.floor = seen
            if platform is hero.floor or 0 < platform.y < HEIGHT:
                self.platforms.append(seen)
        self.enemies = tuple(hazard.x for hazard in hazards if hazard in game.enemies)
        self.missiles = [self._missile(hazard) for hazard in hazards if hazard not in game.enemies]
        self.lasers = tuple(
            (laser.y, laser.direction, tuning.LASER_TIME - laser.age) for laser in game.lasers
        )
        self.held = 0
        self.margin = 0  # the room to leave round hazards and at the screen's edges
        self.gain = 0.0  # coins and kills, worth more the sooner they come
        self.dead = False

    def _missile(self, hazard):
        """Until it has launched, nobody can tell how fast it will go."""
        wait = max(hazard.creep_left, 0)
        speeds = self.tuning.MINE_SPEED if not hazard.dx else self.tuning.BULLET_SPEED
        slowest, fastest = speeds if wait else (hazard.speed, hazard.speed)
        return hazard.x, hazard.y, hazard.dx, wait, slowest, fastest

    def copy(self):
        other = Forecast.__new__(Forecast)
        other.__dict__.update(self.__dict__)
        return other

    @property
    def screen_y(self):
        return self.y - self.tuning.RISE * self.time

    def step(self, held, frames=1):
        tuning, dt = self.tuning, self.dt * frames
        pressed, self.held = held & ~self.held, held
        self.time += dt
        if pressed & UP and self.floor:
            self.floor, self.fall = None, -tuning.JUMP
        if held & (LEFT | RIGHT):
            self.facing = 1 if held & RIGHT else -1
            self.x += self.facing * tuning.WALK * dt
        if self.floor:
            self.x += self.floor[2] * dt
            if abs(self.x - self.floor[0]) > tuning.FOOTING:
                self.floor, self.fall = None, 0
        else:
            self._fly(dt)
        x, y = self.x, self.y - tuning.RISE * self.time
        if not (self.margin < y < HEIGHT and self.margin < x < WIDTH - self.margin):
            self.dead = True
        for coin in self.coins:
            if abs(coin[1] - self.y) < tuning.COIN_REACH > abs(coin[0] - x):
                self.coins = tuple(other for other in self.coins if other is not coin)
                self.gain += 1 - self.time / 6
        if self.missiles:
            self._dodge(x, y)
        if pressed & KEY1:
            self.lasers += ((y + tuning.MUZZLE_Y, self.facing, self.time + tuning.LASER_TIME),)
        if self.enemies:
            self._fight(x, y)

    def _fly(self, dt):
        tuning, before, fall = self.tuning, self.y, self.fall
        self.fall = min(fall + tuning.GRAVITY * dt, tuning.FASTEST_FALL)
        self.y += ((fall + self.fall) / 2 + tuning.RISE) * dt
        for platform in self.platforms:
            if before < platform[1] <= self.y:
                spare = tuning.FOOTING - abs(self.x - platform[0])
                if spare >= 0:
                    self.floor, self.y = platform, platform[1]
                    self.gain -= max(5 - spare, 0)  # a landing by the toes may fail

    def _dodge(self, x, y):
        tuning = self.tuning
        reach_x, reach_y = tuning.REACH_X + self.margin, tuning.REACH_Y + self.margin
        for start_x, start_y, dx, wait, slowest, fastest in self.missiles:
            if dx and abs(y - start_y) < reach_y:
                ahead, reach = (x - start_x) * dx, reach_x
            elif not dx and abs(x - start_x) < reach_x:
                ahead, reach = start_y - y, reach_y
            else:
                continue
            ahead -= tuning.CREEP * min(self.time, wait)
            flown = max(self.time - wait, 0)
            if slowest * flown - reach < ahead < fastest * flown + reach:
                self.dead = True

    def _fight(self, x, y):
        tuning = self.tuning
        for enemy in self.enemies:
            side = 1 if enemy > x else -1
            if abs(enemy - x) - tuning.ENEMY_SPEED * self.time < tuning.REACH_X + self.margin:
                self.dead = True
            for height, direction, until in self.lasers:
                sunk = abs(y - tuning.ENEMY_HOVER - height) <= tuning.ENEMY_HALF_HEIGHT
                if sunk and direction == side and self.time < until:
                    self.enemies = tuple(other for other in self.enemies if other != enemy)
                    self.gain += 1.5 - self.time / 6
                    break
