"""What the helpers take from the heap on the chip core.

A bytecode function with many locals borrows its frame from the heap, which takes time but leaves
nothing to collect. That will do for a call made once a frame, but not for one made for each thing.
"""

from tests.support.drawing_costs import garbage, measure

SETUP = (
    "global box, timer, items, hero, choices, entry, spark, table, tune, dots; "
    "global body, buttons, collide, maths, paint, pause, shake, sound, ui; "
    "from pillbox import body, buttons, collide, effect, maths, menu, name_entry, paint, pause; "
    "from pillbox import leaderboard, platformer, shake, sound, timers, ui; "
    "box = body.Body(1, 2, 3, 4); timer = timers.Timer(3, True); items = [1, 2, 3]; "
    "hero = platformer.Platformer(16, 8, 6, 8); choices = menu.Menu(('a', 'b', 'c'), 2); "
    "entry = name_entry.NameEntry(name='AL'); spark = effect.Effect(); spark.start(ink8, 1, 2); "
    "table = leaderboard.Leaderboard(); table.add('AL', 120); tune = sound.tune('c d'); "
    "from pillbox import particles; dots = particles.Particles(); shake.start()"
)
FOR_EACH_THING = [
    "collide.boxes(1, 2, 3, 4, 2, 3, 4, 5); collide.things(box, box)",
    "collide.point(1, 2, 0, 0, 9, 9); collide.circles(1, 2, 3, 4, 5, 6)",
    "timer.tick(); timer.seconds()",
    "maths.approach(9, 0, 2); maths.sign(4); maths.clamp(1, 2, 3)",
    "maths.between(1, 9, 2, 5); maths.cos(maths.angle(-300, 200), 1000); maths.chance(5)",
    "hero.update(level, 1, True); hero.move(level, -1, 9)",
    "spark.update(); spark.draw()",
    "buttons.held(1); buttons.repeated(1); screen.sprite_centered(ink8, 1, 2)",
]
ONCE_A_FRAME = [
    "shake.update(); shake.camera(); maths.shuffle(items); pause.check(); timer.start()",
    "dots.burst(9, 9); dots.emit(1, 2, 1); dots.update(); dots.draw()",
    "ui.prompt(63, 'Go', ui.message('Title', ('a', 'b'), 10)); ui.meter(0, 0, 30, 1, 3)",
    "paint.flood(5, 5, 2)",
    "choices.update(); choices.draw(0, 0, 80)",
    "entry.update(); entry.draw(); table.draw(0, 0, 128)",
    "sound.tone(20000, 21000, 1, True); sound.play_effect(tune); sound.play_music(tune)",
]


def test_helpers_for_inner_loops_allocate_nothing_given_integers():
    costs = zip(FOR_EACH_THING, measure([SETUP, *FOR_EACH_THING])[1:], strict=True)
    assert [call for call, cost in costs if cost.allocations] == []


def test_the_other_helpers_leave_no_garbage_given_integers():
    wasteful = "[items]"
    calls = [*ONCE_A_FRAME, wasteful]
    left = zip(calls, garbage([SETUP, *calls])[1:], strict=True)
    assert [call for call, size in left if size] == [wasteful]
