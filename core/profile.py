"""Confidence intervals from the likelihood itself, for a binary model.

Wald's interval, estimate ± 1.96 standard errors, takes the deviance D for a symmetric bowl. In a small
sample it is lopsided. The profile-likelihood interval instead keeps every line whose D is within 1.96²
of the least, and reports the lowest and the highest value that those lines give.
"""

import numpy as np

from .arrays import Floats, Labels
from .inference import Z_95, information
from .objective import Objective, make_objective
from .optimisers import solve, step_downhill

CORNERS = 512
RAYS = (16, 32, 64, 128)
MOST_STEPS = 50


def plausible_lines(theta: Floats, X: Floats, y: Labels) -> Floats:
    """For one feature: the (b, w) all round the contour D = D(θ) + 1.96², shaped (CORNERS, 2).

    θ is the unpenalised optimum, (2, 1), and X is standardised, (n, 1).
    """
    objective = make_objective(X, y)
    one_error = np.linalg.cholesky(np.linalg.inv(information(theta, X, y)))

    def directions(count: int) -> Floats:
        """Each is one standard error long, so Wald's ellipse lies 1.96 along all of them."""
        angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
        return np.column_stack([np.cos(angles), np.sin(angles)]) @ one_error.T

    # Each ray costs passes over the data. The contour is smooth, so a Fourier series fills in between
    # them, and more are cast only while its last terms still matter.
    for rays in RAYS:
        waves = np.fft.rfft(np.log(_distances(objective, theta, directions(rays))), norm="forward")
        if np.abs(waves[-2:]).max() < 1e-4:
            break
    distances = np.exp(np.fft.irfft(waves, CORNERS, norm="forward"))
    return theta.T + distances[:, None] * directions(CORNERS)


def _distances(objective: Objective, theta: Floats, directions: Floats) -> Floats:
    """How far along each direction D = 2nJ has risen by 1.96². J is convex, so Newton's method finds it."""
    level = objective.value(theta) + Z_95**2 / (2 * objective.rows)
    distances = np.full(len(directions), Z_95)
    for _ in range(MOST_STEPS):
        there = theta + (distances[:, None] * directions)[..., None]
        step = (objective.value(there) - level) / np.vecdot(objective.gradient(there)[..., 0], directions)
        distances -= step
        if np.abs(step).max() < 1e-3:
            break
    return distances


def profile_interval(lines: Floats, mixes: Floats) -> tuple[Floats, Floats]:
    """The 95% interval of p·b + q·w, for each row (p, q): (1, x) gives the score at x, and (0, 1) gives w."""
    values = mixes @ lines.T
    return values.min(axis=1), values.max(axis=1)


def profile_ends(objective: Objective, theta: Floats, mixes: Floats, n: float) -> tuple[Floats, Floats]:
    """For any number of features: the 95% interval of c·θ, for each row c of `mixes`, (m, 1 + d).

    Each end is where the least D with c·θ = t has risen by 1.96². That is convex in t, so Newton's method
    finds it. All the ends are sought together, as one stack of θ. `n` is the number of observations.
    """
    level = objective.value(theta) + Z_95**2 / (2 * n)
    c = np.concatenate([-mixes, mixes])[..., None]
    along = np.linalg.solve(objective.hessian(theta), c)
    ends = theta + Z_95 * along / np.sqrt(n * (c.mT @ along))  # Wald's
    for _ in range(MOST_STEPS):
        H, gradient = objective.hessian(ends), objective.gradient(ends)
        along, newton = solve(H, c), solve(H, gradient)
        along = along / (c.mT @ along)  # raises c·θ by 1, at the least cost in J
        sideways = newton - along * (c.mT @ newton)  # lowers J, and leaves c·θ alone
        ends, value = step_downhill(objective, ends, objective.value(ends), sideways)
        is_least = n * (gradient.mT @ sideways) < 1e-3
        gap = (value - level)[:, None, None]
        ends = ends - along * np.divide(gap, gradient.mT @ along, out=np.zeros_like(gap), where=is_least)
        if is_least.all() and n * np.abs(gap).max() < 1e-6:
            break
    else:
        ends[n * np.abs(gap[:, 0, 0]) > 1e-3] = np.nan
    low, high = (c.mT @ ends).reshape(2, -1)
    return -low, high
