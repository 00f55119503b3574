"""The pinned model beside the present one."""

import streamlit as st

from logit_lab.dashboard.your_data.markup import draw_table, row, tag
from logit_lab.engine.words import Words
from logit_lab.your_data.figures import NOTHING, number, odds_ratio, p_value
from logit_lab.your_data.model import Pinned
from logit_lab.your_data.verdict import Verdict

GROUP = 'class="group" colspan="3"'


def draw(verdict: Verdict, words: Words) -> None:
    models, test, names = (verdict.pinned, verdict.present), verdict.test, words.under("pinned.")
    has_aic = verdict.kind in ("nested", "refitted", "not_nested", "same")
    sentences = [words(f"pinned.{verdict.kind}", rows=verdict.present.rows)]
    if test:
        p = p_value(test.p)
        values = {"chi": number(test.chi_squared), "degrees": test.degrees, "p": p if "<" in p else f"= {p}"}
        sentences.insert(0, words("pinned.test", **values))
    if has_aic and abs(gap := (verdict.present.aic or 0) - (verdict.pinned.aic or 0)) >= 5e-4:
        sentences.append(words(f"pinned.aic_{'present' if gap < 0 else 'pinned'}", gap=number(abs(gap))))
    st.markdown(" ".join(sentences))

    lines = {
        "outcome": [f"{model.label} = {' / '.join(model.classes[1:])}" for model in models],
        "terms": [", ".join(model.terms) for model in models],
        "row_count": [f"{model.rows:,}" for model in models],
        "weights": [str(model.weights) for model in models],
        "l2": [f"{model.l2:g}" for model in models],
        "log_likelihood": [number(model.log_likelihood or 0) for model in models],
        "aic": [number(model.aic or 0) for model in models],
    }
    wanted = {"outcome": verdict.kind == "outcome", "l2": any(model.l2 for model in models)}
    wanted |= {"log_likelihood": has_aic, "aic": has_aic}
    titles = names | {"outcome": names["predicts"]}
    rows = [row(titles[key], cells) for key, cells in lines.items() if wanted.get(key, True)]
    rows.append(tag("th", names["ratios_before" if verdict.kind == "refitted" else "ratios"], GROUP))
    ratios = [_ratios(model.in_steps_of(verdict.present), words) for model in models]
    rows += [row(name, [of.get(name, NOTHING) for of in ratios]) for name in ratios[0] | ratios[1]]
    methods = [dict.fromkeys(names[f"by_{how}"] for how in model.methods if how) for model in models]
    rows.append(row(names["method"], [", ".join(used) or NOTHING for used in methods]))
    head = [tag("th", names[key]) for key in ("model", "pinned", "present")]
    draw_table("comparison", names["title"], head, rows)


def _ratios(model: Pinned, words: Words) -> dict[str, str]:
    cells = {}
    for rival, effect, centre, low, high in model.ratios:
        text = words.plain("fit.infinite") if centre is None else odds_ratio(centre)
        if low is not None and high is not None:
            ends = words.plain("fit.range", low=odds_ratio(low, centre), high=odds_ratio(high, centre))
            text = f"{text} ({ends})"
        cells[effect if len(model.classes) == 2 else f"{rival} · {effect}"] = text
    return cells
