"""Which parts repeat a network."""

from functools import partial
from typing import Any

from logit_lab.core.network import layers
from logit_lab.engine.fits import TrainedNetwork
from logit_lab.export.script.parts.network import fit_network, sklearn_network
from logit_lab.export.script.recipe import Recipe

ROUNDING = "The two take the same steps, but steps this large magnify rounding errors until the paths part."


def network_recipe(fit: TrainedNetwork) -> Recipe:
    hidden, output = layers(fit.path[0], fit.rows.X.shape[1])
    run: dict[str, Any] = {"hidden": hidden, "output": output, "steps": fit.steps, "learning_rate": fit.rate}
    return Recipe(
        "A network with one hidden layer",
        partial(fit_network, **run),
        partial(sklearn_network, **run),
        [ROUNDING],
    )
