"""Finds the names of `screen` that are packed in ROMs and loaded only if a game uses them."""

# Strings cost less heap than a dict of names would.
_MODULES = (
    ("_line", "line"),
    ("_round", "circle fill_circle"),
    ("_ellipse", "ellipse fill_ellipse"),
    ("_round_rect", "round_rect fill_round_rect"),
    ("_triangle", "triangle fill_triangle"),
    ("_pixel", "pixel get_pixel"),
    ("_clip", "clip"),
    ("_pattern", "pattern"),
    ("_tilemap", "TileMap tilemap"),
    ("_art", "make_sprite"),
    ("_animation", "Animation"),
    ("_overlap", "overlap"),
    ("_wrap", "wrap"),
)


def find(name: str) -> object:
    for module, names in _MODULES:
        if name in names.split():
            return getattr(__import__("pillbox." + module, None, None, (name,)), name)
    raise AttributeError("screen has no '" + name + "'")
