"""The exercises as /practice sets them: those of each view, and two goals that only the path has."""

from dataclasses import dataclass
from functools import cache

from logit_lab import views
from logit_lab.engine.exercise import Check, Goal
from logit_lab.engine.view import View
from logit_lab.engine.words import Words
from logit_lab.practice.path import STRIDES
from logit_lab.practice.picture import Picture


@dataclass(frozen=True)
class Task:
    id: str  # "page/view/number" or "path/name". Students' progress is stored under it.
    picture: Picture
    check: Check
    number: int | None = None

    def words(self, language: str) -> dict[str, str]:
        if self.number:
            return Words(language, (self.picture.view_id,)).under(f"exercise.{self.number - 1}.")
        return Words(language, ("practice/exercises",)).under(self.id.replace("/", ".") + ".")


OF_THE_PATH = (
    Task(
        "path/by_hand",
        Picture("binary/function", "panels=plane&hide=formula,buttons,labels", ("w1", "w2", "b")),
        Goal("w1=3&w2=3&b=0", most={"loss": 0.2}),
    ),
    Task(
        "path/oscillate",
        Picture("binary/gradient", f"{STRIDES}&map=wide&step=30&hide=buttons,formula,titles"),
        Goal("lr=20", least={"oscillates": 1, "in_sight": 1}),
    ),
)


def _task(view: View, number: int) -> Task:
    exercise = view.exercises[number - 1]
    query = exercise.query + (f"&panels={exercise.panels}" if exercise.panels else "")
    if hidden := ",".join(filter(None, (exercise.panels and "buttons", exercise.hide))):
        query += f"&hide={hidden}"
    return Task(f"{view.id}/{number}", Picture(view.id, query, exercise.controls), exercise.check, number)


@cache
def exercises() -> dict[str, Task]:
    """By id. Making them imports every view, which a visitor to another page does not need."""
    of_views = [_task(view, i + 1) for view in views.every_view() for i in range(len(view.exercises))]
    return {task.id: task for task in (*of_views, *OF_THE_PATH)}
