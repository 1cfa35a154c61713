"""Points in space, shapes made of lines, and a camera that draws them."""

import math
from dataclasses import dataclass

from pillbox import compiled, screen
from pillbox.screen import HEIGHT, PAPER, WIDTH

NEAR = 0.5  # whatever is closer to the camera than this is cut off
FOCUS = 70.0  # pixels across for one unit, at one unit away


@compiled
@dataclass(frozen=True)
class Vec3:
    """`x` is to the right, `y` up and `z` ahead."""

    x: float
    y: float
    z: float

    def __add__(self, other: "Vec3") -> "Vec3":
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec3") -> "Vec3":
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> "Vec3":
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: "Vec3") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def rolled(self, angle: float) -> "Vec3":
        """Turned about the z axis, by radians."""
        sin, cos = math.sin(angle), math.cos(angle)
        return Vec3(self.x * cos - self.y * sin, self.x * sin + self.y * cos, self.z)

    def pitched(self, angle: float) -> "Vec3":
        sin, cos = math.sin(angle), math.cos(angle)
        return Vec3(self.x, self.y * cos + self.z * sin, self.z * cos - self.y * sin)

    def yawed(self, angle: float) -> "Vec3":
        sin, cos = math.sin(angle), math.cos(angle)
        return Vec3(self.x * cos + self.z * sin, self.y, self.z * cos - self.x * sin)


Shape = list[tuple[Vec3, Vec3]]  # the two ends of each line


def outline(corners: list[Vec3]) -> Shape:
    return [(corners[n - 1], corner) for n, corner in enumerate(corners)]


@compiled
class Camera:
    def __init__(self, position: Vec3, yaw: float, pitch: float, roll: float) -> None:
        self.position = position
        self.right = Vec3(1, 0, 0).rolled(roll).pitched(pitch).yawed(yaw)
        self.up = Vec3(0, 1, 0).rolled(roll).pitched(pitch).yawed(yaw)
        self.ahead = Vec3(0, 0, 1).pitched(pitch).yawed(yaw)

    def view(self, position: Vec3, corner: Vec3, size: float) -> Vec3:
        """Where a corner of a shape is, as seen from here."""
        offset = position + corner * size - self.position
        return Vec3(offset.dot(self.right), offset.dot(self.up), offset.dot(self.ahead))

    def draw_shape(self, shape: Shape, position: Vec3, size: float) -> None:
        for start, end in shape:
            draw_line(self.view(position, start, size), self.view(position, end, size))


@compiled
def draw_line(start: Vec3, end: Vec3) -> None:
    """Between two points as the camera sees them."""
    if start.z < NEAR and end.z < NEAR:
        return
    if start.z < NEAR:
        start = cut_at_near(start, end)
    elif end.z < NEAR:
        end = cut_at_near(end, start)
    x0, y0 = project(start)
    x1, y1 = project(end)
    screen.line(x0, y0, x1, y1, PAPER)


@compiled
def cut_at_near(behind: Vec3, ahead: Vec3) -> Vec3:
    return behind + (ahead - behind) * ((NEAR - behind.z) / (ahead.z - behind.z))


@compiled
def project(point: Vec3) -> tuple[int, int]:
    scale = FOCUS / point.z
    return round(WIDTH / 2 + point.x * scale), round(HEIGHT / 2 - point.y * scale)
