"""Check an instructor's opening state and exercises against the data."""

from knn_board import Dataset, Goal, Scene
from knn_board.model.answer import Answer
from knn_board.model.validate import validate
from knn_board.state.links import write_link
from knn_build.config import OwnExercise, mistake, suggestion
from knn_build.lesson.exercises import Exercise
from knn_build.runtime.cache import checksum


def checked_dials(dials: dict[str, str], dataset: Dataset, key: str) -> dict[str, str]:
    """The dials as the board spells them."""
    state, problems = validate(dials, {"lesson": dataset})
    for dial, wanted in problems.items():
        raise mistake(f"{key}.{dial}", f"must be {wanted}")
    return {dial: state.values()[dial] for dial in dials}


def own_exercises(given: tuple[OwnExercise, ...], dataset: Dataset) -> list[Exercise]:
    exercises = []
    for number, own in enumerate(given, 1):
        key = f"exercises[{number}]"
        start = checked_dials(own.start, dataset, f"{key}.start")
        end = checked_dials(start | own.goal, dataset, f"{key}.goal")
        if own.prediction and own.prediction not in dataset.classes:
            raise mistake(f"{key}.prediction", f"names no class ({suggestion(own.prediction, dataset.classes)})")
        goal = Goal(write_link({dial: end[dial] for dial in own.goal}), own.prediction)
        scene = Scene(dataset, validate(start, {"lesson": dataset})[0])
        if own.prediction and validate(end, {"lesson": dataset})[0].task != "classify":
            raise mistake(f"{key}.prediction", "names a class, but the exercise predicts a number")
        if (own.goal or own.prediction) and goal.seen_in(Answer(scene)):
            raise mistake(f"{key}.start", "already meets the exercise's goal, so there is nothing to do")
        if own.id and own.id in [earlier.id for earlier in given[: number - 1]]:
            raise mistake(f"{key}.id", "is that of an earlier exercise")
        checked = goal if own.goal or own.prediction else None
        exercises.append(Exercise(f"own-{number}", scene, checked, own=own, own_id=_stable_id(own, given)))
    return exercises


def _stable_id(own: OwnExercise, given: tuple[OwnExercise, ...]) -> str:
    """The instructor's id; else one made from the question or, if another asks the same, from the whole exercise."""
    alone = sum(other.question == own.question for other in given) == 1
    return "own/" + (own.id or checksum((own.question if alone else own.model_dump_json()).encode())[:12])
