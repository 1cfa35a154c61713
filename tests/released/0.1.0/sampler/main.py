"""A page for each part of the SDK. Key 1 turns to the next."""

from pillbox import lazy, saved

visits = saved.get("visits", 0) + 1
saved.put(
    visits=visits,
    kinds=[None, True, -7, 2**40, 0.375, "Déjà ♥", (1, (2, "x")), {"deep": {"er": []}}],
)


def page(number: int) -> object:
    if number < 3:
        from drawing import PAGES

        return PAGES[number]()
    from helpers import PAGES

    return PAGES[number - 3]()


lazy.switch(page, 0)
