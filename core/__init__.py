"""The mathematics of the lecture, in NumPy alone. A reading order:

step 1, the function set   links.py, model.py, features.py
step 2, goodness           losses.py, objective.py
step 3, the best function  optimisers.py, training.py, logistic.py, convergence.py
generative models          gaussian.py, bernoulli.py
judging a model            metrics.py, separability.py, experiments.py
how sure a weight is       inference.py, profile.py, significance.py
beyond a line              validation.py, network.py

Throughout, X is n rows by d features, and y holds the classes 0 … K−1.

Most functions also take a stack of problems, with extra axes in front, so that a thousand small fits cost a
few NumPy calls. That is why axes are counted from the end: −2 is the rows, −1 the features or the scores,
and `.mT` transposes those two. On a first reading, skip each `...` and read `.mT` as ᵀ.
"""

from .bernoulli import fit_bernoulli
from .convergence import ConvergenceWarning, SeparationWarning
from .gaussian import fit_gaussian
from .logistic import fit_logistic
from .metrics import roc_auc
from .model import LinearModel
from .separability import separation

__all__ = [
    "ConvergenceWarning",
    "LinearModel",
    "SeparationWarning",
    "fit_bernoulli",
    "fit_gaussian",
    "fit_logistic",
    "roc_auc",
    "separation",
]
