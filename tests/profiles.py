"""An outside oracle for profile-likelihood intervals."""

import numpy as np
import statsmodels.api as sm
from scipy.optimize import brentq, minimize_scalar
from scipy.special import log_expit
from scipy.stats import chi2


def profiled(x, y, mix):
    """The 95% interval of mix · (b, w): hold it at a value with an offset, and refit what is left."""
    X, mix = sm.add_constant(np.ravel(x)), np.array(mix, dtype=float)
    fit = sm.Logit(y, X).fit(disp=0)
    held, free = X @ mix / (mix @ mix), X @ [-mix[1], mix[0]]

    def excess(value):
        # A bracketing search, which cannot overshoot however far the value is from the estimate.
        refit = minimize_scalar(lambda t: -log_expit((2 * y - 1) * (value * held + t * free)).sum())
        return 2 * (fit.llf + refit.fun) - chi2.ppf(0.95, 1)

    estimate, error = mix @ fit.params, np.sqrt(mix @ fit.cov_params() @ mix)
    return tuple(brentq(excess, estimate, estimate + side * 12 * error) for side in (-1, 1))
