"""Exercises on how closely a small k follows the training rows."""

import numpy as np

from knn_board import Answer, Goal, Scene
from knn_board.state.edits import Edit
from knn_board.tasks.crossing import Route
from knn_board.tasks.findings import class_around
from knn_build.lesson.examples import grid
from knn_build.lesson.exercises.exercise import Exercise, Material, NotBorneOut, as_in, check, in_range
from knn_core.distances import euclidean

LARGE_K = 25
LEEWAY = 0.15
"""The share of the board's height by which a crossing may stray from its line."""


def crossing(material: Material) -> Exercise:
    scene = material.scene
    check("the large k is not most of the rows", scene.available >= 2 * LARGE_K)
    across, window = scene.rows.axes[0].values, scene.rows.window
    marks = [mark for mark in window.x.marks(16) if across.min() <= mark <= across.max()]
    check("the line lies within the data's range", len(marks) > 2 and in_range(scene))
    xs = np.linspace(marks[0], marks[-1], 640)
    line = np.column_stack([xs, np.full(len(xs), scene.state.y)])
    small, large = (np.flatnonzero(np.diff(scene.but(k=k).pipeline.predict(line))) for k in (1, LARGE_K))
    check("k = 1 changes its prediction more often", len(small) > len(large) + 1)

    changes = np.concatenate([small, large])
    left = max(mark for mark in marks if mark <= xs[changes.min()])
    right = min(mark for mark in marks if mark >= xs[changes.max() + 1])
    route = Route(left, right, scene.state.y, LEEWAY * window.y.size, LARGE_K)
    facts = {"route": route, "small": len(small), "large": len(large)}
    start, solution = scene.but(k=1, x=left, regions=True), scene.but(k=LARGE_K, regions=True)
    return Exercise("crossing", start, Goal(as_in(scene), route=route), solution, facts, "choosing-k")


def simpler(material: Material) -> Exercise:
    evidence = material.evidence
    ks = sorted({1, evidence.middle_k, evidence.large_k})
    check("there are three values of k to choose from", len(ks) == 3)
    jagged, middling, smooth = map(evidence.border_length, ks)
    check("the largest k has the shortest boundary", 0 < smooth < middling and smooth * 1.1 < jagged)
    start = material.scene.but(k=ks[-1], regions=True)
    goal = Goal("task=classify&noise=0&use=&regions=on", by=("k",), k_lowered_below=2)
    return Exercise("simpler", start, goal, start.but(k=1), {"ks": ks, "ratio": jagged / smooth}, "choosing-k")


def island(material: Material) -> Exercise:
    scene = material.scene
    classes = scene.dataset.phrases
    around = int(np.bincount(scene.rows.codes).argmax())
    added = (around + 1) % len(classes)
    x, y = _gap_among(scene, around)
    solution = scene.but(k=1, regions=True, edits=(Edit("add", added, ((0, x), (1, y))),))
    one, two, three = (Answer(solution.but(x=x, y=y, k=k)) for k in (1, 2, 3))
    check("the added row wins alone", one.leaders == [added])
    check("it ties with k = 2", len(two.leaders) == 2)
    check("it is outvoted with k = 3", three.leaders == [around])
    start = scene.but(k=1, regions=True, tool="add", adding=added)
    goal = Goal(as_in(start, "k"), by=("edits",), added_among=around)
    facts = {"around": classes[around], "added": classes[added], "there": one}
    return Exercise("island", start, goal, solution, facts, "choosing-k")


def _gap_among(scene: Scene, code: int) -> tuple[float, float]:
    """Of the places close to the class's centre, the emptiest, which gives the largest island."""
    rows, points = scene.rows, grid(scene, 80)
    centre = rows.X[rows.codes == code].mean(axis=0)
    points = points[np.argsort(euclidean(points / scene.scale, centre / scene.scale))[:150]]
    gaps = scene.model.kneighbors(scene.measured(points), 1)[0][:, 0]
    for x, y in points[np.argsort(-gaps, kind="stable")][:60].tolist():
        if class_around(scene, x, y) == code:
            return x, y
    raise NotBorneOut("the largest class has ground of its own")


def perfect(material: Material) -> Exercise:
    scene = material.scene.but(k=1, misses=True)
    check("k = 1 gets every training row right", (scene.pipeline.predict(scene.rows.X) == scene.rows.codes).all())
    wrong = material.evidence.misses(1)
    check("it gets some wrong when they are held out", len(wrong))
    x, y = scene.rows.X[wrong[0]].tolist()
    solution = scene.but(hold=int(wrong[0]) + 1, x=x, y=y)
    goal = Goal("task=classify&k=1", finding="missed", by=("hold", "k"))
    return Exercise("perfect", scene.but(tool="hold"), goal, solution, {"wrong": len(wrong)}, "choosing-k", "rows")
