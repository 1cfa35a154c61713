"""The scarecrow and the crow, who act out what the rules have already decided."""

from pillbox import assets, scene, screen

FIELD = assets.sprite("sprites/field")
CROW = assets.sprite("sprites/crow")
STRAW = assets.sprite("sprites/straw")
SPARKLE = assets.sprite("sprites/sparkle")
ARM = assets.sprite("sprites/arm")
LEG = assets.sprite("sprites/leg")


class Part:
    def __init__(self, picture: screen.Sprite, x: int, y: int, mirrored: bool = False) -> None:
        self.picture = picture
        self.x, self.y = x, y
        self.mirrored = mirrored

    def draw(self, frame: int, drop: int = 0) -> None:
        screen.sprite(self.picture, self.x, self.y + drop, frame, flip_x=self.mirrored)


HAT = Part(assets.sprite("sprites/hat"), 12, 13)
HEAD = Part(assets.sprite("sprites/head"), 15, 19)
PARTS = (  # in the order in which the crow takes them
    HAT,
    Part(ARM, 29, 31, mirrored=True),
    Part(ARM, 2, 31),
    Part(LEG, 23, 43, mirrored=True),
    Part(LEG, 14, 43),
    Part(assets.sprite("sprites/shirt"), 15, 31),
    HEAD,
)

CALM, BLINK, OUCH, FIERCE = range(4)  # the head's frames
FLAP = screen.Animation((0, 1, 2), period=9)
PANIC = screen.Animation((0, 1, 2), period=4)
DIVING, STARTLED = 3, 4  # the crow's other frames

HOVER_X, HOVER_Y = 28, 0
REAR_X, REAR_Y = 58, -4  # where a dive starts
FAR_X = 76
REARED, STRUCK, BACK = 10, 20, 40  # the frames at which a dive's stages end
GAPE = 20  # how long fright holds the crow still
CHEER = 24


class Stage:
    def __init__(self, most_hit_points: int = 1, hit_points: int = 1) -> None:
        self.most_hit_points = most_hit_points
        self.x, self.y = HOVER_X, HOVER_Y  # the crow's
        self.reset(hit_points)

    def reset(self, hit_points: int) -> None:
        self.diving = self.fleeing = 0  # frames since it began, or 0
        self.cheering = 0  # frames to go
        self.show(hit_points)

    def show(self, hit_points: int) -> None:
        self.hit_points = self.after_dive = hit_points
        self.lost = len(PARTS) * (self.most_hit_points - hit_points) // self.most_hit_points

    def cheer(self, hit_points: int) -> None:
        self.cheering = CHEER
        self.show(hit_points)

    def dive(self, hit_points: int) -> None:
        self.diving = 1
        self.after_dive = hit_points
        self.first_struck = self.lost

    def update(self) -> None:
        self.cheering = max(self.cheering - 1, 0)
        if self.diving:
            self.swoop()
        elif self.fleeing:
            self.fleeing += 1
            if self.fleeing > GAPE:
                self.x = min(self.x + 2, FAR_X)
                self.y = max(self.y - self.fleeing % 2, -CROW.height)
        else:
            self.x = max(self.x - 3, HOVER_X)
            self.y = min(self.y + 1, HOVER_Y + scene.frame() // 16 % 2)

    def swoop(self) -> None:
        self.diving += 1
        target = PARTS[self.first_struck]
        if self.diving <= REARED:
            self.fly(REAR_X, REAR_Y, arrival=REARED)
        elif self.diving <= STRUCK:
            self.fly(target.x + 4, target.y - 8, arrival=STRUCK)
        elif self.diving <= BACK:
            self.fly(HOVER_X, HOVER_Y, arrival=BACK)
        else:
            self.diving = 0
        if self.diving == STRUCK:
            self.show(self.after_dive)

    def fly(self, x: int, y: int, arrival: int) -> None:
        frames = arrival - self.diving + 1
        self.x += (x - self.x) // frames
        self.y += (y - self.y) // frames

    def draw(self, charmed: bool = False) -> None:
        """All but the crow, which flies over everything else."""
        screen.sprite(FIELD, 0, 12)
        since_hit = self.diving - STRUCK
        if 0 <= since_hit < 8:
            screen.camera(-1 if since_hit % 4 >= 2 else 2, 0)  # the scarecrow reels
        self.draw_scarecrow()
        screen.camera(0, 0)
        if since_hit >= 0:
            for part in PARTS[self.first_struck : self.lost]:
                part.draw(OUCH, drop=since_hit * (since_hit - 6) // 5)
        if 0 <= since_hit < 15:
            struck = PARTS[self.first_struck]
            screen.sprite(STRAW, struck.x - 2, struck.y - 5, frame=since_hit // 5)
        if charmed:
            screen.sprite(SPARKLE, 2, 20, frame=scene.frame() // 8)

    def draw_scarecrow(self) -> None:
        glad = self.cheering or self.fleeing
        sway = scene.frame() // (8 if glad else 32) % 2
        if self.lost < len(PARTS):
            resting = BLINK if scene.frame() % 200 > 188 else CALM
            HEAD.draw(OUCH if self.diving else FIERCE if glad else resting)
        for part in PARTS[max(self.lost, 1) : -1]:
            part.draw(sway)
        if not self.lost:
            HAT.draw(0, drop=-1 - 2 * sway if glad else 0)

    def draw_crow(self) -> None:
        frame = (PANIC if self.fleeing else FLAP).frame()
        if REARED < self.diving <= STRUCK + 2:
            frame = DIVING
        elif 0 < self.fleeing < GAPE:
            frame = STARTLED
        screen.sprite(CROW, self.x, self.y, frame, flip_x=self.fleeing >= GAPE)
