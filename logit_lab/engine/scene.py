"""A scene is the data that one picture shows: chosen, sampled, edited and split."""

from dataclasses import dataclass, field, replace
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from logit_lab.core.arrays import Floats, Labels
from logit_lab.core.features import Scaler, standardiser
from logit_lab.data import Dataset
from logit_lab.data.catalogue import CATALOGUE, load
from logit_lab.data.generators import FEWEST_PER_CLASS, GENERATORS, from_counts, generate
from logit_lab.data.sampling import FEWEST_KEPT, held_out, resample, rounded_mix, sample, sizes_for_mix
from logit_lab.engine import edits
from logit_lab.engine.data_options import MOST_FEATURES, RESAMPLED, THIRTEEN_ROWS, UPLOAD, DataOptions
from logit_lab.engine.factors import factors, sides_and_groups
from logit_lab.engine.lazy import lazy
from logit_lab.engine.settings import Settings, as_text, usable
from logit_lab.engine.words import Words


@dataclass(frozen=True, eq=False)
class Upload:
    """A visitor's own data. It lives in their session, and `digest` tells one upload from the next."""

    dataset: Dataset
    digest: str


@dataclass(frozen=True, eq=False)
class Scene:
    dataset: Dataset
    test: NDArray[np.bool_]
    ids: Labels
    # Everything that could have been chosen, and the columns and classes that were.
    source: Dataset
    columns: tuple[int, ...]
    classes: tuple[int, ...]
    box: tuple[float, ...]
    name: str
    # Whether a class prior chose among real rows.
    is_resampled: bool = False
    stamp: str = ""
    # Points that the visitor adds have ids from here on.
    rows_before_edits: int = 0
    edited: edits.Edits = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @lazy
    def train(self) -> Dataset:
        return self.dataset.with_rows(~self.test)

    @lazy
    def held_out(self) -> Dataset:
        return self.dataset.with_rows(self.test)

    @lazy
    def scaler(self) -> Scaler:
        return standardiser(self.train.X)

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.dataset.class_names


def choose_data(options: DataOptions, asked: str, upload: Upload | None) -> tuple[str, str | None]:
    """The data set to show, and the reason if it is not the one asked for."""
    reason = _unusable(options, upload) if asked == UPLOAD else None
    return (options.default if reason else asked), reason


def make_scene(options: DataOptions, settings: Settings, upload: Upload | None, words: Words) -> Scene | None:
    """None where the view makes its own data."""
    name, notes = settings.data, []
    if name == UPLOAD and upload:
        source = upload.dataset
    elif name in GENERATORS:
        classes = settings.get("k", 2) if name == "blobs" else 2
        mix = usable(settings.mix, classes) or (1,) * classes
        drawn = generate(name, rows=settings.rows, noise=settings.noise, priors=mix, seed=settings.seed)
        source = _named(_renamed(drawn, settings), words)
        if settings.rows * min(mix) / sum(mix) < FEWEST_PER_CLASS - 0.5:
            scarce = source.class_names[mix.index(min(mix))]
            notes.append(words("note.scarce_class", name=scarce, rows=FEWEST_PER_CLASS))
    elif name == THIRTEEN_ROWS:
        source = _named(_renamed(from_counts(settings.counts), settings), words)
    elif name in CATALOGUE:
        source = _named(load(name), words)
    else:
        return None

    columns, chosen = _columns(options, settings, name, source), _classes(options, settings, name, source)
    if len(chosen) < len(source.class_names):
        notes.append(words("note.some_classes", shown=len(chosen), classes=len(source.class_names)))
    if options.features == "all" and len(columns) < source.X.shape[1]:
        notes.append(words("note.first_features", shown=len(columns)))
    # Columns are chosen before any rows are copied, because an upload may be large.
    whole = source.with_features(columns).with_classes(chosen)
    test_share = 0 if name == THIRTEEN_ROWS else settings.get("test", 0)
    priors = usable(settings.get("resampled_to"), len(chosen)) if name in RESAMPLED else None
    # Sliders that are back where they began give every row back, although they show a rounded mix.
    if priors and np.allclose(priors, rounded_mix(whole.counts.tolist())):
        priors = None
    usual = np.ones(len(whole.y), bool)
    if len(usual) > options.most_rows:
        # By the source's numbers for the classes, so that swapping a pair keeps its rows.
        usual = sample(np.array(chosen)[whole.y], options.most_rows, settings.seed)
    kept, test = usual, np.zeros_like(usual)
    test[usual] = held_out(whole.y[usual], test_share, settings.seed)
    if priors:
        test[~usual] = held_out(whole.y[~usual], test_share, settings.seed)
        kept = resample(
            whole.y, sizes_for_mix(whole.counts, priors, options.most_rows), test, usual, settings.seed
        )
    dataset, test = whole.with_rows(kept), test[kept]
    if not usual.all() and (not priors or len(test) == options.most_rows):
        notes.append(words("note.sampled", shown=len(test), rows=len(usual)))
    if priors:
        notes.append(_resampling_note(whole, dataset, priors, words))
    # The rows that a prior leaves out still count, so that the axes stand still while it moves.
    box = box_around(whole.X[usual | kept])
    scene = Scene(dataset, test, np.arange(len(test)), source, columns, chosen, box, name, bool(priors))
    recipe = [name, columns, chosen, settings.seed, len(test), dataset.counts.tolist()]
    owner = [upload.digest] if upload and name == UPLOAD else []

    def stamp(noise: float) -> str:
        return f"{crc32(as_text([*recipe, noise, *owner]).encode()) & 0xFFFF:x}"

    noise, text = settings.get("noise", 0.0), settings.get("edits", "")
    own_stamp = stamp(noise if name in GENERATORS else 1.0)
    scene = replace(scene, stamp=own_stamp, rows_before_edits=len(test), notes=tuple(notes))
    # Saved lectures and links may have stamped real data with their view's noise.
    return _with_edits(scene, text) if edits.stamp_of(text) in (own_stamp, stamp(noise)) else scene


