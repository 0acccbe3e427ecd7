"""The lander."""

import math
import struct

from common import Game, Json, Outcome, Pcg32, axis

VERTICES = 100


def single(value: float) -> float:
    # A double is wide enough that rounding twice gives what one operation on singles would.
    return float(struct.unpack("f", struct.pack("f", value))[0])


E = single(1e-12)
PER_FRAME_SQUARED = single(1 / 900)


def q(t: float) -> float:
    square = single(t * t)
    total = single(-70.99343)
    for coefficient in (81.34077, -41.33714, 6.283164):
        total = single(single(square * total) + single(coefficient))
    return single(t * total)


def ground(params: Json) -> tuple[list[float], set[int]]:
    """Returns the height of each vertex, and the segments that are pads."""
    walk, places = (Pcg32(params["landscape_seed"], number) for number in (0, 1))
    heights = []
    y = 360.0
    for _ in range(VERTICES):
        heights.append(single(y))
        a = walk.unit()
        b = walk.unit()
        y += 7 * math.sqrt(-2 * math.log(1 - a)) * math.cos(2 * math.pi * b)
        y = max(y, 540 - y)
        y = min(y, 870 - y)
    marked = set()
    for _ in range(params["pads"]):
        first = places.bits() * VERTICES >> 32
        for vertex in range(first, first + params["pad_width"] - 1):
            heights[(vertex + 1) % VERTICES] = heights[first]
            marked.add(vertex % VERTICES)
    return heights, {n for n in marked if heights[n] == heights[(n + 1) % VERTICES]}


class Lander(Game):
    def __init__(self, level: Json) -> None:
        self.heights, self.pads = ground(level["params"])
        self.params = {name: single(value) for name, value in level["params"].items()}
        self.loss = self.params["loss_factor"] if self.params["loss_factor"] >= 1e-4 else 0.0
        self.x, self.y = 300.0, 120.0
        self.vx, self.vy = 1.0, 0.0
        self.angle = 0.0
        self.used = 0.0

    def frame(self, hold: str) -> Outcome:
        self.fly(hold)
        if not 0 <= self.x <= 800:
            return Outcome.LOST
        segment = int(self.x / 8)
        left, right = (self.heights[n % VERTICES] for n in (segment, segment + 1))
        surface = single(left + single(single(right - left) * (self.x / 8 - segment)))
        if single(self.y + 8) < surface:
            return Outcome.LOST if self.y < 0 else Outcome.PLAYING
        speed = single(math.sqrt(single(single(self.vx * self.vx) + single(self.vy * self.vy))))
        safe = (
            segment % VERTICES in self.pads
            and single(30 * speed) <= self.params["safe_speed"]
            and abs(self.angle) <= single(1 / 12)
        )
        return Outcome.WON if safe else Outcome.LOST

    def fly(self, hold: str) -> None:
        turn = axis(hold, "R", "L") * single(1 / 240)
        angle = single(self.angle + single(single(turn + E) * self.loss))
        self.angle = angle = single(angle - round(angle))
        sine = q(math.copysign(min(abs(angle), single(0.5 - abs(angle))), angle))
        cosine = q(single(0.25 - abs(angle)))

        left = max(single(self.params["fuel"] - self.used), 0.0)
        burn = min(self.params["thrust_limit"] if "T" in hold else 0.0, left)
        self.used = single(self.used + burn)
        push = single(burn * single(3 * PER_FRAME_SQUARED))
        fall = single(single(self.params["gravity"] * PER_FRAME_SQUARED) + E)
        self.vx = single(single(self.vx + single(single(push * sine) + E)) * self.loss)
        self.vy = single(single(self.vy + single(fall - single(push * cosine))) * self.loss)
        self.x = single(self.x + self.vx)
        self.y = single(self.y + self.vy)
