"""The course's units, in order. Each has its text in content/<language>/course/<id>.md."""

from collections.abc import Mapping
from dataclasses import dataclass

from logit_lab.practice.picture import Picture


@dataclass(frozen=True)
class Unit:
    id: str
    # The id of an exercise, or the name of a calculation. Students' progress is stored under it.
    check: str
    # By the names that its text gives them.
    pictures: Mapping[str, Picture]
    # Views that go further into its subject.
    further: tuple[str, ...] = ()

    @property
    def views(self) -> dict[str, Picture]:
        """By id, each at the settings that the unit last showed."""
        return {p.view_id: p for p in (*self.pictures.values(), *map(Picture, self.further))}


def _shown(view_id: str, query: str, hide: str = "", *controls: str, plays: bool = False) -> Picture:
    """The text takes the place of the sentence under the picture."""
    return Picture(view_id, f"{query}&hide=buttons,reading,{hide}".rstrip(","), controls, plays)


def _unrevealed(view_id: str, query: str, hide: str = "") -> Picture:
    return _shown(view_id, query, f"formula,transport,handles,{hide}")


FUNCTION, LIKELIHOOD, GRADIENT = "binary/function", "binary/likelihood", "binary/gradient"
TRAIN, OPTIMISERS, EVALUATE = "binary/train", "binary/optimisers", "binary/evaluate"
SLOPE, RACE, SOFTMAX = "loss_comparison/slope", "loss_comparison/race", "multiclass/softmax"
BAYES, COMPARE, SIZES = "generative/naive_bayes", "generative/compare", "generative/sample_size"
ODDS, UNCERTAINTY = "statistics/odds", "statistics/uncertainty"
ADJUSTING, TESTS = "statistics/adjusting", "statistics/tests"
OVERFITTING, NETWORK = "beyond/overfitting", "beyond/network"

OVERLAPPING = "data=exams&noise=1.6"
_NEWCOMER = "panels=examples&probe_x=77&probe_y=68"
# Her standardised marks are 1 and −0.5.
_NEURON = "panels=neuron&w1=2&b=0.5&probe_x=84.468&probe_y=53.773"
_ON_THE_LINE = "w1=2&w2=2&b=0&probe_x=55&probe_y=74.649"
# Her score is −6.
_FAR_WRONG = "panels=curve&least_squares=off&w1=4&w2=4&b=0&probe_x=53.51&probe_y=49.30"
_HILL = f"{OVERLAPPING}&panels=hill&lr=2&ball=-1.2"
_BOWL = f"{OVERLAPPING}&panels=bowl&lr=2"
_NO_PATH = "formula,transport,titles,lines,arrows"
# A sample on which a large rate zigzags within the wide map.
STRIDES = "data=exams&noise=1.3&seed=60&panels=bowl"
_VALLEY = f"{OVERLAPPING}&panels=map&stretch=10&in_valley=on"
_BOUNCING = f"{_VALLEY}&lr=0.22&steps=30"
_STILL = "formula,transport,runners,mini_batch"
_XOR = "data=xor&names=exams"
_HALF_PASS = "data=exams&prior=0.5&noise=1.8"
_FEW_PASS = "data=exams&prior=0.1&noise=1.8&seed=6"
_MODEL = "shading,boundaries,rings"
_BARE = "formula,arrows,labels,handles"