def whole_scene(dataset: Dataset, name: str) -> Scene:
    """Every row, and all of them for training."""
    rows, columns, classes = len(dataset.y), range(dataset.X.shape[1]), range(len(dataset.class_names))
    box = box_around(dataset.X)
    return Scene(
        dataset, np.zeros(rows, bool), np.arange(rows), dataset, tuple(columns), tuple(classes), box, name
    )


def box_around(X: Floats, margin: float = 0.08) -> tuple[float, ...]:
    """Left, right, bottom and top for the first two features. With one, the vertical axis is probability."""
    low, high = X[:, :2].min(axis=0), X[:, :2].max(axis=0)
    room = np.where(high > low, margin * (high - low), np.maximum(1, np.abs(low)))
    box = np.column_stack([low - room, high + room]).ravel().tolist()
    return (*box, -0.08, 1.08)[:4]


def is_table(name: str) -> bool:
    """Whether the visitor chooses among its columns and classes."""
    return name == UPLOAD or name in CATALOGUE


def _resampling_note(whole: Dataset, kept: Dataset, priors: tuple[float, ...], words: Words) -> str:
    names, shares, comma = whole.class_names, kept.counts / len(kept.y), words("note.comma")
    left_out = [
        words("note.rows_of_class", name=name, some=int(rows - left), rows=int(rows))
        for name, rows, left in zip(names, whole.counts, kept.counts, strict=True)
        if left < rows
    ]
    reached = [
        words("note.share_of_class", name=name, share=share)
        for name, share in zip(names, shares, strict=True)
    ]
    falls_short = (kept.counts >= len(kept.y) * np.array(priors) / sum(priors) + 1)[
        kept.counts <= FEWEST_KEPT
    ].any()
    # The lists are Markdown already, so they must not be escaped again.
    sentences = [
        words.plain("note.left_out", classes=comma.join(left_out)) if left_out else "",
        words.plain(
            f"note.{'mix_at_its_limit' if falls_short else 'mix_reached'}", shares=comma.join(reached)
        ),
    ]
    return " ".join(filter(None, sentences))


def _unusable(options: DataOptions, upload: Upload | None) -> str | None:
    if upload is None:
        return "upload_missing"
    if options.features == "two" and upload.dataset.X.shape[1] < 2:
        return "needs_two_features"
    return "needs_more_rows" if upload.dataset.counts.max() < 2 else None


def _renamed(invented: Dataset, settings: Settings) -> Dataset:
    as_exams = settings.names == "exams" and len(invented.class_names) == 2
    return replace(invented, class_names=("fail", "pass")) if as_exams else invented


def _named(dataset: Dataset, words: Words) -> Dataset:
    def display(name: str) -> str:
        return words.all.get(f"name.{name}", name.replace("_", " "))

    features, classes = (tuple(map(display, names)) for names in (dataset.feature_names, dataset.class_names))
    return replace(dataset, feature_names=features, class_names=classes)


def first_axes(table: Dataset) -> tuple[int, ...]:
    """The first two features, unless both have two values, which would pile every row on four spots."""
    varied = (j for j, x in enumerate(table.X.T) if ((x > x.min()) & (x < x.max())).any())
    return (0, max(1, next(varied, 1)))[: table.X.shape[1]]


def _columns(options: DataOptions, settings: Settings, name: str, source: Dataset) -> tuple[int, ...]:
    available = source.X.shape[1]
    if options.features == "all":
        return tuple(range(min(available, MOST_FEATURES) if name == UPLOAD else available))
    if options.features == "factors":
        chosen = sides_and_groups(list(factors(source)), settings.features or ())
        return tuple(j for factor in chosen for j in factor.columns) or (0,)
    wanted = 1 if options.features == "one" else min(2, available)
    default = (
        CATALOGUE[name].features if name in CATALOGUE else first_axes(source) if name == UPLOAD else (0, 1)
    )
    asked = settings.features or () if is_table(name) else ()
    return (asked if len(asked) >= wanted and _distinct_below(asked, available) else default)[:wanted]


def _classes(options: DataOptions, settings: Settings, name: str, source: Dataset) -> tuple[int, ...]:
    available = len(source.class_names)
    asked = settings.get("pair") or settings.get("classes") or () if is_table(name) else ()
    if (
        2 <= len(asked) <= options.most_classes
        and _distinct_below(asked, available)
        and source.counts[list(asked)].max() > 1
    ):
        return asked
    if options.most_classes == 2 and name in CATALOGUE:
        return CATALOGUE[name].pair
    return tuple(sorted(np.argsort(-source.counts, kind="stable")[: options.most_classes].tolist()))


def _distinct_below(indices: tuple[int, ...], limit: int) -> bool:
    return len(set(indices)) == len(indices) and max(indices) < limit


def _with_edits(scene: Scene, text: str) -> Scene:
    classes = len(scene.class_names)
    changes = edits.parse(text, classes) if scene.dataset.X.shape[1] == 2 else {}
    if not changes:
        return scene
    dataset, test, ids = edits.apply(changes, scene.dataset, scene.test)
    if len(set(dataset.y[~test])) < classes or test.any() != scene.test.any():
        return scene
    return replace(scene, dataset=dataset, test=test, ids=ids, edited=changes)
