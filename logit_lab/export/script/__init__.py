"""A Python script that repeats one fit. Users' names enter it only as string literals."""

import io

import numpy as np

from logit_lab.engine.fits import Descent, Fit, Gaussians, NaiveBayes, Optimum
from logit_lab.export.results import Rows
from logit_lab.export.script import generative, logistic
from logit_lab.export.script.source import Recipe, assign
from logit_lab.export.spreadsheet import text_rows

HEAD = '''\
"""{title}, as fitted in Logit Lab.

It needs only NumPy. If scikit-learn is installed, it fits with that as well. The data is at the foot.
"""

from importlib.util import find_spec

import numpy as np

'''

MAIN = '''\
def main():
    table = np.loadtxt(DATA.split(), delimiter=",")
    X, y, train = table[:, :-2], table[:, -2].astype(int), table[:, -1] == 1
    f = with_numpy(X, y, train)
    predicted = {decision}
    for name, rows in (("train", train), ("test", ~train)):
        if rows.any():
            print(f"{{name}} accuracy: {{np.mean(predicted[rows] == y[rows]):.6f}}")
    if find_spec("sklearn"):
        gap = np.nanmax(np.abs(with_scikit_learn(X, y, train) - f))
        print(f"largest gap to scikit-learn's probabilities: {{gap:.2g}}")


# Each row holds the features, the number of the class, and 1 for training or 0 for testing.
DATA = """
'''

FOOT = '''\
"""

if __name__ == "__main__":
    main()
'''


def as_script(rows: Rows, fit: Fit, threshold: float = 0.5) -> bytes:
    train, test = fit.rows, rows.dataset.with_rows(rows.unseen_by(fit))
    recipe, binary = _recipe(fit), len(train.class_names) == 2
    constants = {"FEATURES": list(train.feature_names), "CLASSES": list(train.class_names)}
    settings = constants | recipe.constants | ({"THRESHOLD": threshold} if binary else {})
    code = [
        HEAD.format(title=recipe.title) + "\n".join(assign(name, value) for name, value in settings.items()),
        *(function.strip() for function in recipe.functions),
        MAIN.format(decision="f[:, 1] >= THRESHOLD" if binary else "f.argmax(axis=1)"),
    ]
    file = io.BytesIO()
    file.write("\n\n\n".join(code).encode())
    for part, trains in ((train, 1), (test, 0)):
        lines = text_rows([*part.X.T, part.y, np.full(len(part.y), trains)])
        file.writelines(f"{','.join(cells)}\n".encode() for cells in lines)
    file.write(FOOT.encode())
    return file.getvalue()


def _recipe(fit: Fit) -> Recipe:
    if isinstance(fit, Gaussians):
        return generative.gaussians(fit)
    if isinstance(fit, NaiveBayes):
        return generative.naive_bayes(fit)
    assert isinstance(fit, Descent | Optimum)
    return logistic.recipe(fit)
