"""What every game shares: inputs, maps and random numbers."""

from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

Json = dict[str, Any]
Point = tuple[int, int]

MASK_64 = (1 << 64) - 1
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Outcome(Enum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Game:
    def frame(self, hold: str) -> Outcome:
        raise NotImplementedError

    def toggle(self) -> Outcome:
        return Outcome.PLAYING


class Ending(NamedTuple):
    outcome: Outcome
    frames: int


def play(game: Game, inputs: list[Json]) -> Ending:
    frames = 0
    for entry in inputs:
        if entry["toggle"] and (outcome := game.toggle()) is not Outcome.PLAYING:
            return Ending(outcome, frames)
        for _ in range(entry["frames"]):
            frames += 1
            if (outcome := game.frame(entry["hold"])) is not Outcome.PLAYING:
                return Ending(outcome, frames)
    return Ending(Outcome.PLAYING, frames)


class Grid:
    def __init__(self, rows: list[str]) -> None:
        self.rows = rows
        self.width = len(rows[0])
        self.height = len(rows)

    def __getitem__(self, tile: Point) -> str:
        x, y = tile
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "#"

    def find(self, glyphs: str) -> Iterator[Point]:
        for y, row in enumerate(self.rows):
            yield from ((x, y) for x, glyph in enumerate(row) if glyph in glyphs)

    def start(self) -> Point:
        return next(self.find("S"))


def ahead(point: Point, direction: int, distance: int = 1) -> Point:
    dx, dy = DIRECTIONS[direction % 4]
    return point[0] + dx * distance, point[1] + dy * distance


def middle(tile: Point, size: int) -> Point:
    return tile[0] * size + size // 2, tile[1] * size + size // 2


def steps(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def squared(a: Point, b: Point) -> int:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def axis(hold: str, plus: str, minus: str) -> int:
    return (plus in hold) - (minus in hold)


def mix(x: int) -> int:
    x = (x + 0x9E3779B97F4A7C15) & MASK_64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK_64
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK_64
    return x ^ x >> 31


class Dice:
    def __init__(self) -> None:
        self.counter = 0

    def roll(self, n: int) -> int:
        self.counter += 1
        return (mix(self.counter) >> 32) * n >> 32


def rotate_right(value: int, by: int, width: int) -> int:
    return (value >> by | value << (width - by)) & ((1 << width) - 1)


class Pcg32:
    MULTIPLIER = 6364136223846793005

    def __init__(self, seed: int, number: int) -> None:
        s = mix(rotate_right(mix(seed), 64 - 17, 64) ^ mix(number))
        self.increment = (mix(s) << 1 | 1) & MASK_64
        self.state = ((s + self.increment) * self.MULTIPLIER + self.increment) & MASK_64

    def bits(self) -> int:
        old = self.state
        self.state = (old * self.MULTIPLIER + self.increment) & MASK_64
        return rotate_right((old >> 18 ^ old) >> 27 & 0xFFFFFFFF, old >> 59, 32)

    def unit(self) -> float:
        low = self.bits()
        high = self.bits()
        return ((high << 32 | low) >> 11) / (1 << 53)
