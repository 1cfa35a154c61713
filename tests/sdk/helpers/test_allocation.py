"""Counts calls of the allocator on the chip core, which sees the frames of large functions too."""

from benchmarks.drawing import measure

SETUP = (
    "global box, timer, items, hero, choices, entry, spark, table, tune; "
    "global body, buttons, collide, maths, paint, pause, shake, sound, ui; "
    "from pillbox import body, buttons, collide, effect, maths, menu, name_entry, paint, pause; "
    "from pillbox import leaderboard, platformer, shake, sound, timers, ui; "
    "box = body.Body(1, 2, 3, 4); timer = timers.Timer(3, True); items = [1, 2, 3]; "
    "hero = platformer.Platformer(16, 8, 6, 8); choices = menu.Menu(('a', 'b', 'c'), 2); "
    "entry = name_entry.NameEntry(name='AL'); spark = effect.Effect(); spark.start(ink8, 1, 2); "
    "table = leaderboard.Leaderboard(); table.add('AL', 120); tune = sound.tune('c d'); "
    "shake.start()"
)
EVERY_FRAME = [
    "collide.boxes(1, 2, 3, 4, 2, 3, 4, 5); collide.things(box, box)",
    "collide.point(1, 2, 0, 0, 9, 9); collide.circles(1, 2, 3, 4, 5, 6)",
    "timer.tick(); timer.seconds(); timer.start()",
    "maths.approach(9, 0, 2); maths.between(1, 9, 2, 5); maths.sign(4); maths.clamp(1, 2, 3)",
    "maths.cos(maths.angle(-300, 200), 1000); maths.chance(5); maths.shuffle(items)",
    "hero.update(level, 1, True); hero.move(level, -1, 9)",
    "shake.update(); shake.camera(); spark.update(); spark.draw()",
    "ui.prompt(63, 'Go', ui.message('Title', ('a', 'b'), 10)); ui.meter(0, 0, 30, 1, 3)",
    "paint.flood(5, 5, 2)",
    "choices.update(); choices.draw(0, 0, 80)",
    "entry.update(); entry.draw()",
    "pause.check(); buttons.held(1); buttons.repeated(1); table.draw(0, 0, 128)",
    "sound.tone(20000, 21000, 1, True); sound.play_effect(tune); sound.play_music(tune)",
]


def test_helpers_given_integers_allocate_nothing():
    costs = measure([SETUP, *EVERY_FRAME])[1:]
    assert [call for call, cost in zip(EVERY_FRAME, costs, strict=True) if cost.allocations] == []
