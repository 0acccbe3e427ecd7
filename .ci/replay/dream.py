"""The dream."""

from common import Game, Grid, Json, Outcome, ahead, sign, steps

BUTTONS = {"L": 3, "R": 1, "U": 0, "D": 2}


class Dream(Game):
    def __init__(self, level: Json) -> None:
        self.grid = Grid(level["rows"])
        self.power: str = level.get("power", "strike")
        self.player = self.grid.start()
        self.enemies = set(self.grid.find("E"))
        self.pickups = set(self.grid.find("o"))
        self.facing = BUTTONS["R"]
        self.ready = True
        self.lull = 0

    def outcome(self) -> Outcome:
        if self.player in self.enemies:
            return Outcome.LOST
        won = self.grid[self.player] == "X" and not self.pickups
        return Outcome.WON if won else Outcome.PLAYING

    def frame(self, hold: str) -> Outcome:
        if "A" in hold:
            if self.ready:
                self.use_ability()
        elif held := [direction for button, direction in BUTTONS.items() if button in hold]:
            self.facing = held[0]
            self.go(1)
        if self.player in self.pickups:
            self.pickups.remove(self.player)
            self.ready = True
        if self.lull:
            self.lull -= 1
        elif self.outcome() is Outcome.PLAYING:
            self.move_enemies()
        return self.outcome()

    def go(self, distance: int) -> bool:
        tile = ahead(self.player, self.facing, distance)
        if self.grid[tile] == "#":
            return False
        self.player = tile
        return True

    def use_ability(self) -> None:
        self.ready = False
        if self.power == "leap":
            self.ready = not self.go(2)
        elif self.power == "lull":
            self.lull = 4
        else:
            for direction in range(4):
                for distance in (1, 2, 3):
                    tile = ahead(self.player, direction, distance)
                    if self.grid[tile] == "#":
                        break
                    self.enemies.discard(tile)

    def move_enemies(self) -> None:
        for x, y in sorted(self.enemies, key=lambda tile: tile[::-1]):
            if steps((x, y), self.player) > 5:
                continue
            dx, dy = self.player[0] - x, self.player[1] - y
            tiles = [(x + sign(dx), y), (x, y + sign(dy))]
            # A step along an axis on which it is level ends on an enemy: itself.
            for tile in tiles if abs(dx) >= abs(dy) else reversed(tiles):
                if self.grid[tile] != "#" and tile not in self.enemies:
                    self.enemies.remove((x, y))
                    self.enemies.add(tile)
                    break
