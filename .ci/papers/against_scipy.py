"""Holds `ludogen study` to SciPy, on made-up logs of many sizes and shapes.

Usage: python against_scipy.py LUDOGEN
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from typing import Any

import numpy as np
from scipy import linalg, stats

Row = dict[str, Any]


def made_up(seed: int) -> list[Row]:
    """Ratings with ties and skipped questions, in cells that are uneven and may be empty."""
    lot = random.Random(seed)
    mechanics, presets, players = [(3, 3, 6), (2, 1, 3), (4, 2, 300), (1, 3, 25)][seed % 4]
    levels = [(lot.randrange(mechanics), lot.randrange(presets), lot.random()) for _ in range(9)]

    def answer(mean: float) -> int | None:
        return None if lot.random() < 0.1 else min(4, max(1, round(lot.gauss(mean, 1))))

    return [
        {
            "version": 1,
            "sitting": f"{player:016x}",
            "number": level,
            "pack": "0" * 16,
            "level": level,
            "mechanic": f"m{mechanic}",
            "preset": f"p{preset}",
            "fitness": round(fitness, 1),
            "event": "rating",
            "fun": answer(2 + fitness + 0.1 * mechanic),
            "difficulty": answer(2 + 0.3 * preset),
        }
        for player in range(players)
        for level, (mechanic, preset, fitness) in enumerate(levels, 1)
        if lot.random() < 0.8
    ]


def grouped(rows: list[Row], key: str, rating: str) -> dict[Any, list[float]]:
    """The answers to one question, by a key."""
    groups = defaultdict(list)
    for row in rows:
        if row[rating]:
            groups[row[key]].append(row[rating])
    return groups


def agree(ours: Row | None, statistic: float, p: float) -> None:
    """Fails unless a test has these figures."""
    assert ours is not None
    np.testing.assert_allclose([ours["statistic"], ours["p"]], [statistic, p], 1e-6, 1e-9)


def check_variance(ours: Row, rows: list[Row], rating: str) -> None:
    """SciPy has no two-way analysis, so its least squares fit the models that one compares."""
    rows = [row for row in rows if row[rating]]
    values = np.array([row[rating] for row in rows], float)

    def residue(*terms: tuple[str, ...]) -> Any:
        keys = [[str([row[key] for key in term]) for row in rows] for term in terms]
        design = np.array([[it == one for it in of] for of in keys for one in set(of)], float).T
        weights, _, rank, _ = linalg.lstsq(design, values, cond=1e-9)
        return np.array([((values - design @ weights) ** 2).sum(), len(rows) - rank])

    both, error = residue(("mechanic",), ("preset",)), residue(("mechanic", "preset"))
    for name, (squares, df) in {
        "mechanic": residue(("preset",)) - both,
        "preset": residue(("mechanic",)) - both,
        "interaction": both - error,
    }.items():
        if df == 0:
            assert ours[name] is None
        else:
            f = squares / df / (error[0] / error[1])
            agree(ours[name], f, stats.f.sf(f, df, error[1]))
    for factor, other in [("mechanic", "preset"), ("preset", "mechanic")]:
        groups = grouped(rows, factor, rating)
        names, pairs = list(groups), ours[f"{factor}_pairs"]
        assert len(pairs) == len(names) * (len(names) - 1) // 2
        if pairs and len(grouped(rows, other, rating)) == 1:
            agree(ours[factor], *stats.f_oneway(*groups.values()))
        if pairs:
            tukey = stats.tukey_hsd(*groups.values())
            for pair in pairs:
                at = names.index(pair["higher"]), names.index(pair["lower"])
                agree({**pair, "statistic": pair["by"]}, tukey.statistic[at], tukey.pvalue[at])


def check_preference(ours: Row, rows: list[Row]) -> None:
    """Each sitting's ranking of its levels, against their fitness."""
    sittings = {key: it for key, it in grouped(rows, "sitting", "fun").items() if len(it) > 1}
    fitness = [row["fitness"] for row in rows if row["fun"] and row["sitting"] in sittings]
    liking = np.concatenate([(stats.rankdata(it) - 0.5) / len(it) for it in sittings.values()])
    agree(ours["kendall"], *stats.kendalltau(fitness, liking, method="asymptotic"))
    table = np.array(ours["ranks"])
    assert table.sum() == len(fitness)
    table = table[table.any(1)][:, table.any(0)]
    agree(ours["chi_squared"], *stats.chi2_contingency(table, correction=False)[:2])


def main(ludogen: str) -> None:
    """Checks every statistic of each log."""
    for seed in range(8):
        rows = made_up(seed)
        with tempfile.NamedTemporaryFile("w") as log:
            log.writelines(json.dumps(row) + "\n" for row in rows)
            log.flush()
            ours = json.loads(subprocess.check_output([ludogen, "study", log.name, "--json"]))
        fun, hard = (grouped(rows, "level", rating) for rating in ("fun", "difficulty"))
        means = [(np.mean(fun[level]), np.mean(hard[level])) for level in fun if level in hard]
        agree(ours["tests"]["fun_and_difficulty"], *stats.spearmanr(means))
        for rating in ("fun", "difficulty"):
            check_variance(ours["tests"][rating], rows, rating)
        check_preference(ours["tests"]["fitness_and_preference"], rows)
    print("the statistics agree with SciPy's")


if __name__ == "__main__":
    main(sys.argv[1])
