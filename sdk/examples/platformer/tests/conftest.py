"""A bot that plays by the buttons, on the host core. It tries each move in its head first."""

from copy import deepcopy

import pytest

from pillbox_tools.testing import KEY1, LEFT, RIGHT

SOLID, FLOOR, SPIKE, SPRING = 1, 1 | 2, 8, 16
OPENINGS = ([], [RIGHT, RIGHT | KEY1], [0] * 10, [0] * 25, [LEFT] * 12, [0] + [KEY1] * 30)
LOOK_AHEAD, COMMIT = 80, 25  # frames


def habit(hero, level, held):
    """Run right, jump at walls, spikes and gaps, and do not overshoot a floor."""
    row = (hero.y + hero.h) // 8
    if hero.on_ground:
        front = level.flags((hero.x + 12) // 8, row - 1)
        jump = front & (SOLID | SPIKE) or not level.flags((hero.x + 4) // 8, row) & FLOOR
        return RIGHT | KEY1 if jump and not held & KEY1 else RIGHT
    if hero.vy < 0:
        return RIGHT | held & KEY1
    here, ahead = (
        any(level.flags(x // 8, below) & FLOOR for below in range(row, level.rows))
        for x in (hero.x, hero.x + 12)
    )
    return 0 if here and not ahead else RIGHT


def imagine(game, play, opening, held):
    """The buttons of each frame that the rabbit would live through."""
    level, plan = play.level, []
    hero = deepcopy(play.hero)
    enemies = [deepcopy(enemy) for enemy in play.enemies if abs(enemy.x - hero.x) < 128]
    for frame in range(LOOK_AHEAD):
        held = opening[frame] if frame < len(opening) else habit(hero, level, held)
        hero.update(level, bool(held & RIGHT) - bool(held & LEFT), bool(held & KEY1))
        underfoot = level.flags((hero.x + 3) // 8, (hero.y + 7) // 8)
        if underfoot & SPRING and hero.vy >= 0:
            hero.bounce(game.SPRING_BOUNCE)
        for enemy in list(enemies):
            enemy.update(level)
            if game.collide.things(hero, enemy):
                if not game.stomps(hero, enemy):
                    return plan
                enemies.remove(enemy)
                hero.bounce(game.STOMP_BOUNCE)
        if underfoot & SPIKE or hero.y > level.rows * 8 - 16:
            return plan
        plan.append(held)
    return plan


def play_until(console, done=lambda: False):
    while console.scene_name == "Play" and not done():
        plan = [0]
        for opening in OPENINGS:
            plan = max(plan, imagine(console.game, console.scene, opening, console.held), key=len)
            if len(plan) == LOOK_AHEAD:
                break
        for held in plan[:COMMIT]:
            console.step(hold=held)
    console.release()


@pytest.fixture
def bot():
    return play_until
