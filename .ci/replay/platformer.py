"""The platformer and its mechanics."""

import math
from collections.abc import Iterator

from common import Game, Grid, Json, Outcome, Point, axis, sign

PIXEL = 18
TILE = 288
SPIKE = 252
SPEED = 0.6
ACCELERATION = 0.02

# Each field's first value, and what one of the user's units is stored as.
NUMBERS: dict[str, tuple[int, float]] = {
    "x": (0, PIXEL),
    "y": (0, PIXEL),
    "width": (216, PIXEL),
    "height": (252, PIXEL),
    "vx": (0, SPEED),
    "vy": (0, SPEED),
    "run_speed": (60, SPEED),
    "jump_speed": (120, SPEED),
    "max_speed_x": (300, SPEED),
    "max_speed_y": (300, SPEED),
    "gravity_x": (0, ACCELERATION),
    "gravity_y": (10, ACCELERATION),
    "drag_x": (15, ACCELERATION),
    "drag_y": (0, ACCELERATION),
    "elasticity": (0, 100),
}
FLAGS = {
    "on_floor": 0,
    "air_jump": 0,
    "solid_tiles": 1,
    "deadly_spikes": 1,
    "wall_grip": 1,
    "air_control": 1,
}
MOVING = ("x", "y", "vx", "vy", "on_floor")
SPEEDS = ("vx", "vy", "max_speed_x", "max_speed_y")


def quotient(a: int, b: int) -> int:
    return sign(a) * (abs(a) // b)


def limit(value: int, greatest: int) -> int:
    return max(-greatest, min(value, greatest))


def drag(v: int, d: int) -> int:
    return sign(v) * max(abs(v) - d, 0)


def stored(field: str, operand: float) -> int:
    scaled = operand * (NUMBERS[field][1] if field in NUMBERS else 1)
    return sign(scaled) * math.floor(abs(scaled) + 0.5)


def whole(result: float) -> int:
    return int(result + sign(result) * 1e-6)


def span(start: int, length: int) -> range:
    return range(start // TILE, (start + length - 1) // TILE + 1)


class Mechanic:
    def __init__(self, text: str) -> None:
        self.field, self.modifier, *rest = text.split(":")
        operand = rest[0] if rest else "2"
        self.operand = float({"true": "1", "false": "0"}.get(operand, operand))
        self.saved: int | None = None

    def switch(self, value: int) -> int:
        saved = self.saved
        if saved is None:
            self.saved = value
            return self.apply(value, forwards=True)
        self.saved = None
        lossy = self.modifier == "assign" or (self.modifier == "multiply" and self.operand == 0)
        return saved if lossy or self.field not in MOVING else self.apply(value, forwards=False)

    def apply(self, value: int, forwards: bool) -> int:
        match self.modifier:
            case "add" | "subtract":
                change = stored(self.field, self.operand)
                return value + (change if (self.modifier == "add") == forwards else -change)
            case "multiply" | "double":
                return whole(value * self.operand if forwards else value / self.operand)
            case "divide" | "halve":
                return whole(value / self.operand if forwards else value * self.operand)
            case "negate":
                return -value
            case "flip":
                return int(not value)
            case "assign":
                return stored(self.field, self.operand)
        raise ValueError(f"no modifier is called {self.modifier}")


class Platformer(Game):
    def __init__(self, level: Json) -> None:
        self.grid = Grid(level["rows"])
        self.fields = {name: first for name, (first, _) in NUMBERS.items()} | FLAGS
        self.fields["x"], self.fields["y"] = (TILE * n for n in self.grid.start())
        mechanic = level.get("mechanic", "none")
        self.mechanic = None if mechanic == "none" else Mechanic(mechanic)

    def toggle(self) -> Outcome:
        if self.mechanic is None or self.mechanic.field not in self.fields:
            return Outcome.PLAYING
        field = self.mechanic.field
        self.fields[field] = self.mechanic.switch(self.fields[field])
        return Outcome.PLAYING if self.is_sound() else Outcome.LOST

    def is_sound(self) -> bool:
        f = self.fields
        return (
            0 <= f["x"] <= self.grid.width * TILE - f["width"]
            and 0 <= f["y"] <= self.grid.height * TILE - f["height"]
            and all(1 <= f[side] <= 48 * PIXEL for side in ("width", "height"))
            and all(abs(f[speed]) <= 2047 for speed in SPEEDS)
            and min(f["max_speed_x"], f["max_speed_y"]) >= 0
            and all(-32768 <= f[name] <= 32767 for name in NUMBERS if name not in ("x", "y"))
        )

    def is_solid(self, tile: Point) -> bool:
        return bool(self.fields["solid_tiles"]) and self.grid[tile] == "#"

    def tiles(self) -> Iterator[Point]:
        f = self.fields
        return ((x, y) for y in span(f["y"], f["height"]) for x in span(f["x"], f["width"]))

    def overlaps(self, left: int, top: int, size: int) -> bool:
        f = self.fields
        return left - f["width"] < f["x"] < left + size and top - f["height"] < f["y"] < top + size

    def in_wall(self) -> bool:
        return any(map(self.is_solid, self.tiles()))

    def slide(self, along: str, distance: int, through_walls: bool = False) -> int:
        """Returns how far the box went."""
        f = self.fields
        start = f[along]
        if along == "x":
            size, lines, across = f["width"], self.grid.width, span(f["y"], f["height"])
        else:
            size, lines, across = f["height"], self.grid.height, span(f["x"], f["width"])
        end = max(0, min(start + distance, lines * TILE - size))
        before, after = span(start, size), span(end, size)
        if end > start:
            entered = range(before.stop, after.stop)
        else:
            entered = range(before.start - 1, after.start - 1, -1)
        for line in () if through_walls else entered:
            if any(self.is_solid((line, n) if along == "x" else (n, line)) for n in across):
                end = line * TILE - size if end > start else (line + 1) * TILE
                break
        f[along] = end
        return end - start

    def frame(self, hold: str) -> Outcome:
        f = self.fields
        gripping = bool(f["wall_grip"]) and self.in_wall()
        grounded = gripping or bool(f["on_floor"])
        if "J" in hold and (grounded or f["air_jump"]):
            f["vy"] = -f["jump_speed"]
        drift = f["vx"] + f["gravity_x"] if f["gravity_x"] else drag(f["vx"], f["drag_x"])
        f["vx"] = limit(drift, f["max_speed_x"])
        f["vy"] = drag(f["vy"], f["drag_y"])

        dx = f["vx"]
        if grounded or f["air_control"]:
            dx += axis(hold, "R", "L") * f["run_speed"]
        if self.slide("x", dx) != dx:
            f["vx"] = 0

        dy = limit(f["vy"] + quotient(f["gravity_y"], 2), f["max_speed_y"])
        f["vy"] = limit(f["vy"] + f["gravity_y"], f["max_speed_y"])
        if gripping and self.in_wall():
            moved = self.slide("y", min(dy, 0), through_walls=True)
        else:
            moved = self.slide("y", dy)
        if moved != dy:
            f["vy"] = limit(quotient(-f["vy"] * f["elasticity"], 100), f["max_speed_y"])
        f["on_floor"] = int(moved != dy and dy > 0)

        if f["deadly_spikes"] and any(
            self.grid[x, y] == "^" and self.overlaps(x * TILE, y * TILE, SPIKE)
            for x, y in self.tiles()
        ):
            return Outcome.LOST
        won = any(self.grid[tile] == "X" for tile in self.tiles())
        return Outcome.WON if won else Outcome.PLAYING
