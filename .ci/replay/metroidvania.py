"""The Metroidvania: the platformer with doors, powerups and enemies."""

from common import Json, Outcome, Point, sign
from platformer import TILE, Platformer, stored

ENEMY = 216
BOUNDS = {"jump_speed": (0, 300), "gravity_y": (2, 30), "keys": (0, 3)}


class Metroidvania(Platformer):
    def __init__(self, level: Json) -> None:
        super().__init__(level)
        self.fields["keys"] = 0
        self.clock = 0
        self.shove = 0
        self.powerups: list[Json] = list(level.get("powerups", []))
        self.enemies: dict[int, Json] = dict(enumerate(level.get("enemies", [])))

    def is_solid(self, tile: Point) -> bool:
        return self.grid[tile] in "#" + "ABC"[self.fields["keys"] :]

    def frame(self, hold: str) -> Outcome:
        if self.shove:
            hold = "R" if self.shove > 0 else "L"
            self.shove -= sign(self.shove)
        self.clock = (self.clock + 1) % 120
        outcome = super().frame(hold)
        if self.fields["on_floor"]:
            self.take_powerups()
        self.meet_enemies()
        return outcome

    def take_powerups(self) -> None:
        for powerup in list(self.powerups):
            if self.overlaps(powerup["x"] * TILE, powerup["y"] * TILE, TILE):
                self.powerups.remove(powerup)
                field = powerup["mechanic"].split(":")[0]
                least, most = BOUNDS[field]
                value = self.fields[field] + stored(field, powerup["change"])
                self.fields[field] = max(least, min(value, most))

    def meet_enemies(self) -> None:
        for index, enemy in list(self.enemies.items()):
            phase = (self.clock + 37 * index) % 120
            left = TILE * enemy["x"] + 36 + TILE * enemy["range"] * min(phase, 120 - phase) // 60
            if self.overlaps(left, TILE * (enemy["y"] + 1) - ENEMY, ENEMY):
                del self.enemies[index]
                self.shove = -10 if self.fields["x"] < left else 10
