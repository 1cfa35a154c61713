"""Puts a game into the situation that a test is about."""

from pillbox_tools.testing import KEY1

PIXEL = 65536
SPEED, CONVEYORS, BULLETS, MINES, ENEMIES = range(5)


def begin(console, speed=0):
    console.press(KEY1)
    console.scene.factors.levels[SPEED] = speed
    return console.scene


def alone(console, x=64, y=50, speed=0):
    """A game with the hero in the middle of a cloud at x, y, and no other platform to come."""
    game = begin(console, speed)
    floor = game.hero.floor
    floor.place(x * PIXEL, y * PIXEL)
    for other in game.platforms.all:
        if other is not floor:
            other.place(0, -100 * PIXEL)
    game.platforms.gap = 10_000 * PIXEL
    game.hero.x = floor.x
    console.step()
    return game


def add_platform(console, x, y):
    platform = console.module("platforms").Platform()
    platform.place(x * PIXEL, y * PIXEL)
    console.scene.platforms.all.append(platform)
    return platform


def give_coin(console):
    game = console.scene
    game.hero.floor.has_coin, game.hero.floor.coin_x = True, game.hero.x
    console.step_until(lambda: not game.hero.floor.has_coin, 3)


def send(console, factor):
    """Have the game send in one hazard, and return it."""
    game = console.scene
    spawner = game.spawners[factor - BULLETS]
    game.factors.levels[factor], spawner.due = 1, game.time
    console.step_until(lambda: spawner.pool[0].alive, 12)
    game.factors.levels[factor] = 0
    return spawner.pool[0]


def watch(console, frames):
    """Step with the hero held away from harm and coins, and yield after each frame."""
    game = console.scene
    game.hero.update = game.collect = lambda *_: None
    game.hero.x, game.hero.y = 64 * PIXEL, 0
    for frame in range(frames):
        console.step()
        yield frame
    assert not game.cause
