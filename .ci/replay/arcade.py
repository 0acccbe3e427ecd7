"""The arcade game."""

from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, product

from common import Dice, Game, Grid, Json, Outcome, Point, ahead, middle, squared, steps

TILE = 144
SLOTS = 15
COLOURS = "rgb"
BUTTONS = "URDL"


@dataclass
class Party:
    glyph: str
    slot: int = 0
    tile: Point = (0, 0)
    direction: int = 0
    timer: int = 0
    moving: bool = False
    live: bool = False
    away: bool = False

    def centre(self, distance: int) -> Point:
        return ahead(middle(self.tile, TILE), self.direction, distance if self.moving else 0)

    def came_from(self, tile: Point) -> bool:
        return self.moving and ahead(self.tile, self.direction, -1) == tile


class Arcade(Game):
    def __init__(self, level: Json) -> None:
        self.grid = Grid(level["rows"])
        self.ruleset: Json = level["ruleset"]
        self.collisions: list[Json] = level["collisions"]
        self.motions = dict(zip(COLOURS, (self.ruleset[n] for n in ("red", "green", "blue"))))
        self.dice = Dice()
        self.player = Party("S", tile=self.grid.start(), live=True)
        self.slots = {c: [Party(c, slot) for slot in range(SLOTS)] for c in COLOURS}
        for tile in self.grid.find(COLOURS):
            dot = next(dot for dot in self.slots[self.grid[tile]] if not dot.live)
            dot.tile, dot.direction, dot.live = tile, self.dice.roll(4), True
        self.frames = 0
        self.score = 0
        self.held: set[str] = set()
        self.taps: set[str] = set()
        self.pushing: set[str] = set()
        self.touching: set[tuple[str, int]] = set()
        self.effects: set[str] = set()

    def all_slots(self) -> list[Party]:
        return [dot for colour in COLOURS for dot in self.slots[colour]]

    def dots(self) -> list[Party]:
        return [dot for dot in self.all_slots() if dot.live]

    def is_open(self, party: Party, direction: int) -> bool:
        return self.grid[ahead(party.tile, direction)] != "#"

    def frame(self, hold: str) -> Outcome:
        player = self.player
        self.taps |= set(hold) - self.held
        self.held = set(hold)
        if self.frames % 3 == 0 and not player.moving:
            self.steer_player()
        if self.frames % 9 == 0:
            for dot in self.dots():
                self.steer_dot(dot)
        self.frames += 1
        player.timer += player.moving
        if self.frames % 3:
            return Outcome.PLAYING

        if player.timer >= 6:
            player.tile = ahead(player.tile, player.direction)
            player.moving, player.timer = False, 0
        if self.frames % 9 == 0:
            self.move_dots()
            self.bring_back()
        self.touch()

        if not player.live:
            return Outcome.LOST
        if self.score >= self.ruleset["score_limit"]:
            return Outcome.WON
        return Outcome.LOST if self.frames >= 30 * self.ruleset["time_limit"] else Outcome.PLAYING

    def steer_player(self) -> None:
        player = self.player
        wanted = self.taps or self.held
        pushed, self.pushing, self.taps = self.pushing, set(), set()
        order = ((player.direction + turn) % 4 for turn in (1, 3, 0, 2))
        directions = [d for d in order if BUTTONS[d] in wanted]
        for direction in directions:
            if self.is_open(player, direction):
                player.direction, player.moving = direction, True
                return
        self.pushing = wanted
        if directions and BUTTONS[directions[0]] not in pushed:
            self.collide(player, Party("#"))

    def steer_dot(self, dot: Party) -> None:
        motion = self.motions[dot.glyph]
        if motion == 0:
            return
        if motion in (3, 4) and dot.timer == 0:
            dot.direction = self.dice.roll(4)
            dot.timer = 1 + self.dice.roll(3) if motion == 3 else 5 + self.dice.roll(8)
        dot.timer = max(dot.timer - 1, 0)
        bumped = not self.is_open(dot, dot.direction)
        if bumped:
            turn = {1: 1, 2: 3}.get(motion) or 1 + 2 * self.dice.roll(2)
            turned = ((dot.direction + n * turn) % 4 for n in (1, 2, 3))
            dot.direction = next((d for d in turned if self.is_open(dot, d)), dot.direction)
        dot.moving = self.is_open(dot, dot.direction)
        if bumped:
            self.collide(dot, Party("#"))

    def move_dots(self) -> None:
        for dot in self.dots():
            if dot.moving:
                dot.tile = ahead(dot.tile, dot.direction)
        for one, other in combinations_with_replacement(COLOURS, 2):
            firsts, seconds = self.slots[one], self.slots[other]
            for a, b in combinations(firsts, 2) if one == other else product(firsts, seconds):
                if not (a.live and b.live):
                    continue
                if a.tile == b.tile or (a.came_from(b.tile) and b.came_from(a.tile)):
                    self.collide(a, b)

    def bring_back(self) -> None:
        for dot in self.all_slots():
            if dot.away:
                dot.timer = max(dot.timer - 1, 0)
                if dot.timer == 0 and steps(dot.tile, self.player.tile) >= 3:
                    dot.away, dot.live = False, True

    def touch(self) -> None:
        player = self.player
        touched, self.touching = self.touching, set()
        for dot in self.dots():
            centres = player.centre(24 * player.timer), dot.centre(16 * (self.frames % 9))
            if player.live and squared(*centres) < 96 * 96:
                self.touching.add((dot.glyph, dot.slot))
                if (dot.glyph, dot.slot) not in touched:
                    self.collide(player, dot)

    def collide(self, a: Party, b: Party) -> None:
        for row in self.collisions:
            for first, second in ((a, b), (b, a)):
                if (row["first"], row["second"]) == (first.glyph, second.glyph):
                    self.affect(first, row["first_effect"])
                    self.affect(second, row["second_effect"])
                    self.score += row["score"]
                    break

    def affect(self, party: Party, effect: str) -> None:
        live_dot = party.live and party is not self.player
        if party.glyph == "#":
            return
        self.effects.add(effect)
        if effect == "K":
            party.live = party.moving = False
        elif effect == "T":
            self.teleport(party)
        elif effect == "H" and live_dot:
            party.live, party.moving, party.away, party.timer = False, False, True, 20
        elif effect == "C" and live_dot:
            party.live = False
            slots = self.slots[COLOURS[(COLOURS.index(party.glyph) + 1) % 3]]
            if free := next((dot for dot in slots if not dot.live and not dot.away), None):
                copy = replace(party, moving=False, away=True, timer=3)
                copy.glyph, copy.slot = free.glyph, free.slot
                slots[free.slot] = copy

    def teleport(self, party: Party) -> None:
        others = self.dots() if party is self.player else [self.player]
        for _ in range(64):
            y, x = divmod(self.dice.roll(self.grid.width * self.grid.height), self.grid.width)
            if self.grid[x, y] != "#" and all(steps((x, y), o.tile) >= 3 for o in others if o.live):
                party.tile, party.moving, party.timer = (x, y), False, 0
                return
