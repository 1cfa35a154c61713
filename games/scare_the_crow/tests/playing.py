"""What the tests share. Unlike the bot, they may look at the hidden word."""

from pillbox_tools.testing import KEY1

from .bot import EXPERT, KEYS, NORMAL, Bot, route

DIVE = 42  # frames
RESULT = 50  # until a result listens to the keys


def start(console, difficulty=NORMAL, timers=False):
    Bot(console, EXPERT._replace(reaction=2, tap=4, vocabulary=0)).start(difficulty, timers)
    return console.scene.run


def resume(console):
    console.step(2)
    console.press(KEY1)
    console.step()
    console.step(hold=KEY1)  # Continue; the run has not had a frame yet
    console.release()
    return console.scene.run


def choose(console, keys):
    for key in keys:
        for button in [*route(console.scene.run.cursor, key), KEY1]:
            console.press(button)


def absent(run):
    return [letter for letter in KEYS[:26] if letter not in run.word and letter not in run.wrong]


def hidden(run):
    return list(dict.fromkeys(letter for letter in run.word if letter not in run.shown))


def miss(console, times=1):
    for _ in range(times):
        choose(console, absent(console.scene.run)[0])
        console.step(DIVE)


def solve(console):
    choose(console, hidden(console.scene.run))


def go_on(console):
    console.step(RESULT)
    console.press(KEY1)
