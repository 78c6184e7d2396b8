"""Ordinal figures and the levels of a hierarchy."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import reportgen
from tests.gold.outputs import page_text
from tests.helpers import codes, figure, labels, predict, value
from tests.task_simulation import GRADE_SETTINGS, grade_coverage

RANDOM = np.random.default_rng(0)


@given(st.integers(0, 10**6), st.integers(2, 9), st.booleans())
def test_ordinal_figures_are_scikit_learns(seed, grades, is_weighted):
    random = np.random.default_rng(seed)
    true, predicted = random.integers(grades, size=(2, 25))
    true[:2] = predicted[:2] = 0, 1
    weight = random.exponential(size=25) if is_weighted else None
    report = reportgen.evaluate(true - 3, predicted - 3, ordinal=True, weight=weight, exact_labels=True)
    for kind in ("quadratic", "linear"):
        expected = sk.cohen_kappa_score(
            true, predicted, labels=range(grades), weights=kind, sample_weight=weight
        )
        assert report[f"{kind}_kappa"].value == pytest.approx(expected)
    assert report["mae"].value == pytest.approx(sk.mean_absolute_error(true, predicted, sample_weight=weight))
    assert report["within_one"].value == pytest.approx(np.average(abs(true - predicted) <= 1, weights=weight))


@pytest.mark.parametrize("setting", GRADE_SETTINGS)
def test_ordinal_intervals_cover_the_real_value(setting):
    assert min(grade_coverage(*setting, trials=400).values()) >= 0.93


def test_wild_misses_are_worse_than_near_ones_at_the_same_accuracy():
    true = np.arange(500) % 5 + 1
    is_wrong = np.arange(500) // 5 % 2 == 0
    near, wild = (
        np.where(is_wrong, np.array(miss)[true - 1], true) for miss in ([2, 3, 4, 5, 4], [5, 4, 1, 2, 1])
    )
    assert reportgen.evaluate(true, wild, baseline=near).to_dict()["comparison"]["verdict"] == "unclear"
    for baseline in (near, reportgen.evaluate(true, near)):
        changes = reportgen.evaluate(true, wild, baseline=baseline, ordinal=True).to_dict()["comparison"]
        assert changes["verdict"] == "worse"
        assert figure(changes, "mae")["low"] > 0 > figure(changes, "within_one")["high"]


@pytest.mark.parametrize(
    ("shifts", "code"), [([0, 1], "grades_high"), ([0, -2], "grades_low"), ([1, -1, 0], "grades_even")]
)
def test_a_finding_says_which_way_the_grades_lean(shifts, code):
    true = np.arange(210) % 7
    assert code in codes(
        reportgen.evaluate(true, true + np.resize(shifts, 210), ordinal=True, exact_labels=True).to_dict(),
        "findings",
    )


WORDS = ["poor", "fair", "good", "great"]


@pytest.mark.parametrize(
    ("true", "predicted", "options"),
    [
        (["poor", "great"], ["good", "great"], {"classes": WORDS}),
        ([0, 3], [2, 3], {"names": WORDS}),
        (pd.Categorical(["poor", "great"], WORDS, ordered=True), ["good", "great"], {}),
    ],
)
def test_words_are_a_step_apart_in_their_given_order(true, predicted, options):
    report = reportgen.evaluate(true, predicted, ordinal=True, **options)
    assert (report["mae"].value, labels(report.to_dict())) == (1, ["poor", "good", "great"])
    assert reportgen.evaluate_table([report, report])["mae"].value == 1


def test_an_answer_off_the_scale_is_as_far_off_as_can_be():
    report = reportgen.evaluate([1, 2, 5, 4], [1, "no idea", 5, None], ordinal=True)
    assert report["mae"].value == (3 + 3) / 4
    assert report["quadratic_kappa"].value == pytest.approx(1 - 4.5 / (0.25 * 6.5 * 2 + 0.5 * 12.5))
    assert "no grade, This model: 50.0%" in report.to_html()


def test_the_matrix_keeps_the_order_of_many_grades():
    true = np.arange(2000) % 20
    text = page_text(reportgen.evaluate(true, predict(true, 20, 0.5, RANDOM), ordinal=True).to_html())
    assert " · ".join(map(str, range(20))) in text


def test_grades_that_are_too_many_or_unplaced_are_refused():
    with pytest.raises(reportgen.InputError, match="up to 1,000 grades"):
        reportgen.evaluate(range(1001), range(1001), ordinal=True)
    with pytest.raises(reportgen.InputError, match="where 'odd' stand"):
        reportgen.evaluate(["poor", "odd"], ["poor", "poor"], ordinal=True, classes=WORDS)


TRUE = RANDOM.integers(12, size=900)
SCORES = (
    RANDOM.dirichlet(np.full(12, 0.5), 900)
    + 0.3 * np.eye(12)[TRUE]
    + 0.1 * (TRUE[:, None] // 3 == np.arange(12) // 3)
)
SCORES /= SCORES.sum(axis=1, keepdims=True)
PREDICTED = SCORES.argmax(axis=1)
TABLE = pd.DataFrame(
    {
        "label": range(12),
        "family": [f"f{n // 3}" for n in range(12)],
        "kind": [f"k{n // 6}" for n in range(12)],
    }
)
PARENTS = dict(zip(TABLE.label, TABLE.family, strict=True)) | dict(zip(TABLE.family, TABLE.kind, strict=True))


@pytest.mark.parametrize(
    "hierarchy", [TABLE, PARENTS, pd.DataFrame(PARENTS.items(), columns=["child", "parent"])]
)
def test_each_level_is_the_report_of_its_groups(hierarchy):
    old = predict(TRUE, 12, 0.3, np.random.default_rng(1))
    document = reportgen.evaluate(TRUE, SCORES, hierarchy=hierarchy, baseline=old).to_dict()
    assert value(document, "accuracy") == (TRUE == PREDICTED).mean()
    for level, size in zip(document["levels"], (3, 6), strict=True):
        alone = reportgen.evaluate(TRUE // size, PREDICTED // size, baseline=old // size).to_dict()
        for address in ("accuracy", "macro.f1", "mcc"):
            assert figure(level, address) == pytest.approx(figure(alone, address))
            assert figure(level["comparison"], address) == pytest.approx(figure(alone["comparison"], address))
        summed = SCORES.reshape(900, -1, size).sum(axis=2)
        assert value(level, "log_loss") == pytest.approx(sk.log_loss(TRUE // size, summed))
        assert level["errors_within"]["share"] == pytest.approx(
            (TRUE // size == PREDICTED // size)[TRUE != PREDICTED].mean()
        )


def test_errors_at_random_stay_in_their_group_as_often_as_chance_has_it():
    report = reportgen.evaluate(TRUE, predict(TRUE, 12, 0.5, np.random.default_rng(2)), hierarchy=TABLE)
    assert report.to_dict()["levels"][0]["errors_within"]["chance"] == pytest.approx(2 / 11, abs=0.005)
    assert "the difference may be noise" in report.to_markdown()
    assert "mixes up related classes" in reportgen.evaluate(TRUE, SCORES, hierarchy=TABLE).to_markdown()


@pytest.mark.parametrize(
    "files",
    [
        {"h.csv": "label,group\nLemon,citrus\nlime,citrus\nleek,leek\n"},
        {"h.csv": "lemon;citrus\nlime;citrus\nleek;\n"},
        {"h.json": json.dumps({"lemon": "citrus", "lime": "citrus", "leek": None})},
    ],
)
def test_a_hierarchy_is_read_as_people_write_it(read, files):
    rows = {"p.csv": "y_true,y_pred\nlemon,lime\nlime,leek\nleek,leek\n"}
    [level] = read("p.csv", "--hierarchy", *files, files=rows | files).document["levels"]
    assert (labels(level), value(level, "accuracy")) == (["citrus", "leek"], pytest.approx(2 / 3))


def test_paths_keep_their_own_spelling():
    paths = ["/Arts/Music/Jazz", "/Arts/Film", "/News"]
    levels = reportgen.evaluate(paths, paths, path_separator="/").to_dict()["levels"]
    assert [labels(level) for level in levels] == [["/Arts/Film", "/Arts/Music", "/News"], ["/Arts", "/News"]]


def test_stray_answers_need_a_group_unless_they_are_no_classes():
    with pytest.raises(reportgen.InputError, match="lacks 'sorry'"):
        reportgen.evaluate(["a", "b"], ["b", "sorry"], hierarchy={"a": "x", "b": "x"})
    report = reportgen.evaluate(
        ["a", "b"], ["b", "sorry"], hierarchy={"a": "x", "b": "x"}, only_true_classes=True
    )
    assert value(report.to_dict()["levels"][0], "accuracy") == 0.5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("label,parent\na,x\nb,x\nx,y\ny,x\n", ["cycle", "'x' → 'y' → 'x'"]),
        ("label,parent,top\na,x,a\nb,y,z\n", ["cycle"]),
        ("label,parent\na,x\na,y\nb,x\n", ["'a' two parents, 'x' and 'y'"]),
        ("label,parent,top\na,x,p\nb,x,q\n", ["'x' two parents"]),
        ("label,parent\na,x\n", ["lacks the classes 'b'"]),
        ("label\na\nb\n", ["their parents"]),
    ],
)
def test_a_broken_hierarchy_is_refused(read, text, words):
    read(
        "p.csv", "--hierarchy", "h.csv", files={"p.csv": "y_true,y_pred\na,b\nb,b\n", "h.csv": text}
    ).assert_refused(*words)


@pytest.mark.parametrize("text", ['{"a": "x", "a": "y", "b": "x"}', '{"a": ["x", "y"], "b": "x"}'])
def test_two_parents_in_json_are_refused(read, text):
    read(
        "p.csv", "--hierarchy", "h.json", files={"p.csv": "y_true,y_pred\na,b\nb,b\n", "h.json": text}
    ).assert_refused("'a'", "parent")


def test_an_average_of_an_ordinal_figure_is_refused_without_asking_for_grades_again():
    with pytest.raises(reportgen.InputError, match=r"no figure 'macro\.mae'") as refusal:
        reportgen.evaluate([1, 2, 3], [1, 2, 2], ordinal=True, metric="macro.mae")
    assert "ordinal" not in str(refusal.value)
