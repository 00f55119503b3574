"""A check for each exercise of each view's lesson, and two goals that only the path has."""

from collections.abc import Iterator
from functools import cache

from logit_lab import views
from logit_lab.practice import measures
from logit_lab.practice.checks import Amount, Choice, Exercise, Goal
from logit_lab.practice.measures import GOOD_ACCURACY, at_the_end
from logit_lab.practice.picture import Picture

CHOICE = Choice()

# For each exercise in the view's order: its check, its controls, and its panels if not the usual ones.
CHECKS: dict[str, list[tuple[Choice | Amount | Goal, str, str]]] = {
    "binary/train": [
        (Amount(measures.least_that_learns, 0), "degree", "plane"),
        (CHOICE, "lr steps", ""),
        (Goal("l2=0.01", most={"test_loss": 0.4}, measure=at_the_end), "l2", ""),
    ],
    "binary/function": [(CHOICE, "w1 w2 b", "plane")] * 3,
    "binary/likelihood": [(CHOICE, "", "b"), (CHOICE, "", "product")],
    "binary/gradient": [(CHOICE, "", "bowl"), (CHOICE, "", "plane"), (CHOICE, "", "")],
    "binary/optimisers": [
        (CHOICE, "clock", ""),
        (Goal("stretch=1", least={"batch_arrival": 1}), "stretch", "map"),
        (CHOICE, "", ""),
    ],
    "binary/evaluate": [
        (Goal("threshold=0.1", least={"recall": 0.95, "precision": 0.6}), "", "plane"),
        (CHOICE, "", ""),
    ],
    "multiclass/train": [(CHOICE, "", "plane,probe"), (CHOICE, "prior", "plane"), (CHOICE, "l2", "plane")],
    "multiclass/softmax": [
        (CHOICE, "", ""),
        (Amount(lambda picture: measures.lead_for(0.88), 0.1), "", "scores,softmax"),
        (Amount(measures.cost_of_lowering_the_truth, 0.05), "", "scores,softmax"),
    ],
    "multiclass/one_vs_rest": [(CHOICE, "", "separate"), (CHOICE, "", "")],
    "multiclass/digits": [(CHOICE, "", "weights"), (CHOICE, "steps", "weights,accuracy")],
    "loss_comparison/race": [
        (CHOICE, "", "accuracy,slope"),
        (CHOICE, "start", "accuracy"),
        (CHOICE, "start boost", "accuracy"),
    ],
    "loss_comparison/slope": [
        (Amount(measures.hardest_push, 0.3), "", "slope_1"),
        (Amount(measures.most_squared_error, 0.01), "", "loss_1,slope_1"),
    ],
    "loss_comparison/cross_entropy": [
        (Amount(measures.f_that_doubles_the_loss, 0.01), "", "curve"),
        (Amount(measures.least_soft_loss, 0.005), "", "curve"),
        (CHOICE, "k", "pair"),
    ],
    "loss_comparison/surface": [(CHOICE, "", "")] * 2,
    "loss_comparison/outlier": [
        (Amount(measures.hardest_pull, 0.4), "", "plane,push"),
        (CHOICE, "rows", "plane"),
    ],
    "generative/compare": [
        (CHOICE, "prior", "plane"),
        (CHOICE, "covariance", "plane"),
        (CHOICE, "", "plane"),
    ],
    "generative/naive_bayes": [
        (Amount(measures.prior_of_a_tie, 0.01), "prior", "joint"),
        (CHOICE, "l2", "verdict"),
        (CHOICE, "", "rows"),
    ],
    "generative/sample_size": [(CHOICE, "covariance", "errors"), (CHOICE, "", ""), (CHOICE, "l2", "errors")],
    "generative/noise": [(CHOICE, "", "whole"), (CHOICE, "", "by_flipped")],
    "generative/priors": [(CHOICE, "", "joint"), (CHOICE, "", "")],
    "statistics/odds": [
        (Amount(measures.odds_ratio, 0.005), "", "probability"),
        (CHOICE, "", "probability"),
        (CHOICE, "", "probability,odds"),
    ],
    "statistics/uncertainty": [
        (CHOICE, "rows", "intervals"),
        (CHOICE, "rows", "intervals"),
        (CHOICE, "", "histogram"),
    ],
    "beyond/features": [
        (Goal("map=squares", least={"right": 0.95}, measure=at_the_end), "map", ""),
        (Goal("b_x=1.5&b_y=1.5", least={"right": GOOD_ACCURACY}, measure=at_the_end), "", "plane"),
    ],
    "beyond/overfitting": [
        (Goal("l2=0.01", {"degree": 6}, {"loss": 0.3}, measures.validation), "reveal", "penalty"),
        (CHOICE, "", ""),
    ],
    "beyond/network": [
        (
            Goal("units=4", least={"train_accuracy": GOOD_ACCURACY}, measure=at_the_end),
            "units start",
            "plane",
        ),
        (Amount(measures.least_that_learns, 0), "units", "plane"),
    ],
}

# The sentence under these pictures would state the answer, or advise a control that is not there.
WITHOUT_READING = {
    "binary/train/3",
    "binary/function/2",
    "binary/likelihood/2",
    "binary/gradient/3",
    "multiclass/train/1",
    "multiclass/train/2",
    "multiclass/train/3",
    "generative/compare/2",
    "generative/naive_bayes/2",
    "statistics/odds/1",
    "statistics/odds/2",
}

OF_THE_PATH = (
    Exercise(
        "path/by_hand",
        Picture("binary/function", "panels=plane&hide=formula", ("w1", "w2", "b")),
        Goal("w1=3&w2=3&b=0", most={"loss": 0.2}, measure=measures.loss_by_hand),
    ),
    Exercise(
        "path/oscillate",
        Picture("binary/gradient", "panels=bowl&step=30"),
        Goal("lr=60", least={"oscillates": True}, measure=measures.ending_at_the_rate),
    ),
)


def _of_the_lessons() -> Iterator[Exercise]:
    for view in views.every_view():
        for i, (check, controls, panels) in enumerate(CHECKS[view.id]):
            name, query = f"{view.id}/{i + 1}", view.exercises[i]
            if panels:
                query += f"&panels={panels}"
            if hidden := ["buttons"] * bool(panels) + ["reading"] * (name in WITHOUT_READING):
                query += f"&hide={','.join(hidden)}"
            yield Exercise(name, Picture(view.id, query, tuple(controls.split())), check)


@cache
def exercises() -> dict[str, Exercise]:
    """By id. Making them imports every view, which a visitor to another page does not need."""
    return {exercise.id: exercise for exercise in (*_of_the_lessons(), *OF_THE_PATH)}
