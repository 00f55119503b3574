"""Calculations to do by hand, with new numbers for each seed, in the order of the course."""

from collections.abc import Callable
from random import Random

from logit_lab.practice.calculations import evaluation, generative, model, multiclass, statistics, training
from logit_lab.practice.calculations.question import TOLERANCE, Calculation, words

__all__ = ["KINDS", "TOLERANCE", "Calculation", "calculation", "words"]

KINDS: dict[str, Callable[[Random], Calculation]] = {
    "accuracy": model.accuracy,
    "score": model.score,
    "sigmoid": model.sigmoid,
    "charge": training.charge,
    "cross_entropy": training.cross_entropy,
    "downhill_step": training.downhill_step,
    "gradient_step": training.gradient_step,
    "precision_recall": evaluation.precision_recall,
    "push": evaluation.push,
    "softmax": multiclass.softmax,
    "border": multiclass.border,
    "naive_bayes": generative.naive_bayes,
    "posterior": generative.posterior,
    "estimates": generative.estimates,
    "odds_ratio": statistics.odds_ratio,
    "standard_error": statistics.standard_error,
    "crude_odds_ratio": statistics.crude_odds_ratio,
    "p_value": statistics.p_value,
}


def calculation(name: str, seed: int) -> Calculation:
    random = Random(f"{name} {seed}")
    while not (drawn := KINDS[name](random)).is_fair:
        pass
    return drawn
