"""Tables that can be read in two ways, each kind in several wordings, and those that need no question."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from data import DataError, read_dataset, readings, suggest_options
from data.reader import build_dataset, encoding_question, guess, merged, read_table

N = 60
RNG = np.random.default_rng(1)
X, AGES = RNG.normal(size=N).round(2), RNG.integers(18, 70, N)
Y = (X + RNG.normal(size=N) > 0).astype(int)
FLAG, THREE = RNG.integers(0, 2, N), np.arange(N) % 3
LEVELS = [5, 5, 10, 10, 20, 20, 30, 30, 45, 45]
SIZES = np.array([44, 47, 52, 40, 61, 58, 39, 50, 43, 55])
HITS = np.array([6, 15, 9, 17, 14, 29, 16, 31, 24, 38])
ROOT = Path(__file__).parents[2]


def csv(columns, encoding="utf_8", **style):
    return pd.DataFrame(columns).to_csv(index=False, **style).encode(encoding)


def words(names, codes):
    return np.array(names.split("/"))[codes]


def questions(content):
    return {found.id: found for found in guess(read_table(content)) if found.alternatives}


def suggested(content):
    return read_dataset(content, **suggest_options(content))


@pytest.mark.parametrize(
    "columns",
    [
        {"soil": words("clay/sand", [0, 1] * 5), "depth": LEVELS, "sown": SIZES, "up": HITS},
        {"up": HITS, "sown": SIZES, "depth": LEVELS, "soil": words("clay/sand", [0, 1] * 5)},
        {"Rabatt": LEVELS, "eingelöst": HITS, "verschickt": SIZES},
        {"价格": LEVELS, "发出": SIZES, "回收": HITS},
        {"depth": LEVELS, "sown": SIZES, "up": HITS, "p": (HITS / SIZES).round(3)},
        {"глубина": LEVELS, "доля": (100 * HITS / SIZES).round(1), "взошло": HITS, "посеяно": SIZES},
        {"depth": LEVELS, "sown": SIZES, "share": (HITS / SIZES).round(2)},
        {"tỉ lệ": (HITS / SIZES).round(3), "cỡ nhóm": SIZES, "liều": LEVELS},
        {"depth": LEVELS, "sown": SIZES, "rate": (100 * HITS / SIZES).round(1)},
        {"depth": LEVELS, "sown": SIZES, "rate": [f"{share:.0%}" for share in HITS / SIZES]},
        {"depth": LEVELS, "sown": SIZES, "percent": (100 * HITS / SIZES).round().astype(int)},
    ],
    ids=" ".join,
)
def test_groups_are_found_without_telling_names(columns):
    dataset = suggested(csv(columns))
    assert dataset.counts.tolist() == [(SIZES - HITS).sum(), HITS.sum()]
    assert set(dataset.X.ravel()) <= {0, 1, *LEVELS}


def test_a_part_and_its_whole_are_asked_about_in_their_own_words():
    content = csv({"depth": LEVELS, "sown": SIZES, "up": HITS})
    answers = [answer for answer, _ in questions(content)["counts"].alternatives]
    assert (answers[0], answers[-1]) == ("“up” out of “sown”", "No, each row is one case")


def test_a_few_groups_beside_flags_are_asked_about():
    flags = {"a": [0, 0, 1, 1], "b": [0, 1, 1, 0]}
    assert {"label": "up", "trials": "sown"} in readings(csv({"up": HITS[:4], "sown": SIZES[:4], **flags}))


def test_frequencies_beside_a_column_that_regroups_another():
    ages = np.arange(N) // 4
    cells = {
        "Freq": AGES,
        "age": ages,
        "band": ages // 2,
        "arm": np.arange(N) // 2 % 2,
        "y": np.arange(N) % 2,
    }
    assert suggest_options(csv(cells)) == {"count": "Freq"}


def test_two_counts_side_by_side_may_each_be_the_event():
    found = readings(csv({"depth": LEVELS, "floated": HITS, "sank": SIZES - HITS}))
    assert {"label": "floated", "failures": "sank"} in found
    assert {"label": "sank", "failures": "floated"} in found


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
@pytest.mark.parametrize(
    ("labels", "classes", "is_asked"),
    [
        ({0: "Term", 1: "Preterm"}, ("Term", "Preterm"), False),
        ({0: "Zug", 1: "Auto"}, ("Zug", "Auto"), False),
        ({1: "Yes", 2: "No"}, ("No", "Yes"), False),
        ({1: "Urban", 2: "Rural"}, ("Urban", "Rural"), True),
        ({0: "dead", 1: "alive"}, ("dead", "alive"), True),
    ],
)
@pytest.mark.slow
def test_labels_keep_the_order_of_their_codes(write, labels, classes, is_asked, tmp_path):
    frame = pd.DataFrame({"dose": THREE, "x": X, "z": Y + min(labels)})
    write(frame, tmp_path / "f", variable_value_labels={"z": labels, "dose": {0: "low", 1: "mid", 2: "high"}})
    content = (tmp_path / "f").read_bytes()
    assert read_dataset(content).class_names == tuple(labels.values())
    assert read_dataset(content).feature_names == ("dose = mid", "dose = high", "x")
    assert (suggested(content).class_names, bool(questions(content))) == (classes, is_asked)


@pytest.mark.parametrize(
    ("name", "positive"),
    [("smokes [1: yes; 2: no]", "1"), ("krank (ja=1, nein=2)", "1"), ("患病（1=否，2=是）", "2")],
)
def test_a_name_can_explain_its_codes(name, positive):
    content = csv({"x": X, name: Y + 1})
    assert (suggested(content).class_names[1], questions(content)) == (positive, {})


@pytest.mark.parametrize("name", ["q7", "outcome", "sector (1=public, 2=private)"])
def test_one_and_two_are_asked_about(name):
    assert readings(csv({"x": X, name: Y + 1})) == [{"positive": "2"}, {"positive": "1"}]


@pytest.mark.parametrize(("name", "mark"), [("kam", "✓"), ("đạt", "X"), ("done", "1"), ("复诊", "是")])
@pytest.mark.parametrize("is_last", [True, False])
def test_a_mark_or_a_blank(name, mark, is_last):
    columns = {"x": X, "room": words("a/b", FLAG), name: words(f"/{mark}", Y)}
    content = csv(columns if is_last else dict(reversed(columns.items())))
    assert "blanks" in questions(content)
    np.testing.assert_array_equal(suggested(content).y, Y)


@pytest.mark.parametrize("outer", [["north", "south", "east"], [2021, 2022, 2023]])
def test_blank_means_as_above(outer):
    blocks = [cell for value in outer for cell in (value, *[""] * 19)]
    content = csv({"block": blocks, "x": X, "y": Y})
    assert readings(content) == [{"fill_down": ["block"]}, {"fill_down": []}]
    filled = read_dataset(csv({"block": np.repeat(outer, 20), "x": X, "y": Y}))
    np.testing.assert_array_equal(suggested(content).X, filled.X)


def test_blank_means_as_above_beside_successes():
    soils = ["clay", "", "", "", "", "sand", "", "", "", ""]
    dataset = suggested(csv({"soil": soils, "depth": [1, 2, 4, 8, 9] * 2, "n": SIZES, "dead": HITS}))
    assert (dataset.feature_names, len(dataset.y)) == (("soil = sand", "depth"), SIZES.sum())


@pytest.mark.parametrize(
    ("amount", "label", "is_asked"),
    [(Y * AGES, Y, False), (Y * AGES / 7, words("nein/ja", Y), False), (AGES, (AGES < 40).astype(int), True)],
)
def test_the_amount_from_which_the_label_was_made(amount, label, is_asked):
    content = csv({"amount": amount, "x": X, "y": label})
    assert (suggested(content).feature_names, bool(questions(content))) == (("x",), is_asked)


@pytest.mark.parametrize(
    ("name", "values"), [("filter_$", FLAG), ("set", words("train/test", FLAG)), ("is_train", FLAG)]
)
def test_a_column_that_selects_rows_is_neither_label_nor_feature(name, values):
    options = suggest_options(csv({"x": X, "knee": words("sore/fine", Y), name: values}))
    assert options == {"label": "knee", "leave_out": [name]}


@pytest.mark.parametrize("values", [words("A/B", FLAG), words("no/yes", FLAG)])
def test_a_last_column_that_follows_nothing_is_asked_about(values):
    assert {"label": "knee"} in readings(csv({"x": X, "knee": words("sore/fine", Y), "form": values}))


@pytest.mark.parametrize(("groups", "lost"), [(words("甲/乙/丙", THREE), "丙"), (THREE + 1, "3")])
@pytest.mark.parametrize("spared", [0, 2])
def test_gaps_that_cost_a_group(groups, lost, spared):
    is_gap = (THREE == 2) & (np.arange(N) >= 3 * spared)
    content = csv({"site": groups, "x": X, "lab": np.where(is_gap, "NA", AGES), "y": Y})
    assert f"“site” is “{lost}”" in questions(content)["leave_out:lab"].reason
    assert [len(read_dataset(content, **options).y) for options in readings(content)] == [N, 40 + spared]
    (left_out,) = build_dataset(read_table(content)).left_out_rows
    assert f"Of the 20 rows where “site” is “{lost}”, {20 - spared} are lost" in left_out.reason


def test_scattered_gaps_name_no_group():
    content = csv({"site": THREE, "lab": np.where(np.arange(N) % 7, AGES, np.nan), "y": Y})
    assert ([note.key for note in suggested(content).notes], questions(content)) == (["rows_missing"], {})


@pytest.mark.parametrize(("name", "cell"), [("churn", ""), ("Überlebt", "?"), ("sopravvissuto", "NA")])
def test_an_empty_outcome_is_named(name, cell):
    content = csv({"x": X, name: [cell] * N, "age": AGES, "garden": words("no/yes", FLAG)})
    question = questions(content)["label"]
    assert name in question.reason
    assert [answer for answer, _ in question.alternatives] == ["garden"]


@pytest.mark.parametrize(
    "row",
    [
        "Where do you live?,Do you cycle?,Would you move?",
        "居住的地方,是否骑车,是否搬家",
        "Wohnort,Fahrrad,Umzug",
    ],
)
def test_descriptions_above_categories_are_no_class(row):
    body = csv({"a": words("u/r/s", THREE), "b": words("n/j", FLAG), "c": words("n/j", Y)}, header=False)
    dataset = read_dataset(f"v1,v2,v3\n{row}\n".encode() + body)
    assert (dataset.feature_names[0], len(dataset.y), len(dataset.class_names)) == ("v1 = s", N, 2)


@pytest.mark.parametrize("separator", [";", ",", "\t"])
@pytest.mark.parametrize("mark", [".", ","])
@pytest.mark.parametrize("form", ["{}", "{} €"])
def test_thousands_beside_hundreds(separator, mark, form):
    cells = [form.format(f"{rent:,}".replace(",", mark)) for rent in AGES * 31]
    content = csv({"rent": cells, "x": X, "y": Y}, sep=separator)
    np.testing.assert_array_equal(read_dataset(content).X, np.column_stack([AGES * 31, X]))
    assert not questions(content)


def test_thousands_alone_are_asked_about():
    content = b"x;y\n1.422;0\n2.250;1\n1.900;1\n"
    assert questions(content)["decimal"].alternatives == (
        ("1 and a fraction", {"decimal": "."}),
        ("1422, a whole number", {"decimal": ","}),
    )
    assert read_dataset(content, **readings(content)[-1]).X.ravel().tolist() == [1422, 2250, 1900]


@pytest.mark.parametrize(
    ("encoding", "classes", "language"),
    [
        ("gb18030", "女/男", "zh"),
        ("cp1252", "año/niño", "en"),
        ("cp1258", "có/không", "vi"),
        ("cp950", "女/男", None),
        ("koi8_r", "да/нет", None),
        ("cp1254", "hayır/şüphe", None),
        ("euc_jp", "女/男", None),
        ("cp850", "müde/wach", None),
    ],
)
def test_the_files_own_words_are_shown_under_each_encoding(encoding, classes, language):
    content = csv({"x": [*X, 0, 0], "y": ["-"] * N + classes.split("/")}, encoding)
    shown = [answer for answer, _ in encoding_question(content, language or "en").alternatives]
    own = ", ".join(word for word in classes.split("/") if not word.isascii())
    assert shown.count(own) == 1
    assert shown[0] == own or not language
    options = dict(encoding_question(content, "en").alternatives)[own]
    assert set(classes.split("/")) < set(read_dataset(content, **options).class_names)


@pytest.mark.parametrize(
    "content", [b"", b"x,y\n1,0\n", "é,男".encode(), "é,男".encode("utf_16"), b"%PDF-\xe9"]
)
def test_no_encoding_is_asked_where_it_cannot_matter(content):
    assert encoding_question(content, "en") is None


@pytest.mark.parametrize("version", [114, 117])
def test_an_old_stata_file_has_an_encoding(version):
    sexes = pd.Categorical.from_codes(Y, [word.encode("gbk").decode("latin_1") for word in "男女"])
    pd.DataFrame({"x": X, "y": sexes}).to_stata(file := io.BytesIO(), write_index=False, version=version)
    shown, options = encoding_question(file.getvalue(), "zh").alternatives[0]
    assert set(shown.split(", ")) == {"男", "女"}
    assert read_dataset(file.getvalue(), **options).class_names == ("男", "女")
    with pytest.raises(DataError, match="cannot be read as"):
        read_dataset(file.getvalue(), encoding="ascii")


@pytest.mark.parametrize(("classes", "filler"), [("kept/lost", "0"), ("甲/乙", "0.0"), ("rot/blau", "-1")])
def test_a_filler_among_named_classes(classes, filler):
    content = csv({"x": X, "z": [filler] * 4 + list(words(classes, Y[4:]))})
    assert [len(read_dataset(content, **options).y) for options in readings(content)] == [N - 4, N]


@pytest.mark.parametrize(
    "form", ["{}円", "{} zł", "₫{}", "R$ {}", "CHF {}", "{} руб.", "฿{}", "{}万元", "{} kg", "Rp{}", "{} Bs"]
)
def test_amounts_with_a_currency_or_a_unit(form):
    dataset = read_dataset(csv({"paid": list(map(form.format, AGES)), "y": Y}))
    np.testing.assert_array_equal(dataset.X[:, 0], AGES)


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        ("Yes Yes Y No No n", {"No": 3, "Yes": 3}),
        ("Y Y N N Yes", {"N": 2, "Y": 3}),
        ("male male M female", {"female": 1, "male": 3}),
        ("smoker S Non-Smoker non_smoker nonsmoker nonsmoker", {"nonsmoker": 4, "smoker": 2}),
        ("A A- 1-2 12", {"12": 1, "1-2": 1, "A": 1, "A-": 1}),
        ("A B Absent", {"A": 1, "Absent": 1, "B": 1}),
        ("B Black Blue", {"B": 1, "Black": 1, "Blue": 1}),
        ("S M Small Large", {"Large": 1, "M": 1, "S": 1, "Small": 1}),
    ],
)
def test_spellings_of_one_category_are_merged_and_no_others(cells, counts):
    text = "x,answer\n" + "".join(f"{i},{cell}\n" for i, cell in enumerate(cells.split() * 2))
    rows = read_dataset(text.encode())
    assert dict(zip(rows.class_names, rows.counts // 2, strict=True)) == counts


@pytest.mark.parametrize("units", ["mW/MW/kW", "5 mW/5 MW/1 W", "Mb/MB/GB"])
def test_units_that_differ_in_case_stay_apart(units):
    assert read_dataset(csv({"unit": words(units, THREE), "y": Y})).X.shape == (N, 2)


@pytest.mark.parametrize(("name", "days"), [("seen", 45_000 + AGES), ("date of birth", 400 * AGES)])
def test_serial_dates_are_no_feature_unless_a_stored_table_kept_them(name, days):
    table = read_table(csv({name: days, "x": X, "y": Y}))
    assert build_dataset(table).features == ("x",)
    assert build_dataset(table, **merged(guess(table, {}, [f"leave_out:{name}"]))).features == (name, "x")


@pytest.mark.parametrize("name", ["breast_cancer", "digits", "iris", "wine", "challenger"])
def test_a_clean_table_gets_no_question(name):
    assert len(readings(ROOT / "data" / "csv" / f"{name}.csv")) == 1


@pytest.mark.parametrize("rows", [12, 30, N])
@pytest.mark.parametrize("label", [Y, THREE, words("p/q", Y)], ids=["flag", "numbers", "words"])
def test_whole_numbers_of_single_cases_are_no_counts(rows, label):
    columns = {"pets": AGES % 5, "rooms": AGES % 7 + 5, "z": label}
    assert readings(csv({name: values[:rows] for name, values in columns.items()})) == [{}]


def test_an_answer_ends_its_question_even_if_it_is_not_declined():
    kinds = ("counts_offered", "blank_as", "gaps_cost", "label_x", "zero_among", "outcome_empty")
    paths = [path for path in (ROOT / "tests" / "tables").glob("*.csv") if path.name.startswith(kinds)]
    asked = [(table, q) for table in map(read_table, map(Path.read_bytes, paths)) for q in guess(table)]
    answers = [(table, q.id, options) for table, q in asked for _, options in q.alternatives]
    assert answers
    for table, name, options in answers:
        assert name not in [found.id for found in guess(table, options) if found.alternatives]


@pytest.mark.parametrize("separator", [";", ","])
@pytest.mark.slow
def test_a_detectors_guess_that_garbles_the_digits_is_never_suggested(separator):
    content = (ROOT / "tests/tables/code_page_mac_roman.csv").read_bytes().replace(b";", separator.encode())
    found = readings(content)
    assert found[0] == suggest_options(content)
    rows = [read_dataset(content, **options) for options in found]
    assert {one.X.shape for one in rows} == {(44, 2)}
    assert ("âge", "région = Île") in [one.feature_names for one in rows]


def test_of_two_parts_before_their_total_either_may_be_the_event():
    content = csv({"length": LEVELS, "sunk": HITS, "wide": SIZES - HITS, "trials": SIZES})
    assert "counts" in questions(content)
    assert suggested(content).counts[1] == HITS.sum()
    assert "wide" in [options.get("label") for options in readings(content)]


def test_a_column_spread_into_flags_is_not_taken_for_the_outcome():
    content = csv({"x": X, "posted": Y, **{f"town{k}": 1 * (k == THREE) for k in range(3)}})
    assert suggest_options(content)["label"] == "posted"


def test_a_column_called_the_outcome_is_offered_beside_a_last_one_named_for_an_event():
    content = csv({"outcome": words("live/dead", Y), "age": AGES, "stroke": words("n/y/nk", THREE)})
    assert {"outcome", "stroke"} <= dict(questions(content)["label"].alternatives).keys()


def test_an_index_is_a_measurement_unless_it_counts_up():
    assert "Index" not in suggested(csv({"x": X, "Index": np.arange(N) % 20, "y": Y})).feature_names
    assert "Index" in suggested(csv({"x": X, "Index": AGES % 20, "y": Y})).feature_names
