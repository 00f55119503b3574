"""The scripts for the generative models: describe each class, then apply Bayes' rule."""

from logit_lab.core.gaussian import NO_VARIANCE
from logit_lab.engine.fits import Gaussians, NaiveBayes
from logit_lab.export.script.source import GAP, MOMENTS, SOFTMAX, Recipe, function

STANDARDISE = """
centre, scale = moments(X[train])
U = (X - centre) / scale
"""

DESCRIBE = """
groups = [U[train & (y == k)] for k in range(len(CLASSES))]
means = np.array([rows.mean(axis=0) for rows in groups])
"""

SHARED = """
shared = covariance(U[train] - means[y[train]])
covariances = [shared] * len(CLASSES)
"""

SEPARATE = "covariances = [covariance(rows - mean) for rows, mean in zip(groups, means)]"

LOG_DENSITY = f'''
def log_density(U, mean, sigma):
    """ln N(u; mean, sigma), apart from a constant. Directions in which nothing varies are left out."""
    variances, axes = np.linalg.eigh(sigma)
    variances, axes = variances[variances > {NO_VARIANCE}], axes[:, variances > {NO_VARIANCE}]
    return -0.5 * (((U - mean) @ axes) ** 2 / variances + np.log(variances)).sum(axis=1)
'''

BAYES = """
with np.errstate(divide="ignore"):  # A prior of 0 rules its class out.
    log_priors = np.log(PRIORS)
for name, mean in zip(CLASSES, means):
    print(f"mean of {name!r}:", *(f"{value:.8g}" for value in centre + scale * mean))
"""

LINE = """
# With one covariance, the log odds of each class against the first are linear in x.
w = np.linalg.pinv(shared, 1e-12) @ (means[1:] - means[0]).T
b = log_priors[1:] - log_priors[0] - 0.5 * ((means[1:] + means[0]).T * w).sum(axis=0)
w = w / scale[:, None]
for name, weights in zip(["bias", *FEATURES], [b - centre @ w, *w]):
    print(f"weight of {name!r}:", *(f"{weight:.8g}" for weight in weights))
"""

POSTERIOR = """
densities = [log_density(U, mean, sigma) for mean, sigma in zip(means, covariances)]
return softmax(np.column_stack(densities) + log_priors)
"""

OWN_COVARIANCE = """
class OurCovariance:
    def fit(self, rows):
        self.covariance_ = covariance(rows - rows.mean(axis=0))
"""

SWAP_PRIORS = """
# The priors are swapped in afterwards, so that they cannot change the covariance.
f = model.fit(U[train], y[train]).predict_proba(U) * PRIORS / np.bincount(y[train])
return f / f.sum(axis=1, keepdims=True)
"""

COUNTING = """
def with_numpy(X, y, train):
    groups = [X[train & (y == k)] for k in range(len(CLASSES))]
    chances = np.array([(rows.sum(axis=0) + SMOOTHING) / (len(rows) + 2 * SMOOTHING) for rows in groups])
    joint = PRIORS * np.where(X[:, None, :] == 1, chances, 1 - chances).prod(axis=2)
    with np.errstate(invalid="ignore"):  # 0/0 where a zero count rules out every class.
        f = joint / joint.sum(axis=1, keepdims=True)
    for row in np.unique(X, axis=0, return_index=True)[1]:
        print(f"probabilities at {X[row].astype(int).tolist()}:", *(f"{p:.8g}" for p in f[row]))
    return f
"""

BERNOULLI = """
def with_scikit_learn(X, y, train):
    from sklearn.naive_bayes import BernoulliNB

    # It works with logarithms, so neither number may be exactly 0.
    model = BernoulliNB(alpha=max(SMOOTHING, 1e-10), class_prior=PRIORS.clip(min=1e-300))
    return model.fit(X[train], y[train]).predict_proba(X)
"""


def gaussians(fit: Gaussians) -> Recipe:
    shared, diagonal = fit.model.is_shared, fit.covariance.endswith("diagonal")
    covariance = function(
        "covariance(deviations)",
        "sigma = deviations.T @ deviations / len(deviations)",
        "sigma = np.diag(sigma.diagonal())  # The features are taken to be independent." * diagonal,
        "return sigma + RIDGE * np.eye(len(sigma))",
    )
    with_numpy = function(
        "with_numpy(X, y, train)",
        STANDARDISE,
        DESCRIBE,
        SHARED if shared else SEPARATE,
        BAYES,
        LINE * (shared and bool(fit.model.priors.all())),
        POSTERIOR,
    )
    return Recipe(
        f"Gaussian classes with {fit.covariance.replace('_', ' ')} covariance",
        {"PRIORS": fit.model.priors, "RIDGE": fit.ridge},
        [SOFTMAX, MOMENTS, covariance, LOG_DENSITY, with_numpy, _with_scikit_learn(fit)],
    )


def naive_bayes(fit: NaiveBayes) -> Recipe:
    constants = {"PRIORS": fit.model.priors, "SMOOTHING": fit.smoothing}
    return Recipe("Bernoulli naive Bayes", constants, [COUNTING, BERNOULLI])


def _with_scikit_learn(fit: Gaussians) -> str:
    module, own = "discriminant_analysis", fit.ridge > 0 or fit.covariance == "shared_diagonal"
    if fit.covariance == "diagonal":
        module, name, options, own = "naive_bayes", "GaussianNB", "var_smoothing=RIDGE", False
    elif fit.model.is_shared:
        name, options = "LinearDiscriminantAnalysis", 'solver="lsqr"'
    else:
        name, options = "QuadraticDiscriminantAnalysis", f'solver="eigen", tol={NO_VARIANCE}'
    return function(
        "with_scikit_learn(X, y, train)",
        f"from sklearn.{module} import {name}",
        GAP,
        (OWN_COVARIANCE + GAP) * own,
        STANDARDISE,
        f"model = {name}({options}{', covariance_estimator=OurCovariance()' * own})",
        SWAP_PRIORS,
    )
