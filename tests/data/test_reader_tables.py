"""Each invented table in tests/tables is read as its owner means it. The fits are statsmodels'."""

import json
from pathlib import Path

import numpy as np
import pytest

from core import fit_logistic
from data import DataError, read_dataset, readings, suggest_options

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
    "counts_offered_taken": ("success", 604, "cover = open, height", [-1.79707, 1.15814, 0.0265538]),
    "counts_cases_are_trials": ("success", 42, "marker", [-4.1465, 0.203615]),
    "counts_with_proportion": ("success", 244, "load", [-3.75998, 0.0768092]),
    "proportion_and_size": ("success", 244, "load", [-3.75998, 0.0768092]),
    "labels_reverse_codes": ("Preterm", 70, "age, weight", [-0.946292, 0.0818943, -0.0192856]),
    "one_is_yes_two_is_no": ("1", 60, "age, bmi", [-4.74769, 0.0482983, 0.0772034]),
    "label_x_or_blank": ("x", 60, "hours, shift = evening", [-3.97841, 0.461246, 0.425668]),
    "label_x_or_blank_numbers": ("x", 60, "hours", [-3.56252, 0.43846]),
    "blank_as_above_counts": ("yes", 386, "deck = middle, deck = upper, ticket = single",
                              [-0.811762, 1.18201, 2.61772, -0.618963]),
    "label_made_from_count": ("1", 70, "span, mass", [-8.13555, 0.277386, -0.0596198]),
    "spss_filter_last": ("worn", 64, "age, load", [-9.84209, 0.131034, 0.482405]),
    "gaps_cost_a_group": ("1", 60, "ward = birch, ward = cedar, ward = elm, age",
                          [-1.4008, -2.14591, -1.01064, -0.588325, 0.0517248]),
    "descriptions_under_names": ("yes", 60, "TR01 = car, TR01 = foot, HO01 = rent",
                                 [-1.23793, 2.24162, 1.10235, 0.246448]),
    "thousands_dot_semicolon": ("ja", 50, "Alter, Miete", [-5.42611, 0.0306837, 0.00253667]),
    "code_page_1250": ("1", 44, "wiek, płeć = mężczyzna", [-3.60645, 0.0856728, -0.866075]),
    "code_page_1257": ("1", 44, "amžius, miestas = Šiauliai", [-3.13071, 0.0908764, -1.15009]),
    "code_page_1255": ("1", 44, "גיל, מין = נקבה", [-5.59669, 0.119799, 0.237497]),
    "code_page_874": ("1", 44, "อายุ, เพศ = หญิง", [-3.83821, 0.100607, -0.933942]),
    "zero_among_named_classes": ("lapsed", 61, "orders, spend", [0.498122, -0.077957, 0.0116196]),
    "money_yuan": ("是", 50, "年龄, 月消费", [-1.60235, 0.00616825, 0.00232811]),
    "code_page_mac_roman": ("1", 44, "âge, région = Île", [-2.56949, 0.0728825, 0.174848]),
}  # fmt: skip
AFTER_ONE_ANSWER = {
    "late_non_ascii": ("yes", 78, "age, city = Rome, city = 北京",
                       [-2.48368, 0.0602658, 0.203576, 0.250538]),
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


@pytest.mark.parametrize("name", AFTER_ONE_ANSWER)
@pytest.mark.slow
def test_the_right_reading_is_one_answer_away(name):
    path, (positive, size, features, fit) = TABLES / f"{name}.csv", AFTER_ONE_ANSWER[name]
    first, *others = readings(path)
    assert (first, json.loads(json.dumps(others))) == (suggest_options(path), others)
    datasets = (read_dataset(path, **options) for options in others)
    dataset = next(found for found in datasets if ", ".join(found.feature_names) == features)
    assert (dataset.class_names[1], len(dataset.y)) == (positive, size)
    np.testing.assert_allclose(weights(dataset), fit, rtol=2e-5)


def test_an_empty_outcome_is_refused_by_name():
    path = TABLES / "outcome_empty_not_last.csv"
    with pytest.raises(DataError, match="“survived” has no values"):
        read_dataset(path, **suggest_options(path))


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
    assert any("12 rows where “disease” is “severe”, 12 are" in note for note in read_dataset(path).notes)
    assert read_dataset(path, **suggest_options(path)).counts.sum() == 60
