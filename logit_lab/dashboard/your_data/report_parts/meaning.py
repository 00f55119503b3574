"""What the odds ratios mean: a sentence for each."""

from math import isfinite

import streamlit as st

from logit_lab.dashboard.your_data.report_parts.choices import Change, choose
from logit_lab.engine.words import Words
from logit_lab.your_data import figures
from logit_lab.your_data.model import ModelChoices
from logit_lab.your_data.statistics.analysis import Analysis
from logit_lab.your_data.statistics.forest import Forest, Tree

MOST_NAMED = 4


def draw_warnings(analysis: Analysis, words: Words) -> None:
    found, best, names = analysis.coefficients, analysis.best, analysis.outcomes
    if found.withheld:
        st.info(words(f"withheld.{found.withheld}", l2=best.l2))
    notes = []
    for category in analysis.separating[:MOST_NAMED]:
        absent = words.plain("separating.or").join(names[k] for k in category.absent)
        notes.append(words("separating.named", name=category.name, rows=category.rows, absent=absent))
    if (more := len(analysis.separating) - MOST_NAMED) > 0:
        notes.append(words("separating.more", count=more))
    if notes and not best.l2:
        notes.append(words("separating.rest"))
    for column, baseline in analysis.design.baselines.items():
        notes.append(words("separating.baseline", column=column, baseline=baseline))
    if notes and found.withheld != "penalty":
        st.info(" ".join(notes))


def draw(analysis: Analysis, forest: Forest, model: ModelChoices, change: Change, words: Words) -> None:
    classes = analysis.best.rows.class_names
    k, effects = model.rival(classes), len(analysis.ratios.effects)
    if len(classes) > 2:
        label = words("meaning.class", negative=classes[0])
        choose("class", label, classes[1:], classes[1 + k], lambda name: change(shown_class=name), width=320)
    draw_sentences(analysis, forest, k, words)
    keys = [words("meaning.key_crude")] * any(tree.crude for tree in forest.trees) + [
        words("meaning.caution")
    ]
    if len(forest.trees) < effects:
        keys.insert(0, words("meaning.some", shown=len(forest.trees), weights=effects))
    st.caption(" ".join(keys))


def draw_sentences(analysis: Analysis, forest: Forest, k: int, words: Words) -> None:
    lead = "meaning.lead_products" if analysis.products else "meaning.lead"
    heading = words(lead, positive=analysis.outcomes[1 + k], negative=analysis.best.rows.class_names[0])
    st.markdown("\n".join([heading, *(f"- {_sentence(tree, words)}" for tree in forest.trees)]))


def _sentence(tree: Tree, words: Words) -> str:
    effect, ratio = tree.effect, tree.adjusted
    parts = [words("meaning.at", values=figures.stated(effect.at))] if effect.at else []
    if not isfinite(ratio.centre):
        return " ".join([*parts, words("meaning.infinite", name=effect.name)])
    size = figures.spoken_ratio(ratio.centre)
    if effect.category is None:
        step = figures.step(effect.step * effect.unit)
        parts.append(words("meaning.number", column=effect.column, step=step, ratio=size))
    else:
        parts.append(words("meaning.category", name=effect.name, baseline=effect.baseline, ratio=size))
    return " ".join(parts + [words("meaning.unsure")] * ratio.is_unsure)
