"""Training runs on built-in data are shared: another number of iterations reuses the steps already taken."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.core.objective import Objective
from logit_lab.core.optimisers import Optimiser, batch_descent
from logit_lab.core.training import Run, train
from logit_lab.engine.cache import ByteCache, digest
from logit_lab.engine.work_queue import give_way

SHARED_RUNS = ByteCache(20_000_000)


def giving_way(optimiser: Optimiser[Objective]) -> Optimiser[Objective]:
    """The same steps, between which a preview can be abandoned."""

    def steps(objective: Objective, start: Floats, rate: float) -> Iterator[Floats]:
        for theta in optimiser(objective, start, rate):
            give_way()
            yield theta

    return steps


def shared_descent(objective: Objective, start: Floats, rate: float, steps: int) -> Run[Objective]:
    """Exactly `train` with batch descent, whose next step depends on θ alone."""
    arrays = (objective.inputs, objective.targets, objective.penalty, start)
    identity = digest(
        type(objective), objective.loss, rate, start.shape, *(array.tobytes("A") for array in arrays)
    )
    known = np.frombuffer(SHARED_RUNS.get(identity) or start.tobytes()).reshape(-1, *start.shape)
    if len(known) > steps:
        return Run(objective, known[: steps + 1])
    rest = train(objective, known[-1], rate, steps + 1 - len(known), giving_way(batch_descent))
    run = replace(rest, path=np.concatenate([known[:-1], rest.path]))
    SHARED_RUNS.put(identity, run.path.tobytes())
    return run
