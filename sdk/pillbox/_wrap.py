"""Breaking text into lines."""

from pillbox.screen import Font, text_width


def wrap(text: str, width: float, font: "Font | None" = None, scale: int = 1) -> str:
    """`text` with newlines put in, so that in `font` at `scale` no line is wider than `width`.

    Lines break at spaces, and inside a word only if it is too long for a line of its own. The
    result is a new string, so wrap once and keep it, not in every `draw()`.

    Example:
        story = screen.wrap("The crow has found your field, and it is hungry.", 100)
        screen.text(story, 64, 16, align="center")
    """
    space = text_width(" ", font, scale)
    parts = []
    for paragraph in text.split("\n"):
        parts.append("\n")
        used = -1  # nothing is on the line yet
        for word in paragraph.split(" "):
            size = text_width(word, font, scale)
            if used < 0:
                used = 0
            elif used + space + size <= width:
                parts.append(" ")
                used += space
            elif word:
                parts.append("\n")
                used = 0
            if used + size <= width:
                parts.append(word)
                used += size
                continue
            for letter in word:
                size = text_width(letter, font, scale)
                if used and used + size > width:
                    parts.append("\n")
                    used = 0
                parts.append(letter)
                used += size
    return "".join(parts[1:])
