"""Keeps every kind of thing that a save of 0.2.0 could hold, by all three ways of saving."""

from pillbox import buttons, leaderboard, save, saved, screen, sound

progress = save.load({"level": 1, "bag": [], "place": (0, 0), "floats": [], "notes": ""})
table = leaderboard.Leaderboard()
for name in sorted(progress):
    print(name, progress[name] if name != "notes" else len(progress[name]))
print(saved.get("name", ""), saved.best(), table.entries, sound.music_muted, sound.effects_muted)


def update() -> None:
    if buttons.pressed(buttons.KEY1):
        progress["level"] += 1
        progress["bag"].append(("key", 2**40, None, True))
        progress["place"] = (3, -4)
        progress["floats"] = [0.5, 1234567.0, -86400.25]
        progress["notes"] = 'é "\\\n\t日本🎮' * 90
        save.store(progress)
        saved.put(name="Zoë")
        table.add("ADA", 100 * progress["level"])
        sound.music_muted = True


def draw() -> None:
    screen.clear()
    screen.text(f"Level {progress['level']}, best {saved.best()}", 0, 0)
    table.draw(0, 10, 128)
