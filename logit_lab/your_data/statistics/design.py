"""The columns of X that the model gets: the table's own, and after them any products and squares."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from logit_lab.core.arrays import Floats
from logit_lab.data import Dataset
from logit_lab.data.reader import Reading, Term, limits
from logit_lab.your_data.statistics.separating import find_separating, two_values

Pair = tuple[str, str]
# A category, or a number in the table's own units.
Value = float | str


@dataclass(frozen=True)
class Product:
    columns: Pair
    indices: tuple[int, ...]
    factors: tuple[tuple[int, int], ...]  # for each of those columns of X, the two that it multiplies


@dataclass(frozen=True, eq=False)
class Design:
    """A plan. It costs no memory until `reading()` carries it out."""

    source: Reading
    # By column: a category that replaces a separating baseline, against which every weight would be infinite.
    baselines: Mapping[str, str]
    products: tuple[Product, ...]

    @property
    def width(self) -> int:
        return self.source.dataset.X.shape[1] + sum(len(one.indices) for one in self.products)

    @property
    def copied_bytes(self) -> int:
        return 8 * len(self.source.dataset.y) * self.width if self.baselines or self.products else 0

    @property
    def is_finite(self) -> bool:
        """Whether the products stay within the sizes that the reader allows a column."""
        X, factors = self.source.dataset.X, [pair for one in self.products for pair in one.factors]
        sizes = {j: float(np.abs(X[:, j]).max()) for j in {j for pair in factors for j in pair}}
        return all(
            1 / limits.MAX_MAGNITUDE <= sizes[i] * sizes[j] <= limits.MAX_MAGNITUDE for i, j in factors
        )

    def reading(self) -> Reading:
        if not self.copied_bytes:
            return self.source
        rows, terms = self.source.dataset, []
        X, names = np.empty((len(rows.y), self.width)), list(rows.feature_names)
        X[:, : len(names)] = rows.X
        for term in self.source.terms:
            if baseline := self.baselines.get(term.column):
                old = np.array(term.categories, dtype=object)[values_of(rows.X, term).astype(int)]
                term = replace(term, categories=tuple(dict.fromkeys([baseline, *(term.categories or ())])))
                for j, name, category in zip(
                    term.indices, term.feature_names, (term.categories or ())[1:], strict=True
                ):
                    X[:, j], names[j] = old == category, name
            terms.append(term)
        _multiply(X, self.products)
        names += [name_of((names[i], names[j])) for one in self.products for i, j in one.factors]
        rows = replace(rows, X=X, feature_names=tuple(names), baselines={**rows.baselines, **self.baselines})
        return replace(self.source, dataset=rows, terms=tuple(terms))

    def encode(self, terms: Sequence[Term], rows: Sequence[Mapping[str, Value]]) -> Floats:
        """X for rows that name a value for each of these terms, which are those of `reading()`."""
        X = np.zeros((len(rows), self.width))
        for term in terms:
            cells = [row[term.column] for row in rows]
            if term.categories:
                X[:, term.indices] = [[cell == name for name in term.categories[1:]] for cell in cells]
            else:
                X[:, term.indices[0]] = np.array(cells, dtype=float) / term.step
        _multiply(X, self.products)
        return X


def design_of(reading: Reading, pairs: Iterable[Pair] = (), l2: float = 0.0) -> Design:
    """Pairs that the table does not have are passed over, as is the square of anything but a measurement."""
    rows, terms = reading.dataset, {term.column: term for term in reading.terms}
    products, width = dict[frozenset[str], Product](), rows.X.shape[1]
    for first, second in pairs:
        if frozenset((first, second)) in products or not {first, second} <= terms.keys():
            continue
        if first != second or is_measurement(rows.X, terms[first]):
            factors = tuple(product(terms[first].indices, terms[second].indices))
            indices, width = tuple(range(width, width + len(factors))), width + len(factors)
            products[frozenset((first, second))] = Product((first, second), indices, factors)
    return Design(reading, {} if l2 else _better_baselines(rows, reading.terms), tuple(products.values()))


def name_of(pair: Pair) -> str:
    return f"{pair[0]}²" if pair[0] == pair[1] else " × ".join(pair)


def is_measurement(X: Floats, term: Term) -> bool:
    return not term.categories and not two_values(X[:, term.indices[0]])


def values_of(X: Floats, term: Term) -> Floats:
    """Each row's number in the table's own units, or the place of its category."""
    if term.categories:
        return X[:, term.indices[0] : term.indices[-1] + 1] @ np.arange(1.0, len(term.categories))
    return X[:, term.indices[0]] * term.step


def typical(X: Floats, term: Term, share: float = 0.5) -> Value:
    """The commonest category, or a quantile that occurs, so that a 0/1 column is never put at 0.5."""
    values = values_of(X, term)
    if term.categories:
        return term.categories[np.bincount(values.astype(int)).argmax()]
    return float(np.quantile(values, share, method="lower"))


def _better_baselines(rows: Dataset, terms: Sequence[Term]) -> dict[str, str]:
    found = {}
    for term in (term for term in terms if term.categories):
        lost = {one.category for one in find_separating(rows, [term])}
        sound = [category for category in term.categories or () if category not in lost]
        if term.categories and term.categories[0] in lost and sound:
            found[term.column] = sound[0]
    return found


def _multiply(X: Floats, products: Iterable[Product]) -> None:
    for one in products:
        first, second = zip(*one.factors, strict=True)
        X[:, one.indices] = X[:, first] * X[:, second]
