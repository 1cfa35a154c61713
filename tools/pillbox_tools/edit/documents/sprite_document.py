"""A sprite: its frames, and the way back from them to text art or a PNG sheet."""

import numpy as np

from pillbox_tools.edit.documents import art_text, png_file, raster
from pillbox_tools.edit.documents.document import Configure, Document
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.raster import Cells
from pillbox_tools.rom.convert import SHEET
from pillbox_tools.rom.convert.art import CLEAR, INK, PAPER, Section
from pillbox_tools.rom.convert.pictures import (
    COLOUR_KEYS,
    colour_settings,
    in_ink_and_paper,
    in_two_colours,
    read_picture,
    shrink,
)
from pillbox_tools.rom.convert.source import HEAP_BYTES, Settings, Source
from pillbox_tools.rom.convert.sprites import check_one_size, cut_frames, plan_cuts, read_frames

MAX_PIXELS = 8 * HEAP_BYTES  # a bit each

_PREVIEW_SIDE = 256


class SpriteDocument(Document):
    """`frames` is indexed by frame, row and column, and holds INK, PAPER and CLEAR."""

    def __init__(self, source: Source, frames: Cells, read_only: str = "") -> None:
        super().__init__(source, read_only)
        self.frames = frames
        self.height, self.width = frames.shape[1:]

    def with_frames(self, frames: Cells) -> Changes:
        raise self.source.error(self.read_only)

    def with_frame(self, index: int, pixels: Cells) -> Changes:
        frames = self.frames.copy()
        frames[index] = pixels
        return self.with_frames(frames)

    def with_added(self, pixels: Cells | None = None) -> Changes:
        """At the end, where it changes the number of no other frame or tile."""
        added = np.full_like(self.frames[0], CLEAR) if pixels is None else pixels
        return self.with_frames(np.concatenate([self.frames, [added]]))

    def without(self, index: int) -> Changes:
        if len(self.frames) == 1:
            raise self.source.error("a sprite needs at least one frame")
        return self.with_frames(np.delete(self.frames, index, axis=0))

    def with_swapped(self, one: int, other: int) -> Changes:
        frames = self.frames.copy()
        frames[[one, other]] = frames[[other, one]]
        return self.with_frames(frames)

    def resized(self, width: int, height: int) -> Changes:
        if len(self.frames) * width * height > MAX_PIXELS:
            raise self.source.error("that is far too large for the console")
        frames = [raster.resized(frame, width, height, CLEAR) for frame in self.frames]
        return self.with_frames(np.stack(frames))


class _Sheets(SpriteDocument):
    """A sprite whose file holds sheets, which rom.toml may cut into frames."""

    def __init__(self, source: Source, sheets: Cells, configure: Configure) -> None:
        count, sheet_height, sheet_width = sheets.shape
        width, height, used = plan_cuts(source, (sheet_width, sheet_height), count)
        self._down, self._across = sheet_height // height, sheet_width // width
        cut = sheets.reshape(count, self._down, height, self._across, width).swapaxes(2, 3)
        cells = cut.reshape(-1, height, width)
        super().__init__(source, cells[:used])
        self._spare = cells[used:]  # beyond `frames` in rom.toml, but perhaps drawn on
        self._configure = configure

    def with_frames(self, frames: Cells) -> Changes:
        if self.read_only:
            raise self.source.error(self.read_only)
        if np.array_equal(frames, self.frames):
            return {}
        if frames.shape == self.frames.shape:
            sheets = _joined(np.concatenate([frames, self._spare]), self._down, self._across)
            return self._with_sheets(sheets, frames, {})
        count, height, width = frames.shape
        drawn = (cell for cell in self._spare if (cell != CLEAR).any())
        spare = [raster.resized(cell, width, height, CLEAR) for cell in drawn]
        sheets = self._arranged(np.stack([*frames, *spare]))
        settings, values = self.source.settings, {}
        if sheets.shape != frames.shape or settings.keys() & SHEET:
            values = {"frame_width": width, "frame_height": height}
            if sheets.size != frames.size or "frames" in settings:
                values["frames"] = count
        return self._with_sheets(sheets, frames, values)

    def _with_sheets(self, sheets: Cells, frames: Cells, values: Settings) -> Changes:
        return {self.path: self._written(sheets)} | (self._configure(values) if values else {})

    def _arranged(self, cells: Cells) -> Cells:
        """The sheets for frames whose number or size has changed."""
        raise NotImplementedError

    def _written(self, sheets: Cells) -> bytes:
        raise NotImplementedError


