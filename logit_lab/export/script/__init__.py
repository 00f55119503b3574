"""A Python script that repeats one fit. Users' names enter it only as string literals."""

import io
from functools import partial, singledispatch
from textwrap import fill

import numpy as np

from logit_lab.engine.fits import Fit
from logit_lab.export.results import Rows
from logit_lab.export.script.generative import gaussian_recipe, naive_bayes_recipe
from logit_lab.export.script.logistic import given_line_recipe, linear_recipe
from logit_lab.export.script.network import network_recipe
from logit_lab.export.script.parts.main import fit_and_compare, most_probable, reaches_threshold
from logit_lab.export.script.recipe import Recipe
from logit_lab.export.script.source import Source
from logit_lab.export.spreadsheet import text_rows

DOCSTRING = '''\
"""{title}, as shown in Logit Lab.

It needs only NumPy. If scikit-learn is installed, it fits with that as well.
The settings come first, then the functions, then the lines that join them. The data is at the foot.
{caveat}"""'''
ABOUT_PARTIALS = "# partial(f, a=1) is the function f with its argument a already filled in."
ABOUT_DATA = "# Each row holds the features, the number of the class, and 1 for training or 0 for testing."


def as_script(rows: Rows, fit: Fit, threshold: float = 0.5, caveat: str = "") -> bytes:
    """`caveat` says how the output differs from the screen."""
    file = io.BytesIO()
    file.write(f'{_code(fit, threshold, caveat)}\n\n{ABOUT_DATA}\nDATA = """\n'.encode())
    for part, trains in ((fit.rows, 1), (rows.dataset.with_rows(rows.unseen_by(fit)), 0)):
        lines = text_rows([*part.X.T, part.y, np.full(len(part.y), trains)])
        file.writelines(f"{','.join(cells)}\n".encode() for cells in lines)
    file.write(b'"""\n\nif __name__ == "__main__":\n    main(DATA)\n')
    return file.getvalue()


@singledispatch
def recipe_for(fit: Fit) -> Recipe:
    """Each recipe serves the kinds of fit in its annotation."""
    raise TypeError(f"There is no script for a fit of the kind {type(fit).__name__}.")


for _recipe in (linear_recipe, given_line_recipe, gaussian_recipe, naive_bayes_recipe, network_recipe):
    recipe_for.register(_recipe)


def _code(fit: Fit, threshold: float, caveat: str) -> str:
    recipe, binary = recipe_for(fit), len(fit.rows.class_names) == 2
    main = partial(
        fit_and_compare,
        with_numpy=recipe.with_numpy,
        with_scikit_learn=recipe.with_scikit_learn,
        decide=partial(reaches_threshold, threshold=threshold) if binary else most_probable,
        reasons_for_a_gap=recipe.reasons_for_a_gap,
    )
    source = Source()
    # They name the data's columns and classes, even where no function needs them.
    source.add_argument("features", list(fit.rows.feature_names))
    source.add_argument("classes", list(fit.rows.class_names))
    source.add_argument("main", main)
    head = [
        DOCSTRING.format(title=recipe.title, caveat=caveat and f"\n{fill(caveat, 100)}\n"),
        "\n".join(sorted(source.imports.values())),
        "\n".join(source.constants.values()),
    ]
    foot = "\n".join([ABOUT_PARTIALS, *source.partials.values()])
    return "\n\n\n".join(["\n\n".join(head), *source.definitions.values(), foot])
