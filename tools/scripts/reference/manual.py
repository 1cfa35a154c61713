"""Puts the reference together, and writes it or compares it with what was written."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

import pillbox
from pillbox_base.errors import PillboxError
from pillbox_emulator.picture import HEIGHT, WIDTH, Picture
from tools.scripts.reference import api, page
from tools.scripts.reference.examples import run_example

SDK = Path(pillbox.__file__).parent
DOCS = SDK.parent.parent / "docs" / "make"
PAGE = "sdk.md"
_SCALE = 2


class Reference(NamedTuple):
    text: str
    images: dict[str, Image.Image]  # by their paths below DOCS

    def write(self, docs: Path) -> None:
        (docs / page.IMAGES).mkdir(parents=True, exist_ok=True)
        for name in self.stale(docs):
            if name == PAGE:
                (docs / name).write_text(self.text, encoding="utf-8", newline="\n")
            elif name in self.images:
                self.images[name].save(docs / name, optimize=True)
            else:
                (docs / name).unlink()

    def stale(self, docs: Path) -> list[str]:
        """The files that are missing, different or left over."""
        present = {f"{page.IMAGES}/{file.name}" for file in (docs / page.IMAGES).glob("*.png")}
        names = present ^ self.images.keys()
        for name in present & self.images.keys():
            with Image.open(docs / name) as image:  # by pixels: encoders differ in their bytes
                if image.tobytes() != self.images[name].tobytes():
                    names.add(name)
        if not (docs / PAGE).exists() or (docs / PAGE).read_text(encoding="utf-8") != self.text:
            names.add(PAGE)
        return sorted(names)


def build(sdk: Path = SDK) -> Reference:
    """Raises PillboxError if a public name has no docstring or an example fails."""
    modules = api.read_sdk(sdk)
    problems = [f"{name} has no docstring." for name in api.undocumented(modules)]
    names = [module.name for module in modules]
    results = {}
    for entry in (entry for module in modules for entry in module.walk() if entry.example):
        try:
            results[entry.name] = run_example(entry, names)
        except PillboxError as error:
            problems.append(str(error))
    if problems:
        raise PillboxError("\n".join(problems))
    images = {
        page.image_path(name): _framed(result.picture)
        for name, result in results.items()
        if result.picture
    }
    return Reference(page.render(modules, results), images)


def _framed(picture: Picture) -> Image.Image:
    """On a tinted ground with a grey edge, so that the screen's extent shows on a white page."""
    large = picture.image().resize((WIDTH * _SCALE, HEIGHT * _SCALE), Image.Resampling.NEAREST)
    return ImageOps.expand(large.convert("L").point(lambda shade: min(shade, 235)), 2, 170)
