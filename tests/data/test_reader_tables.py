"""Each invented table in tests/tables is read as its owner means it. The fits are statsmodels'."""

import json
from pathlib import Path

import numpy as np
import pytest

from core import fit_logistic
from data import read_dataset, suggest_options

TABLES = Path(__file__).parents[1] / "tables"
COURSES = ", ".join(f"Course = {letter}" for letter in "BCDEF")

# The positive class, the number of observations, the features and the fit.
RESULTS = {
    "class_not_last": ("1", 90, "Sex = male, Age, Fare, Embarked = Q, Embarked = S",
                       [4.71033, -2.59619, -0.101496, 0.00586008, 1.28149, -0.721233]),
    "positive_nein": ("Ja", 40, "Stunden, Fehltage", [0.28659, 0.0404948, -0.171363]),
    "positive_control": ("case", 50, "exposure, age", [-4.73963, 0.123962, 0.0457151]),
    "counts_successes_trials": ("success", 468, "dose, sex = M", [-2.0823, 0.705452, 0.306508]),
    "counts_freq": ("yes", 859, f"{COURSES}, Session = evening",
                    [0.0578789, 0.839375, 1.06416, 0.351716, 0.559095, 0.393606, -0.825719]),
    "code_column": ("1", 60, "Age, Fare", [0.926412, -0.0838202, 0.0468669]),
    "id_and_date": ("1", 60, "age, bmi", [-18.443, 0.114024, 0.47027]),
    "dummies_redundant": ("1", 75, "spend, region_south, region_west",
                          [-3.03872, 0.089847, -1.7719, 1.08896]),
    "baseline_order": ("1", 75, "dose = 10 mg, dose = 20 mg, age", [3.62394, 0.591533, 2.60835, -0.0976709]),
    "time_of_day": ("1", 60, "time, light", [-7.44185, 0.223345, 0.0167449]),
    "missing_marks": ("yes", 61, "children, income, tenure = rent",
                      [2.67853, 0.406254, -0.0687401, -0.678172]),
    "missing_sentinels": ("1", 73, "age, school_years", [-8.45754, 0.0843267, 0.400867]),
    "value_class_na": ("NA", 60, "orders, basket", [-1.78399, 0.0632902, 0.00882899]),
    "value_genotypes": ("1", 90, "genotype = Aa, genotype = aa, age",
                        [-3.34906, 0.985607, 2.60295, 0.0506394]),
    "below_detection_limit": ("1", 90, "marker, age", [-1.43667, 0.77107, 0.00654833]),
    "naive_bayes_blank": ("1", 80, "age, visits, plan = plus, plan = student",
                          [-0.736748, 0.115887, -0.696544, 0.295907, -0.620378]),
    "odds_ratio_reads_one": ("1", 100, "income", [-4.20586, 8.22505e-05]),
    "encoding_gbk_short": ("阳性", 24, "年龄, 血糖", [-14.7678, 0.0984103, 1.70859]),
    "encoding_cp1258": ("Có", 36, "Tuổi, Điểm", [-4.67205, 0.0465551, 0.658123]),
    "encoding_utf8_subscripts": ("1", 30, "x₁, x₂", [0.35575, 0.0658081, -1.31975]),
    "header_units_row": ("1", 40, "height, weight", [-5.87079, 0.0807278, -0.112881]),
    "header_survey_export": ("Yes", 45, "Q1, Q2", [2.9609, -0.11984, 0.187807]),
    "format_spss": ("1", 40, "temp, humidity", [3.31033, 0.104129, -0.073423]),
    "format_stata": ("1", 40, "temp, humidity", [3.31033, 0.104129, -0.073423]),
}  # fmt: skip


def weights(dataset):
    model = fit_logistic(dataset.X, dataset.y)
    return np.concatenate([model.b, model.w[:, 0]])


@pytest.mark.parametrize("name", RESULTS)
def test_the_suggested_reading_is_the_right_one(name):
    (path,) = TABLES.glob(f"{name}.*")
    options = suggest_options(path)
    assert json.loads(json.dumps(options)) == options
    dataset = read_dataset(path, **options)
    *reading, fit = RESULTS[name]
    assert [dataset.class_names[1], len(dataset.y), ", ".join(dataset.feature_names)] == reading
    np.testing.assert_allclose(weights(dataset), fit, rtol=2e-5)


def test_the_released_defaults_do_not_guess():
    assert read_dataset(TABLES / "class_not_last.csv").class_names == ("C", "Q", "S")
    assert read_dataset(TABLES / "positive_nein.csv").class_names == ("Ja", "Nein")
    assert len(read_dataset(TABLES / "missing_sentinels.csv").y) == 80


def test_codes_are_numbers_until_marked_as_categories():
    path = TABLES / "codes_as_factor.csv"
    assert suggest_options(path) == {}
    dataset = read_dataset(path, kinds={"rank": "categories"})
    assert dataset.feature_names == ("gpa", "rank = 2", "rank = 3", "rank = 4")
    np.testing.assert_allclose(
        weights(dataset), [-11.2584, 3.78647, -2.66893, -0.897873, -2.60189], rtol=2e-5
    )


def test_a_class_lost_to_gaps_is_named():
    path = TABLES / "class_lost_to_gaps.csv"
    dataset = read_dataset(path, **suggest_options(path))
    lost = [note.values for note in dataset.notes if note.key == "class_lost"]
    assert (len(dataset.y), lost) == (48, [{"name": "severe", "count": 12, "column": "marker"}])
    assert len(read_dataset(path, leave_out=["marker"]).class_names) == 3
