"""Exercises on what a score does and does not show."""

from knn_board import Goal
from knn_board.model.scores import USUAL_LAST_K
from knn_build.lesson.exercises.exercise import Exercise, Material, as_in, check, scores_by_k

OFTEN = 0.1
"""The share of shuffles that must go one way, so that a student meets one within a few presses."""


def best_k(material: Material) -> Exercise:
    start = material.opened(data="chequers").but(k=1, curve=True, regions=True)
    scores = scores_by_k(start, list(range(1, USUAL_LAST_K + 1)))
    best = max(scores, key=lambda k: scores[k])
    check("a k in between beats both ends", scores[best] - max(scores[1], scores[USUAL_LAST_K]) > 0.03)
    check("k = 101 does worse than k = 1", scores[USUAL_LAST_K] < scores[1])
    goal = Goal(as_in(start), by=("k",), as_good_as=tuple(scores))
    return Exercise("best-k", start, goal, start.but(k=best), {"scores": scores, "best": best}, "choosing-k", "curve")


def _upsets(material: Material, winner: str, loser: str) -> tuple[dict[str, object], int]:
    """How many shuffles the one wins, and a seed that shows it."""
    evidence = material.evidence
    check("the features say something about the class", evidence.has_signal)
    wins, shuffles = len(evidence.seeds_where(winner, loser)), len(evidence.shuffles[winner])
    seed = evidence.first_seed_where(winner, loser)
    check("a reshuffle often reverses the order", seed is not None and wins >= OFTEN * shuffles)
    check("there are shuffles enough to count", shuffles >= 10)
    return {"wins": wins, "shuffles": shuffles}, seed or 0


def reshuffle(material: Material) -> Exercise:
    evidence = material.evidence
    names = {evidence.k: "standardised", evidence.smaller_k: "smaller"}
    scores = {k: round(evidence.score(k=k), 3) for k in names}
    check("one k leads on the usual shuffle", len(set(scores.values())) == 2)
    loser, leader = sorted(scores, key=lambda k: scores[k])
    facts, seed = _upsets(material, names[loser], names[leader])
    start = material.scene.but(k=loser, curve=True)
    goal = Goal(as_in(start, "k", "units"), finding="reshuffled", by=("seed", "k"), beats=("k", leader))
    facts |= {"leader": leader, "loser": loser, "scores": scores}
    return Exercise("reshuffle", start, goal, start.but(seed=seed), facts, "testing", "curve")


def scaling(material: Material) -> Exercise:
    facts, seed = _upsets(material, "raw", "standardised")
    start = material.scene.but(curve=True)
    solution = start.but(units="raw", seed=seed)
    goal = Goal(as_in(solution, "units"), finding="reshuffled", by=("seed", "units"), beats=("units", "standardised"))
    return Exercise("scaling", start, goal, solution, facts, "pitfalls", "curve")


def useless(material: Material) -> Exercise:
    noise, start = material.evidence.noise, material.scene.but(curve=True)
    scores = noise["scores"]
    most, target = max(scores), round(scores[0] - 0.1, 2)
    check("the scores are those of all the rows", noise["rows"] == len(start.rows.X))
    check("useless features cost ten points of accuracy", round(scores[most], 3) < target)
    dials = as_in(start, "k").replace("&noise=0", "")
    goal = Goal(dials, finding="noisy", by=("noise",), accuracy_below=target)
    facts = {"before": scores[0], "after": scores[most], "most": most}
    return Exercise("useless", start, goal, start.but(noise=most), facts, "features", "curve")