CHAPTERS = {
    "model": (
        Unit(
            "classify",
            "accuracy",
            {
                "before": _unrevealed(FUNCTION, _NEWCOMER),
                "points": _shown(FUNCTION, _NEWCOMER, "formula,newcomer,handles"),
                "newcomer": _shown(FUNCTION, _NEWCOMER, "formula"),
                "shaded": _shown(FUNCTION, "panels=plane&w1=4.65&w2=3.3&b=-0.1", _BARE),
            },
        ),
        Unit(
            "neuron",
            "score",
            {
                "before": _unrevealed(FUNCTION, f"{_NEURON}&w2=-1", "titles,squeeze,decide"),
                "inputs": _shown(
                    FUNCTION, f"{_NEURON}&w2=1", "titles,formula,squeeze,decide", "w1", "w2", "b"
                ),
                "squeeze": _shown(FUNCTION, f"{_NEURON}&w2=1", "titles,formula,decide", "w1", "w2", "b"),
                "decide": _shown(FUNCTION, f"{_NEURON}&w2=1", "titles", "w1", "w2", "b"),
            },
        ),
        Unit(
            "score",
            "sigmoid",
            {
                "before": _shown(FUNCTION, f"{_ON_THE_LINE}&panels=plane", "formula,shading,arrows,rings"),
                "straight": _shown(FUNCTION, f"{_ON_THE_LINE}&panels=curve", "formula,rules,dots"),
                "sigmoid": _shown(FUNCTION, f"{_ON_THE_LINE}&panels=curve&least_squares=off", "formula"),
                "plane": _shown(FUNCTION, f"{_ON_THE_LINE}&panels=plane,curve&least_squares=off", "arrows"),
            },
        ),
        Unit(
            "bias",
            "path/by_hand",
            {
                "before": _unrevealed(FUNCTION, "panels=plane&w1=2&w2=2&b=0", "arrows,labels,rings"),
                "slide": _shown(FUNCTION, "panels=plane&w1=2&w2=2&b=3", f"{_BARE},rings", "b"),
                "turn": _shown(FUNCTION, "panels=plane&w1=1&w2=1&b=0", "formula,rings,labels", "w1", "w2"),
                "sure": _shown(FUNCTION, "panels=plane&w1=4&w2=4&b=0", _BARE, "w1", "w2", "b"),
            },
        ),
    ),
    "loss": (
        Unit(
            "logarithm",
            "charge",
            {
                "before": _unrevealed(LIKELIHOOD, "panels=b", "labels,titles"),
                "chances": _shown(LIKELIHOOD, "panels=b", "titles,formula,transport,handles"),
                "curve": _shown(LIKELIHOOD, "panels=charge", "formula,transport,charges"),
                "charges": _shown(LIKELIHOOD, "panels=charge", "formula,transport,marker,handles"),
            },
        ),
        Unit(
            "likelihood",
            "cross_entropy",
            {
                "before": _unrevealed(LIKELIHOOD, "panels=a,b", "labels"),
                "lines": _shown(LIKELIHOOD, "panels=a,b", "formula,transport"),
                "honest": _shown(
                    "loss_comparison/cross_entropy",
                    "panels=curve&target=0.7&f=0.5",
                    "formula,keys,entropy_floor,gap",
                ),
                "stack": _shown(LIKELIHOOD, "panels=a,b,stack", "formula,transport"),
            },
        ),
    ),
    "learning": (
        Unit(
            "downhill",
            "downhill_step",
            {
                "before": _unrevealed(GRADIENT, _HILL, "tangent,stride,lowest"),
                "hill": _shown(GRADIENT, _HILL, "formula,transport,tangent,stride"),
                "tangent": _shown(GRADIENT, _HILL, "formula,transport,stride"),
                "stride": _shown(GRADIENT, _HILL),
                "map": _shown(GRADIENT, _BOWL, f"{_NO_PATH},dots"),
                "arrow": _shown(GRADIENT, f"{_BOWL}&map=close", f"{_NO_PATH},dots,labels"),
                "bowl": _shown(GRADIENT, _BOWL, "formula,titles", plays=True),
            },
        ),
        Unit(
            "gradient",
            "gradient_step",
            {
                "before": _unrevealed(GRADIENT, f"{OVERLAPPING}&panels=plane", "arrows"),
                "pulls": _shown(GRADIENT, f"{OVERLAPPING}&panels=plane", "formula,transport"),
                "steps": _shown(GRADIENT, f"{OVERLAPPING}&panels=plane&lr=1", plays=True),
                "train": _shown(TRAIN, "panels=all", "formula", plays=True),
            },
        ),
        Unit(
            "rate",
            "path/oscillate",
            {
                "before": _unrevealed(GRADIENT, f"{STRIDES}&lr=0.1&step=30", "titles"),
                "crawl": _shown(GRADIENT, f"{STRIDES}&lr=0.1", "formula,titles", plays=True),
                "arrive": _shown(GRADIENT, f"{STRIDES}&lr=5", "formula,titles", plays=True),
                "zigzag": _shown(
                    GRADIENT, f"{STRIDES}&lr=20&steps=14&map=wide", "formula,titles", plays=True
                ),
                "watch": _shown(TRAIN, "noise=1.6&panels=loss&lr=0.01&steps=50", "formula,transport", "lr"),
            },
        ),
        Unit(
            "optimisers",
            "binary/optimisers/2",
            {
                "before": _shown(OPTIMISERS, _BOUNCING, f"{_STILL},batch,momentum,adam,newton"),
                "plain": _shown(OPTIMISERS, _BOUNCING, f"{_STILL},momentum,adam,newton"),
                "speed": _shown(OPTIMISERS, _BOUNCING, f"{_STILL},newton"),
                "newton": _shown(OPTIMISERS, _BOUNCING, f"{_STILL},momentum,adam"),
                "all": _shown(OPTIMISERS, f"{_VALLEY}&lr=0.03", plays=True),
            },
        ),
    ),
    "which_loss": (
        Unit(
            "slope",
            "loss_comparison/slope/1",
            {
                "before": _unrevealed(FUNCTION, _FAR_WRONG, "points,boxes,titles"),
                "losses": _shown(SLOPE, "panels=loss_1&z=-1.386", "formula"),
                "slopes": _shown(SLOPE, "panels=slope_1"),
            },
        ),
        Unit(
            "race",
            "loss_comparison/race/2",
            {
                "before": _unrevealed(RACE, "panels=squared_error&steps=1000&step=0"),
                "race": _shown(
                    RACE, "panels=cross_entropy,squared_error,accuracy&steps=1000", "formula", plays=True
                ),
                "maps": _shown("loss_comparison/surface", "panels=all", "formula", plays=True),
                "outlier": _shown(
                    "loss_comparison/outlier", "names=exams&panels=plane", "formula", plays=True
                ),
            },
        ),
    ),
    "using": (
        Unit(
            "xor",
            "binary/train/1",
            {
                "before": _unrevealed(TRAIN, f"{_XOR}&panels=plane", _MODEL),
                "stuck": _shown(TRAIN, f"{_XOR}&panels=plane", "formula", plays=True),
                "glide": _shown("beyond/features", f"{_XOR}&panels=space", "formula", plays=True),
                "curve": _shown("beyond/features", f"{_XOR}&panels=plane", "formula,transport"),
            },
        ),
        Unit(
            "overfitting",
            "beyond/overfitting/1",
            {
                "before": _unrevealed(OVERFITTING, "names=exams&panels=plane"),
                "wild": _shown(OVERFITTING, "names=exams&panels=plane", "formula,transport"),
                "calm": _shown(OVERFITTING, "names=exams&panels=plane&l2=0.01", "formula"),
                "curves": _shown(OVERFITTING, "names=exams&panels=plane,penalty", "formula"),
            },
        ),
        Unit(
            "threshold",
            "binary/evaluate/1",
            {
                "before": _unrevealed(EVALUATE, f"{_HALF_PASS}&panels=plane"),
                "counts": _shown(
                    EVALUATE, f"{_HALF_PASS}&panels=plane,confusion", "formula,transport,handles"
                ),
                "lower": _shown(EVALUATE, f"{_HALF_PASS}&panels=plane,confusion&threshold=0.2"),
            },
        ),
        Unit(
            "rare",
            "precision_recall",
            {
                "before": _unrevealed(EVALUATE, f"{_FEW_PASS}&panels=plane", _MODEL),
                "missed": _shown(EVALUATE, f"{_FEW_PASS}&panels=plane,confusion", "transport,handles"),
                "calibration": _shown(
                    EVALUATE, f"{_FEW_PASS}&panels=calibration", "formula,transport,marker,handles"
                ),
                "lower": _shown(EVALUATE, f"{_FEW_PASS}&panels=plane,confusion&threshold=0.1"),
            },
        ),
    ),
    "many": (
        Unit(
            "softmax",
            "softmax",
            {
                "before": _unrevealed(SOFTMAX, "panels=scores"),
                "neurons": _shown(SOFTMAX, "panels=neurons", "formula,transport"),
                "layer": _shown(SOFTMAX, "panels=network", "formula,transport"),
                "bars": _shown(SOFTMAX, "panels=scores,softmax&truth=2"),
            },
        ),
        Unit(
            "regions",
            "multiclass/train/2",
            {
                "before": _unrevealed("multiclass/train", "panels=plane", f"{_MODEL},labels"),
                "train": _shown("multiclass/train", "panels=plane", "formula,labels,handles", plays=True),
                "digits": _shown("multiclass/digits", "panels=weights", "formula", plays=True),
                "probe": _shown("multiclass/train", "panels=plane,probe", "formula,transport"),
            },
            further=("multiclass/one_vs_rest",),
        ),
    ),
    "generative": (
        Unit(
            "bayes",
            "naive_bayes",
            {
                "before": _unrevealed(BAYES, "names=exams&panels=rows"),
                "rows": _unrevealed(BAYES, "names=exams&panels=rows"),
                "joint": _shown(BAYES, "names=exams&reveal=on&panels=joint", "transport"),
                "verdict": _shown(BAYES, "names=exams&reveal=on&panels=verdict", "formula,transport"),
            },
        ),
        Unit(
            "gaussians",
            "generative/compare/2",
            {
                "before": _unrevealed(
                    COMPARE, "names=exams&panels=plane", "shading,boundaries,outlines,dots"
                ),
                "bells": _shown("generative/priors", f"{OVERLAPPING}&panels=joint&prior=0.5", "formula"),
                "shared": _shown(COMPARE, "names=exams&panels=plane", "formula,transport"),
                "separate": _shown(
                    COMPARE, "names=exams&panels=plane&covariance=separate", "formula,transport", "covariance"
                ),
            },
        ),
        Unit(
            "assumptions",
            "generative/sample_size/1",
            {
                "before": _unrevealed(
                    FUNCTION, "data=gaussians&names=exams&rows=40&noise=2&panels=examples", "newcomer"
                ),
                "true": _shown(SIZES, "panels=errors", "formula"),
                "false": _shown(SIZES, "panels=errors&correlation=0.3&size=1000", "formula"),
                "rings": _shown(
                    COMPARE, "data=circles&names=exams&panels=plane&covariance=separate", "formula,transport"
                ),
            },
            further=("generative/noise",),
        ),
    ),
    "statistics": (
        Unit(
            "odds",
            "odds_ratio",
            {
                "before": _unrevealed(ODDS, "panels=probability", "stair,ends,change,band,landmark,keys"),
                "probability": _shown(
                    ODDS, "panels=probability&probe_x=60&stride=10", "formula,transport,band,landmark,keys"
                ),
                "log_odds": _shown(
                    ODDS, "panels=probability,log_odds&probe_x=60&stride=10", "transport,band,landmark,keys"
                ),
                "launch": _shown(
                    ODDS, "panels=probability&probe_x=31", "formula,transport,stair,change,keys"
                ),
            },
        ),
        Unit(
            "uncertainty",
            "statistics/uncertainty/1",
            {
                "before": _unrevealed(UNCERTAINTY, "names=exams&panels=plane&sample=1"),
                "fan": _shown(UNCERTAINTY, "names=exams&panels=plane", "formula", plays=True),
                "pile": _shown(UNCERTAINTY, "names=exams&panels=histogram", "formula", plays=True),
                "intervals": _shown(UNCERTAINTY, "names=exams&panels=intervals", "formula", plays=True),
            },
        ),
        Unit(
            "adjusting",
            "crude_odds_ratio",
            {
                "before": _unrevealed(ADJUSTING, "panels=groups&split=0", "titles,keys"),
                "together": _shown(ADJUSTING, "panels=groups,table&split=0", "formula,transport"),
                "apart": _shown(ADJUSTING, "panels=groups", "formula", plays=True),
                "ratios": _shown(ADJUSTING, "panels=groups,ratios", "formula"),
            },
        ),
        Unit(
            "tests",
            "p_value",
            {
                "before": _unrevealed(TESTS, "panels=fits", "bigger,keys"),
                "fits": _shown(TESTS, "panels=fits", "transport"),
                "pile": _shown(TESTS, "panels=pile,fits", "formula,ours,chi_squared,keys", plays=True),
                "tail": _shown(TESTS, "panels=pile", "formula,transport,chi_squared,keys"),
            },
        ),
    ),
    "beyond": (
        Unit(
            "network",
            "beyond/network/1",
            {
                "before": _unrevealed(NETWORK, f"{_XOR}&panels=plane", f"{_MODEL},units,unit_names"),
                "diagram": _shown(NETWORK, f"{_XOR}&panels=diagram", "formula,transport"),
                "train": _shown(NETWORK, f"{_XOR}&panels=plane", "formula", plays=True),
                "hidden": _shown(NETWORK, f"{_XOR}&panels=hidden", "formula", plays=True),
            },
        ),
    ),
}

UNITS = {unit.id: unit for units in CHAPTERS.values() for unit in units}


def units_showing(view_id: str) -> list[str]:
    return [unit.id for unit in UNITS.values() if view_id in unit.views]
