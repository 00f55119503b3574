"""Training runs on built-in data are shared: another number of iterations reuses the steps already taken."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.objective import Objective
from core.optimisers import batch_descent
from core.training import Run, train
from ui.shelf import Shelf, digest

PATHS = Shelf(20_000_000)


def shared_descent(objective: Objective, start: Floats, rate: float, steps: int) -> Run:
    """Exactly `train` with batch descent, whose next step depends on θ alone."""
    arrays = (objective.inputs, objective.targets, objective.penalty, start)
    identity = digest(
        type(objective), objective.loss, rate, start.shape, *(array.tobytes("A") for array in arrays)
    )
    known = np.frombuffer(PATHS.get(identity) or start.tobytes()).reshape(-1, *start.shape)
    if len(known) > steps:
        return Run(objective, known[: steps + 1])
    rest = train(objective, known[-1], rate, steps + 1 - len(known), batch_descent)
    run = replace(rest, path=np.concatenate([known[:-1], rest.path]))
    PATHS.put(identity, run.path.tobytes())
    return run
