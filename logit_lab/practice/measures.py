"""What `core` makes of a picture, where the film itself does not hold the figure."""

from typing import Any

import numpy as np

from logit_lab.core.links import sigmoid, softmax
from logit_lab.core.losses import CrossEntropy, SquaredError
from logit_lab.core.objective import make_objective
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.fits import GivenLine
from logit_lab.engine.settings import as_text
from logit_lab.practice.picture import Picture, on_screen
from logit_lab.stage.film import Say

GOOD_ACCURACY = 0.9


def at_the_end(request: FilmRequest) -> dict[str, Any]:
    """How a run ends, wherever its film is paused."""
    query = {key: text for key, text in request.query.items() if key not in ("step", "time", "glide")}
    return on_screen(FilmRequest(request.view, query, request.language))


def loss_by_hand(request: FilmRequest) -> dict[str, Any]:
    line = request.result().fits["by_hand"]
    assert isinstance(line, GivenLine)
    return {"loss": make_objective(line.scaler.apply(line.rows.X), line.rows.y).value(line.model.theta)}


def ending_at_the_rate(request: FilmRequest) -> dict[str, Any]:
    values = on_screen(request)
    place = np.abs(values["rates"] - request.settings.lr).argmin()
    return {
        "lr": values["rates"][place],
        "oscillates": Say("reading.oscillates") in values["readings"][place],
    }


def validation(request: FilmRequest) -> dict[str, Any]:
    values, degree = on_screen(request), request.settings.degree
    place = np.abs(values["penalties"] - request.settings.l2).argmin()
    return {"degree": degree, "loss": values["validation_losses"][degree - 1, place]}


def least_that_learns(picture: Picture) -> float:
    """The lowest value of its one control at which training gets nearly every example right."""
    [key] = picture.controls
    reached = (at_the_end(picture.request({key: as_text(n)}))["train_accuracy"] for n in range(1, 9))
    return next(n for n, accuracy in enumerate(reached, 1) if accuracy >= GOOD_ACCURACY)


def lead_for(f: float) -> float:
    """The z₁ − z₂ at which a softmax of two scores gives f."""
    leads = np.linspace(-6, 6, 1201)
    return float(np.interp(f, softmax(np.column_stack([leads, 0 * leads]))[:, 0], leads))


def cost_of_lowering_the_truth(picture: Picture) -> float:
    settings = picture.request({}).settings
    z, label = np.array([settings.z1, settings.z2, settings.z3]), np.eye(3)[settings.truth - 1]
    return float(np.diff(CrossEntropy(softmax).value(np.array([z, z - label]), label))[0])


def hardest_push(picture: Picture) -> float:
    z = np.linspace(-8, 8, 1601)
    return float(z[SquaredError().slope(z, np.ones(1)).argmin()])


def most_squared_error(picture: Picture) -> float:
    return float(SquaredError().value(np.array([-np.inf]), np.ones(1)))


def f_that_doubles_the_loss(picture: Picture) -> float:
    f = picture.request({}).settings.f
    return float(np.exp(-2 * CrossEntropy().value(np.log([f / (1 - f)]), np.ones(1))))


def least_soft_loss(picture: Picture) -> float:
    target, z = picture.request({}).settings.target, np.linspace(-4, 4, 801)
    f = sigmoid(z)
    return float(-(target * np.log(f) + (1 - target) * np.log(1 - f)).max())


def hardest_pull(picture: Picture) -> float:
    values = picture.request({}).result().film.values
    return float(values["distance"].track[values["squared_error_push"].track.argmax()])


def prior_of_a_tie(picture: Picture) -> float:
    """With equal priors the posteriors are as the likelihoods, and the priors must make up for that."""
    return float(1 - on_screen(picture.request({"prior": "0.5"}))["bayes"])


def odds_ratio(picture: Picture) -> float:
    return float(picture.request({}).result().tables["coefficients"]["exp_estimate"][1])
