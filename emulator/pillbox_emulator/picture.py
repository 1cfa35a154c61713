"""What the panel shows at one moment."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 128, 64


@dataclass(frozen=True)
class Picture:
    """Eight pages of 128 column bytes, with bit 0 on top. A set bit is ink."""

    pages: bytes = field(repr=False)

    def ink(self, x: int, y: int) -> bool:
        return bool(self.pages[y // 8 * WIDTH + x] >> y % 8 & 1)

    def image(self) -> Image:
        """128x64 in mode "1": ink is black and paper white."""
        from PIL import Image

        columns = b"".join(self.pages[x::WIDTH] for x in range(WIDTH))
        sideways = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;IR")
        return sideways.transpose(Image.Transpose.TRANSPOSE)

    def art(self, x: int = 0, y: int = 0, width: int = WIDTH, height: int = HEIGHT) -> str:
        """Lines of `#` for ink and `.` for paper."""
        return "\n".join(
            "".join(".#"[self.ink(column, row)] for column in range(x, x + width))
            for row in range(y, y + height)
        )


BLANK = Picture(bytes(WIDTH * HEIGHT // 8))
