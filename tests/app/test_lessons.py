"""The course uses the words of an exam, and the figures that the lessons quote come out of the views."""

import re

import numpy as np
import pytest

from logit_lab.engine.words import CONTENT, Words, templates
from tests.films import VIEW_IDS, film_request, values_at

TERMS = {
    "en": "gradient descent, maximum likelihood, Bernoulli, decision boundary, prior, posterior, "
    "Bayes' rule, one-hot, regularisation, overfitting, validation",
    "zh": "梯度下降, 极大似然, 伯努利, 决策边界, 先验概率, 后验概率, 贝叶斯, 独热, 正则化, 过拟合, 验证集, "
    "先验概率之比, 鲁棒",
    "vi": "Gradient Descent, maximum likelihood, Bernoulli, đường ngăn cách, tiên nghiệm, hậu nghiệm, Bayes, "
    "one-hot, hệ số regularization, overfitting, validation, điểm dữ liệu, sai số bình phương, odds",
}
# Private words, calques, and words that a student would misread.
MISLEADING = {
    "en": r"Goodness|(training|test) rows",
    "zh": r"几率|自信地|探针|岭项|顶替",
    "vi": r"hàng tốt|nặng hơn nhiều lần|sắc hơn|\d,\d{3}",
}


def course(language):
    return "\n".join(path.read_text("utf-8") for path in (CONTENT / language).glob("course/*.md"))


def lessons(language):
    files = (*VIEW_IDS, "derivations", "pictures", "training", "experiments")
    return "\n".join(text for file in files for text in templates(language, file).values())


@pytest.mark.parametrize("language", TERMS)
def test_the_course_names_what_it_teaches(language):
    # A translation may give an exam's word, which is often the English one, in a picture or a lesson.
    text = course(language) + ("" if language == "en" else lessons(language))
    assert [term for term in TERMS[language].split(", ") if term.lower() not in text.lower()] == []
    assert not re.search(MISLEADING[language], course(language) + lessons(language))


@pytest.mark.parametrize(("language", "written"), [("en", "1,500"), ("vi", "1\u202f500")])
def test_thousands_cannot_be_read_as_decimals(language, written):
    assert written in Words(language)("note.sampled", shown=300, rows=1500)


def exercise(view_id, number):
    return film_request(view_id).view.exercises[number - 1].query


def errors(view_id, query):
    """In percent."""
    table = film_request(view_id, query).result().tables["errors"]
    return {name: 100 * np.array(column) for name, column in table.items()}


@pytest.mark.slow
def test_flipped_labels_favour_the_gaussians_only_against_an_unpenalised_rival():
    def at_a_fifth_flipped(query):
        table = errors("generative/noise", query)
        row = np.isclose(table["flipped"], 20) & (table["far"] == 0)
        return [table[name][row].item() for name in ("generative", "logistic")]

    assert at_a_fifth_flipped("") == pytest.approx([14.8, 25.7], abs=0.05)
    assert at_a_fifth_flipped("l2=1") == pytest.approx([14.8, 12.9], abs=0.05)
    assert np.ptp(at_a_fifth_flipped(exercise("generative/noise", 2))) < 0.5


def test_with_two_features_the_generative_lead_is_small():
    lead = -errors("generative/sample_size", exercise("generative/sample_size", 2))["difference"]
    assert lead.max() == pytest.approx(1.3, abs=0.05)
    assert lead[-3:].max() < 0.1


def test_on_xor_the_lowest_loss_is_not_the_highest_accuracy():
    query = exercise("binary/train", 1)
    assert values_at("binary/train", query)["train_accuracy"] == pytest.approx(0.5, abs=0.05)
    rows = film_request("binary/train", query).scene.train
    angles = np.radians(np.arange(360))
    along = rows.X @ [np.cos(angles), np.sin(angles)]
    best = ((along[:, None] > along) == rows.y[:, None, None]).mean(axis=0).max()
    assert best == pytest.approx(0.75, abs=0.05)


def test_the_cure_for_overfitting_shows_on_the_test_examples():
    query = exercise("binary/train", 3)
    before, after = (values_at("binary/train", query + cure) for cure in ("", "&l2=0.01"))
    assert before["train_loss"] < 0.05
    assert after["test_loss"] < before["test_loss"] / 10
    assert after["test_accuracy"] > before["test_accuracy"] + 0.05


def test_squared_error_catches_up_at_300_times_the_rate_and_not_at_30():
    def delay(boost, start):
        values = values_at("loss_comparison/race", f"boost={boost}&start={start}")
        return values["squared_error_arrival"] - values["cross_entropy_arrival"]

    assert 0 < delay(30, 8) < delay(30, 12) < delay(30, 15)
    assert delay(300, 15) < 0


def test_at_the_minimum_examples_on_the_right_side_supply_most_of_the_pull():
    request = film_request("binary/gradient", exercise("binary/gradient", 2))
    rows, fit = request.scene.train, request.result().fits["logistic"]
    miss = np.abs(rows.y - fit.predict_proba(rows.X)[:, 1])
    pull = miss * np.linalg.norm(request.scene.scaler.apply(rows.X), axis=1)
    assert pull[miss < 0.5].sum() / pull.sum() > 0.5


def test_the_pull_of_an_outlier_levels_off():
    values = film_request("loss_comparison/outlier").result().film.values
    distance, pull = values["distance"].track, values["cross_entropy_push"].track
    assert (np.diff(pull[distance <= 4]) > 0).all()
    assert pull[distance >= 4] == pytest.approx(1.6, abs=0.05)


def test_the_corrected_screening_model_hardly_beats_always_saying_benign():
    query = exercise("generative/priors", 2)
    request, values = film_request("generative/priors", query), values_at("generative/priors", query)
    assert values["b"] - values["new_b"] == pytest.approx(3.4, abs=0.05)
    assert (values["corrected_accuracy"], values["rest"]) == pytest.approx((0.984, 0.98), abs=0.0005)
    test, fits = request.scene.held_out, request.result().fits
    recalls = [
        np.mean(fits[name].predict_proba(test.X[test.y == 1])[:, 1] >= 0.5)
        for name in ("logistic", "corrected")
    ]
    assert recalls == pytest.approx([0.75, 0.46], abs=0.005)
