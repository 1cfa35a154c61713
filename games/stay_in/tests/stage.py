"""Puts a game into the situation that a test is about."""

import math

from pillbox_tools.testing import KEY1

SPEED, CONVEYORS, BULLETS, MINES, ENEMIES = range(5)


def begin(console, speed=0):
    """A new game, from the title or in place of the one that is running."""
    if console.scene_name == "Title":
        console.press(KEY1)
    else:
        console.game.start_game(0)
        console.step(2, hold=0)
    console.scene.speed_up.level = speed
    return console.scene


def levels(game):
    return [factor.level for factor in game.factors]


def hazards(game):
    return [*game.missiles, *game.enemies]


def alone(console, x=64, y=50, speed=0):
    """A game with the hero in the middle of a cloud at x, y, and no other platform to come."""
    game = begin(console, speed)
    ladders, floor = game.ladders, game.hero.floor
    game.hero.x = floor.x = x
    floor.y = y
    # The ladders must never be empty, so one platform waits far below.
    ladders.platforms, ladders.coins, ladders.gap = [floor], [], math.inf
    add_platform(console, x, 10_000)
    console.step()
    return game


def add_platform(console, x, y):
    platform = console.module("platforms").Platform(x, y)
    console.scene.ladders.platforms.append(platform)
    return platform


def add_coin(console, aside):
    game = console.scene
    game.ladders.coins.append(console.module("platforms").Coin(game.hero.floor, aside))


def give_coin(console):
    add_coin(console, aside=0)
    console.step()


def send(console, index):
    """Have the game send in one hazard of that factor's kind, and return it."""
    game = console.scene
    factor, earlier = game.factors[index], hazards(game)
    factor.level, factor.wait = 1, 0
    console.step()
    factor.level = 0
    [hazard] = [hazard for hazard in hazards(game) if hazard not in earlier]
    return hazard


def watch(console, frames):
    """Step with the hero held away from harm and coins, and yield after each frame."""
    game = console.scene
    game.hero.update = game.collect = lambda *_: None
    game.hero.x, game.hero.y = 64, 0
    for frame in range(frames):
        console.step()
        yield frame
    assert not game.cause
