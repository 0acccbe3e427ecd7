"""Replays proofs by the rules in docs/replaying.md, with none of the library's code.

Each file is what a command printed for `--json`.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from arcade import Arcade
from common import Game, Json, Outcome, play
from dream import Dream
from lander import Lander
from maze import Maze
from metroidvania import Metroidvania
from platformer import Platformer

GAMES: dict[str, Callable[[Json], Game]] = {
    "platformer": Platformer,
    "metroidvania": Metroidvania,
    "arcade": Arcade,
    "maze": Maze,
    "lander": Lander,
    "dream": Dream,
}

# Asked of the new packs, so that a change of recipe cannot quietly leave a rule untried.
CASES = (
    *(f"arcade effect {effect}" for effect in "KTCH"),
    *(f"arcade motion {motion}" for motion in range(1, 5)),
    *(f"dream power {power}" for power in ("strike", "leap", "lull")),
    "maze with several killers",
)


def levels(result: Json) -> list[Json]:
    if result.get("recipe") == "mine":
        return [result | mechanic for mechanic in result["mechanics"]]
    if result.get("recipe") == "solve":
        sides = [result[side] for side in ("without", "with") if side in result]
        return [result | side for side in sides if side["verdict"] == "solvable"]
    return list(result.get("levels", [result]))


def cases(game: Game) -> Iterator[str]:
    if isinstance(game, Arcade):
        yield from (f"arcade effect {effect}" for effect in game.effects)
        yield from (f"arcade motion {game.motions[dot.glyph]}" for dot in game.dots())
    elif isinstance(game, Dream):
        yield f"dream power {game.power}"
    elif isinstance(game, Maze) and len(game.deadly_kinds()) > 1:
        yield "maze with several killers"


class Report:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.cases: set[str] = set()
        self.faults: list[str] = []

    def expect(self, place: str, game: Game, inputs: list[Json], wanted: Outcome) -> None:
        outcome, frames = play(game, inputs)
        length = sum(entry["frames"] for entry in inputs)
        # Only the lander's inputs go on past the end.
        if outcome is not wanted or (frames != length and not isinstance(game, Lander)):
            self.faults.append(f"{place}: {outcome.value} after {frames} of {length} frames")

    def replay(self, place: str, level: Json, is_new: bool) -> None:
        game = GAMES[level["game"]](level)
        self.counts[level["game"]] += 1
        self.expect(place, game, level["inputs"], Outcome.WON)
        if is_new:
            self.cases.update(cases(game))
        if isinstance(game, Maze):
            collected = level["metrics"].get("collected", 0)
            if game.collected != collected:
                self.faults.append(f"{place}: collected {game.collected}, not {collected}")
            spared = game.deadly_kinds() - self.replay_losses(place, level)
            if is_new and spared:
                self.faults.append(f"{place}: no losing inputs die by {sorted(spared)}")

    def replay_losses(self, place: str, level: Json) -> set[str]:
        """Returns the kinds that killed the player."""
        killers: set[str] = set()
        for key, inputs in level.items():
            if key.startswith("losing_inputs") and inputs:
                maze = Maze(level)
                self.counts["maze losses"] += 1
                self.expect(f"{place}, {key}", maze, inputs, Outcome.LOST)
                killers |= maze.killers
        return killers

    def read(self, path: Path, is_new: bool) -> None:
        for number, level in enumerate(levels(json.loads(path.read_bytes())), 1):
            place = f"{path.stem}, level {number}"
            if level.get("game") in GAMES and level.get("inputs"):
                self.replay(place, level, is_new)
            elif is_new:
                self.faults.append(f"{place}: no proof of a built-in game")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--new", type=Path, nargs="*", default=[], help="of this release")
    parser.add_argument("--frozen", type=Path, nargs="*", default=[], help="of any release")
    arguments = parser.parse_args()

    report = Report()
    for path in arguments.new:
        report.read(path, is_new=True)
    for path in arguments.frozen:
        report.read(path, is_new=False)
    faults = report.faults
    faults += [f"no proof of {game} was replayed" for game in GAMES if not report.counts[game]]
    faults += [f"no new pack has this case: {case}" for case in CASES if case not in report.cases]

    print("replayed:", ", ".join(f"{name} {n}" for name, n in sorted(report.counts.items())))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
