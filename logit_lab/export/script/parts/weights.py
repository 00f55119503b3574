"""Printing a linear model. Theta has the bias in its first row, and a column for each score."""

# ruff: noqa: B905 (a student's Python may be 3.9, where zip has no `strict`)

from collections.abc import Callable, Sequence

import numpy as np

from logit_lab.core.arrays import Floats, Labels

# Says what the printed columns mean, and gives them.
Columns = Callable[[Floats], tuple[str, Floats]]
# Takes theta, and the centre and scale of the features.
Report = Callable[[Floats, Floats, Floats], None]


def against_first_class(theta: Floats, classes: Sequence[str]) -> tuple[str, Floats]:
    """Only differences between the classes' scores matter. A single score already is one."""
    heading = f"log odds of {', '.join(map(repr, classes[1:]))} against {classes[0]!r}"
    return heading, theta if theta.shape[1] == 1 else theta[:, 1:] - theta[:, :1]


def against_the_rest(theta: Floats, classes: Sequence[str]) -> tuple[str, Floats]:
    return f"log odds of {', '.join(map(repr, classes))}, each against the rest", theta


def centred_scores(theta: Floats, classes: Sequence[str]) -> tuple[str, Floats]:
    """Only differences between the classes' scores matter, so choose those that add up to 0."""
    return f"scores of {', '.join(map(repr, classes))}", theta - theta.mean(axis=1, keepdims=True)


def print_rows(label: str, names: Sequence[object], rows: Floats) -> None:
    for name, row in zip(names, rows):
        print(f"{label} {name!r}:", *(f"{number:.8g}" for number in row))


def print_weights(
    theta: Floats, centre: Floats, scale: Floats, features: Sequence[str], columns: Columns
) -> None:
    heading, theta = columns(theta)
    w = theta[1:] / scale[:, None]
    print(f"The {heading}, in the data's own units")
    print_rows("weight of", ["bias", *features], np.vstack([theta[0] - centre @ w, w]))


def print_in_both_units(
    theta: Floats, centre: Floats, scale: Floats, features: Sequence[str], columns: Columns
) -> None:
    print_weights(theta, centre, scale, features, columns)
    print("The same in standardised units")
    print_rows("standardised weight of", ["bias", *features], columns(theta)[1])


def print_terms(theta: Floats, centre: Floats, scale: Floats, powers: Labels, columns: Columns) -> None:
    heading, theta = columns(theta)
    print(f"The {heading}. Each term is named by its powers of (x - {centre}) / {scale}")
    print_rows("weight of", ["bias", *powers.tolist()], theta)
