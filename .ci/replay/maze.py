"""The maze."""

from dataclasses import dataclass

from common import Dice, Game, Grid, Json, Outcome, Point, ahead, axis, middle, squared

TILE = 256
KINDS = "poby"
AVOID, CHASE, COLLECTIBLE, FOLLOW_EDGES, KILL, ROAM = range(6)
QUARTER = (0, 4, 8, 12, 16, 19, 23, 25, 28, 30, 31, 32, 32)


def east(heading: int) -> int:
    half, h = divmod(heading % 48, 24)
    return QUARTER[min(h, 24 - h)] * (-1 if half else 1)


@dataclass(eq=False)
class Thing:
    kind: str
    tile: Point
    direction: int
    timer: int = 0
    moving: bool = False


class Maze(Game):
    def __init__(self, level: Json) -> None:
        self.grid = Grid(level["rows"])
        rows = level.get("behaviours", [])
        self.behaviours = {(row["kind"], row["behaviour"]): row for row in rows}
        self.dice = Dice()
        self.things = [Thing(self.grid[t], t, self.dice.roll(4)) for t in self.grid.find(KINDS)]
        self.things.sort(key=lambda thing: KINDS.index(thing.kind))
        start = self.grid.start()
        self.x, self.y = middle(start, TILE)
        self.heading = 12 * max(range(4), key=lambda d: (self.open_tiles(start, d), d))
        self.phase = 0
        self.collected = 0
        self.killers: set[str] = set()

    def is_blocked(self, tile: Point) -> bool:
        return self.grid[tile] in "#*"

    def open_tiles(self, tile: Point, direction: int) -> int:
        count = 0
        while not self.is_blocked(ahead(tile, direction, count + 1)):
            count += 1
        return count

    def fits(self, x: int, y: int) -> bool:
        corners = (((x + dx) // TILE, (y + dy) // TILE) for dx in (-72, 72) for dy in (-72, 72))
        return not any(map(self.is_blocked, corners))

    def player_tile(self) -> Point:
        return self.x // TILE, self.y // TILE

    def centre(self, thing: Thing) -> Point:
        return ahead(middle(thing.tile, TILE), thing.direction, 16 * self.phase * thing.moving)

    def prey(self, kind: str) -> str | None:
        row = self.behaviours.get((kind, KILL))
        return row["target"] if row else None

    def deadly_kinds(self) -> set[str]:
        return {kind for kind in KINDS if self.prey(kind) == "S"}

    def frame(self, hold: str) -> Outcome:
        self.walk(hold)
        if self.phase == 0:
            for thing in self.things:
                self.steer(thing)
        self.phase = (self.phase + 1) % 16
        if self.phase == 0:
            for thing in self.things:
                if thing.moving:
                    thing.tile, thing.moving = ahead(thing.tile, thing.direction), False
        if self.phase % 8 == 0:
            self.destroy()
        self.meet_player()
        if self.killers:
            return Outcome.LOST
        return Outcome.WON if self.grid[self.player_tile()] == "X" else Outcome.PLAYING

    def walk(self, hold: str) -> None:
        self.heading += axis(hold, "R", "L")
        pace = axis(hold, "F", "B")
        if self.fits(x := self.x + pace * east(self.heading), self.y):
            self.x = x
        if self.fits(self.x, y := self.y - pace * east(self.heading + 12)):
            self.y = y

    def destroy(self) -> None:
        for thing in list(self.things):
            if (prey := self.prey(thing.kind)) and thing in self.things:
                self.things = [
                    other
                    for other in self.things
                    if other is thing
                    or other.kind != prey
                    or self.centre(other) != self.centre(thing)
                ]

    def meet_player(self) -> None:
        for thing in list(self.things):
            if squared(self.centre(thing), (self.x, self.y)) >= 160 * 160:
                continue
            if self.prey(thing.kind) == "S":
                self.killers.add(thing.kind)
            elif (thing.kind, COLLECTIBLE) in self.behaviours:
                self.things.remove(thing)
                self.collected += 1

    def seen(self, thing: Thing, behaviour: int) -> Point | None:
        row = self.behaviours.get((thing.kind, behaviour))
        if row is None:
            return None
        if row["target"] == "S":
            tiles = [self.player_tile()]
        else:
            tiles = [t.tile for t in self.things if t.kind == row["target"] and t is not thing]
        near = (tile for tile in tiles if squared(tile, thing.tile) <= row["range"] ** 2)
        return min(near, key=lambda tile: squared(tile, thing.tile), default=None)

    def steer(self, thing: Thing) -> None:
        for behaviour, sense in ((AVOID, 1), (CHASE, -1)):
            if target := self.seen(thing, behaviour):
                self.react(thing, target, sense)
                return
        roams = (thing.kind, ROAM) in self.behaviours
        edges = self.behaviours.get((thing.kind, FOLLOW_EDGES))
        if not roams and not edges:
            return
        if roams and (thing.timer == 0 or (not edges and self.is_blocked_ahead(thing))):
            thing.direction = self.dice.roll(4)
            thing.timer = 2 + self.dice.roll(6)
        for _ in range(3):
            if edges and self.is_blocked_ahead(thing):
                thing.direction = (thing.direction + (1 if edges["clockwise"] else 3)) % 4
        thing.timer = max(thing.timer - 1, 0)
        thing.moving = not self.is_blocked_ahead(thing)

    def react(self, thing: Thing, target: Point, sense: int) -> None:
        best = sense * squared(thing.tile, target)
        for direction in range(thing.direction, thing.direction + 4):
            tile = ahead(thing.tile, direction)
            if not self.is_blocked(tile) and (worth := sense * squared(tile, target)) > best:
                best, thing.direction, thing.moving = worth, direction % 4, True

    def is_blocked_ahead(self, thing: Thing) -> bool:
        return self.is_blocked(ahead(thing.tile, thing.direction))