class ArtSprite(_Sheets):
    def __init__(
        self, source: Source, sections: list[Section], index: int, configure: Configure
    ) -> None:
        self._section, self._alone = sections[index], len(sections) == 1
        check_one_size(source, self._section)
        super().__init__(source, art_text.pixels_of(self._section), configure)

    def _arranged(self, cells: Cells) -> Cells:
        if self.source.settings.keys() & SHEET and not self._alone:
            raise self.source.error(
                "rom.toml cuts all of its sprites alike, so frames cannot be added, removed or "
                "resized here. Give this sprite a file of its own."
            )
        return cells

    def _written(self, sheets: Cells) -> bytes:
        return art_text.with_frames(self.source.content(), self._section, sheets)


class PngSprite(_Sheets):
    def _with_sheets(self, sheets: Cells, frames: Cells, values: Settings) -> Changes:
        """The builder draws paper on a transparent ground in ink, unless it is told not to."""
        only_paper = INK not in frames and PAPER in frames and CLEAR in frames
        if only_paper and not self.source.settings.keys() & COLOUR_KEYS:
            values = {**values, "invert": False}
        return super()._with_sheets(sheets, frames, values)

    def _arranged(self, cells: Cells) -> Cells:
        across = len(cells) if self._down == 1 else self._across
        missing = np.full((-len(cells) % across, *cells.shape[1:]), CLEAR, cells.dtype)
        cells = np.concatenate([cells, missing])
        return _joined(cells, len(cells) // across, across)

    def _written(self, sheets: Cells) -> bytes:
        return png_file.png_of(sheets[0], self.source.settings, self.source.content())


def open_picture(source: Source, configure: Configure) -> SpriteDocument:
    settings = source.settings
    if "sheet" in settings and not settings.keys() & SHEET:
        reason = f"{settings['sheet']} lists its frames. Use what exported it, such as Aseprite."
        return SpriteDocument(source, png_file.pixels_of(read_frames(source)), reason)
    if changing := [key for key in ("fit", "dither") if settings.get(key)]:
        reason = f"rom.toml sets {changing[0]} for it. {png_file.PAINT_PROGRAM}"
        return SpriteDocument(source, png_file.pixels_of(read_frames(source)), reason)
    greys = read_picture(source)
    if len(greys) * greys[0].width * greys[0].height > MAX_PIXELS:
        small = in_ink_and_paper(source, [shrink(greys[0], _PREVIEW_SIDE, _PREVIEW_SIDE)])
        reason = f"It is too large to edit here. {png_file.PAINT_PROGRAM}"
        return SpriteDocument(source, png_file.pixels_of(small), reason)
    # Only the frames that are used decide what is ink.
    colours = colour_settings(source, cut_frames(source, greys) if "frames" in settings else greys)
    sheets = png_file.pixels_of([in_two_colours(each, colours) for each in greys])
    sprite = PngSprite(source, sheets, configure)
    sprite.read_only = png_file.why_read_only(source.content(), settings)
    return sprite


def _joined(cells: Cells, down: int, across: int) -> Cells:
    _, height, width = cells.shape
    grouped = cells.reshape(-1, down, across, height, width).swapaxes(2, 3)
    return grouped.reshape(-1, down * height, across * width)
