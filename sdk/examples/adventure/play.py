"""Walking about the island: the rules that tie the map to the story."""

from collections.abc import Callable

from keys import Keys
from panels import Bag, Prize, Talk
from pillbox import assets, collide, paint, scene, screen, shake, sound, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.particles import Particles
from story import CAST, Item, Progress
from world import Place, Thing, tally

THEME = assets.tune("sounds/theme")
CAVE_THEME = assets.tune("sounds/cave")
SHELL = assets.tune("sounds/shell")
PINCH = assets.tune("sounds/pinch")

HINT_LABEL = "Ask for a hint"
GLOW = 26  # how far the lantern shines


def make_shadow() -> screen.Sprite:
    """A dark square with a soft hole in it."""
    screen.clear(screen.INK)
    for radius, shade in (GLOW, 4), (GLOW - 3, 10), (GLOW - 6, 16):
        screen.pattern(shade)
        screen.fill_circle(GLOW, GLOW, radius, screen.PAPER)
    screen.pattern()
    return paint.capture(0, 0, 2 * GLOW, 2 * GLOW)


SHADOW = make_shadow()


class Play:
    def __init__(self, progress: Progress, on_win: Callable[[str], None]) -> None:
        self.progress = progress
        self.on_win = on_win
        self.keys = Keys()
        self.sparks = Particles()
        self.music: sound.Tune | None = None

    def enter(self) -> None:
        scene.add_menu_item(HINT_LABEL, self.give_hint)
        self.arrive()

    def keep(self) -> None:
        self.progress.store()

    def leave(self) -> None:
        scene.remove_menu_item(HINT_LABEL)

    def say(self, text: str, speaker: str = "", gift: Item | None = None) -> None:
        prize = Prize(self.draw_above_panel, gift, self.bag()) if gift else None
        scene.push(Talk(self.draw_above_panel, text, speaker, prize))

    def bag(self) -> Bag:
        return Bag(self.draw, self.progress, self.use)

    def give_hint(self) -> None:
        self.say(self.progress.hint())

    def arrive(self) -> None:
        self.place = Place(self.progress)
        self.sparks.clear()
        self.hero = self.place.new_hero()
        music = CAVE_THEME if self.place.name == "cave" else THEME
        if music is not self.music:
            self.music = music
            sound.play_music(music)

    def update(self) -> None:
        if self.progress.won:
            self.on_win(tally(self.progress))
            return
        shake.update()
        self.sparks.update()
        self.walk()
        self.meet_crabs()
        self.gather_shells()
        key = self.keys.tapped()
        if key == KEY2:
            scene.push(self.bag())
        elif key == KEY1 and (thing := self.ahead()):
            self.talk_to(thing)

    def walk(self) -> None:
        self.hero.update(self.place.level)
        for way in self.place.ways:
            if collide.things(self.hero, way):
                self.progress.came_from, self.progress.place = self.place.name, way.name
                self.arrive()
                self.keep()  # the player may switch off at any time
                return

    def meet_crabs(self) -> None:
        for crab in self.place.crabs:
            crab.update(self.place.level)
            if collide.things(crab, self.hero):
                sound.play_effect(PINCH)
                shake.start()
                self.hero = self.place.new_hero()

    def gather_shells(self) -> None:
        for shell in self.place.shells:
            if collide.things(shell, self.hero):
                self.place.shells.remove(shell)
                self.progress.shells.append(self.place.tag(shell))
                self.sparks.burst(shell.x + 4, shell.y + 4, 12)
                sound.play_effect(SHELL)
                return

    def ahead(self) -> Thing | None:
        return next((thing for thing in self.place.cast if self.hero.faces(thing)), None)

    def talk_to(self, thing: Thing) -> None:
        part = CAST[thing.name]
        if thing.name in self.progress.done:
            self.say(part.afterwards, thing.name)
        elif part.wants:
            self.say(part.says, thing.name)
        else:
            self.settle(thing, part.says)

    def use(self, item: Item) -> None:
        thing = self.ahead()
        if thing and CAST[thing.name].wants is item:
            self.progress.bag.remove(item)
            self.settle(thing, CAST[thing.name].thanks)
        else:
            self.say(f"The {item.value.lower()} is of no use here.")

    def settle(self, thing: Thing, words: str) -> None:
        part = CAST[thing.name]
        self.progress.done.append(thing.name)
        if self.progress.won:
            self.progress.best = max(self.progress.best, len(self.progress.shells))
        if part.gives:
            self.progress.bag.append(part.gives)
        if not part.afterwards:
            self.place.remove(thing)
        self.keep()
        self.say(words, thing.name, part.gives)

    def draw_above_panel(self) -> None:
        self.draw(height=30)

    def draw(self, height: int = screen.HEIGHT) -> None:
        """The hero is kept within `height` of the top, since a panel may cover the rest."""
        hero = self.hero
        dark = self.place.name == "cave"
        left, top = self.place.view(hero, height)
        screen.clear(screen.INK if dark else screen.PAPER)
        shake.camera(left, top)
        if dark:
            glow_x, glow_y = hero.x + 3 - GLOW, hero.y - GLOW
            screen.clip(glow_x - left + 2, glow_y - top + 2, 2 * GLOW - 4, 2 * GLOW - 4)
            screen.fill_rect(glow_x, glow_y, 2 * GLOW, 2 * GLOW, screen.PAPER)
        self.place.draw()
        hero.draw()
        self.sparks.draw()
        if dark:
            screen.sprite(SHADOW, glow_x, glow_y, color=screen.INK)
            screen.clip()
        if height == screen.HEIGHT and (thing := self.ahead()):
            screen.fill_circle(thing.x + 12, thing.y - 5, 4, screen.PAPER)
            ui.hint(KEY1, "", thing.x + 9, thing.y - 8)
        screen.camera(0, 0)
