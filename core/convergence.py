"""Did Newton's method end at an optimum? If not, the weights mean little, and the caller is told why."""

import numpy as np

from .arrays import Floats, Labels
from .model import LinearModel
from .objective import Objective, scores
from .optimisers import solve
from .separability import Separation, separation

# The exact test takes a minute for 650 weights, and a fraction of a second for this many.
MOST_WEIGHTS_TESTED = 60

CAUSES = {
    "complete": "The classes are completely separable: a boundary gets every row right",
    "quasi": "The classes are quasi-separable: some rows can be split off perfectly, such as a rare category",
}
NO_OPTIMUM = (
    "{cause}. So no finite weights are best, and the size of those returned is arbitrary. "
    "Add a penalty, such as l2=0.01, or leave out the features that split the rows."
)
UNFINISHED = (
    "The fit stopped at its limit of {steps} Newton steps, so the weights may be far from the best. "
    "Raise the penalty l2, or look for extreme values in X."
)


class ConvergenceWarning(UserWarning):
    """The weights are not the optimum."""


class SeparationWarning(ConvergenceWarning):
    """There is no optimum."""


def separation_at_the_end(objective: Objective, theta: Floats, y: Labels) -> Separation:
    """What `separation` would say, read from where Newton stopped on a J with no penalty.

    At an optimum the steps shrink to nothing. With none, each still adds about 1 to some row's margin.
    """
    X, model = objective.inputs[:, 1:], LinearModel.from_theta(theta, objective.loss.link)
    if (model.predict_proba(X)[np.arange(len(y)), y] > 0.9).all():
        return "complete"
    moves = scores(objective.inputs, solve(objective.hessian(theta), objective.gradient(theta)))
    if np.abs(moves if moves.shape[1] == 1 else moves - moves[:, :1]).max() < 0.5:
        return "overlap"
    return separation(X, y) if theta.size <= MOST_WEIGHTS_TESTED else "quasi"
