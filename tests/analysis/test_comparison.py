import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import reportgen
from reportgen.analysis import significance
from tests.helpers import ROOT, SAMPLES, codes, estimates, figure, predict, synthetic, value

NEW, OLD = SAMPLES / "digits_logistic.csv", SAMPLES / "digits_bayes.csv"


def compare(counts, **options):
    """From {(true, new, old): count}."""
    true, new, old = zip(*counts, strict=True)
    return reportgen.evaluate(true, new, baseline=old, count=list(counts.values()), **options).to_dict()[
        "comparison"
    ]


@given(st.integers(0, 5000), st.integers(0, 5000))
def test_mcnemar_equals_statsmodels(fixed, broken):
    expected = mcnemar([[0, fixed], [broken, 0]], exact=True).pvalue
    assert significance.mcnemar(fixed, broken) == pytest.approx(expected, rel=1e-8, abs=1e-250)


@given(st.lists(st.floats(0, 0.2), min_size=1, max_size=20))
def test_false_discovery_control_equals_statsmodels(p_values):
    assert list(significance.benjamini_hochberg(np.array(p_values))) == list(
        multipletests(p_values, method="fdr_bh")[0]
    )


def test_the_paired_table_of_cavo_2012_as_the_contingencytables_package_prints_it():
    found = compare({("a", "a", "a"): 59, ("a", "a", "b"): 6, ("a", "b", "a"): 16, ("b", "a", "a"): 80})
    assert (found["fixed"], found["broken"]) == (6, 16)
    assert found["p_value"] == pytest.approx(0.052479, abs=5e-7)
    assert figure(found, "accuracy") == pytest.approx(
        {"value": -0.0621, "low": -0.1186, "high": -0.0046}, abs=5e-5
    )


def test_the_table_in_the_mlxtend_user_guide():
    found = compare({("a", "a", "a"): 9945, ("a", "a", "b"): 25, ("a", "b", "a"): 15, ("b", "a", "a"): 15})
    # The guide prints the continuity-corrected approximation of this exact test.
    assert found["p_value"] == pytest.approx(0.154728923485, abs=0.001)


def test_each_model_keeps_the_figures_that_it_gets_alone():
    true, new = synthetic(300, 4)
    old = np.where(np.arange(300) < 9, 7, synthetic(300, 4, 0.7, seed=1)[1])
    both = reportgen.evaluate(true, new, baseline=old).to_dict()
    new_alone, old_alone = (reportgen.evaluate(true, predicted).to_dict() for predicted in (new, old))
    assert list(estimates(both)) == list(estimates(new_alone))
    assert both["comparison"]["baseline"]["averages"] == old_alone["averages"]
    new_f1, old_f1 = (f1_score(true, one, average="macro", labels=range(4)) for one in (new, old))
    expected = new_f1 - old_f1  # over the true classes
    assert value(both["comparison"], "macro.f1") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("new", "old", "verdict"), [(0.9, 0.8, "better"), (0.8, 0.9, "worse"), (0.85, 0.85, "unclear")]
)
def test_verdicts(new, old, verdict):
    true, predicted = synthetic(2000, 5, new)
    report = reportgen.evaluate(true, predicted, baseline=synthetic(2000, 5, old, seed=1)[1])
    assert report.to_dict()["comparison"]["verdict"] == verdict


@pytest.mark.parametrize("scale", [1, 20])
def test_always_guessing_the_largest_class_is_not_crowned(scale):
    counts = {("a", "a", "a"): 80, ("a", "a", "b"): 15, ("b", "a", "b"): 4, ("b", "a", "a"): 1}
    assert compare({cell: count * scale for cell, count in counts.items()})["verdict"] == "mixed"


def test_one_stray_answer_is_no_verdict():
    assert compare({("a", "a", "a"): 500, ("b", "b", "b"): 500, ("b", "um", "a"): 1})["verdict"] == "unclear"


@pytest.mark.parametrize(("rows", "classes", "trials"), [(200, 2, 150), (1000, 10, 150), (20_000, 1000, 30)])
def test_equally_good_models_rarely_get_a_verdict_or_a_regressed_class(rows, classes, trials):
    random = np.random.default_rng(0)
    verdicts = regressions = 0
    for _ in range(trials):
        true = random.integers(classes, size=rows)
        new, old = (predict(true, classes, 0.8, random) for _ in range(2))
        found = reportgen.evaluate(true, new, baseline=old).to_dict()["comparison"]
        verdicts += found["verdict"] != "unclear"
        regressions += any(
            one["clear_change"] and one["metrics"]["f1"]["value"] < 0 for one in found["classes"]
        )
    assert verdicts <= 0.1 * trials
    assert regressions <= 0.05 * trials


def test_paired_intervals_match_a_bootstrap_of_the_rows():
    random = np.random.default_rng(0)
    true, old = synthetic(3000, 3, 0.8)
    new = np.where(random.random(3000) < 0.3, predict(true, 3, 0.85, random), old)
    found = reportgen.evaluate(true, new, baseline=old).to_dict()["comparison"]

    def f1(rows, predicted):
        matrix = np.bincount(true[rows] * 3 + predicted[rows], minlength=9).reshape(3, 3)
        return 2 * matrix.diagonal() / (matrix.sum(axis=0) + matrix.sum(axis=1))

    changes = np.array([f1(rows, new) - f1(rows, old) for rows in random.integers(3000, size=(2000, 3000))])
    for address, draws in [("macro.f1", changes.mean(axis=1)), ("f1[0]", changes[:, 0])]:
        bounds = figure(found, address)["low"], figure(found, address)["high"]
        assert bounds == pytest.approx(np.percentile(draws, [2.5, 97.5]), abs=0.0015)


def test_a_collapsed_class_is_picked_out_among_a_thousand():
    true, old = synthetic(50_000, 1000)
    new = np.where(true == 7, 8, synthetic(50_000, 1000, seed=1)[1])
    found = reportgen.evaluate(true, new, baseline=old).to_dict()["comparison"]
    assert {"7"} <= {entry["label"] for entry in found["classes"] if entry["clear_change"]} <= {"7", "8"}


def test_rows_pair_by_id_in_any_order(read):
    pd.read_csv(OLD).sample(frac=1, random_state=0).to_csv("old.csv", index=False)
    assert read(NEW, "--baseline", "old.csv").document == read(NEW, "--baseline", OLD).document


def test_rows_in_another_order_without_ids_are_refused(read):
    pd.read_csv(OLD).drop(columns="id").sample(frac=1, random_state=0).to_csv("old.csv", index=False)
    read(NEW, "--baseline", "old.csv").assert_refused("disagree", "--id")


def test_a_baseline_column(read):
    files = {"p.csv": "y_true,y_pred,old\na,a,b\nb,b,b\nb,a,b\na,a,\n"}
    found = read("p.csv", "--baseline-pred", "old", files=files).document["comparison"]
    assert (found["paired"], found["fixed"], found["broken"]) == (True, 2, 1)


def test_weights_leave_out_mcnemar():
    found = compare({("a", "a", "b"): 5, ("b", "b", "b"): 5}, sample_weight=[1, 3])
    assert (found["p_value"], found["fixed"], value(found, "accuracy")) == (None, 5, pytest.approx(0.25))


def test_a_stored_report_gives_the_same_changes_unpaired(read):
    files = {"main.json": read(OLD).stdout}
    stored = read(NEW, "--baseline", "main.json", files=files).document["comparison"]
    paired = read(NEW, "--baseline", OLD).document["comparison"]
    assert (stored["paired"], stored["fixed"], stored["verdict"]) == (False, None, "better")
    for (key, first), (_, second) in zip(estimates(stored), estimates(paired), strict=True):
        assert first["value"] == pytest.approx(second["value"]), key
    assert figure(stored, "accuracy")["low"] < figure(paired, "accuracy")["low"]


def test_a_format_1_file_opens_whole(read):
    path = ROOT / "tests/data/format_1.json"
    stored = json.loads(path.read_text())
    document = read(SAMPLES / "breast_cancer.csv", "--baseline", path).document
    assert "supports_differ" not in codes(document)
    for key in ("overall", "averages"):
        assert document["comparison"]["baseline"][key].keys() >= stored[key].keys()
    for key, found in stored["overall"].items():
        assert value(document["comparison"]["baseline"], key) == pytest.approx(found["value"])
    for _, change in estimates(document["comparison"]):
        assert change["value"] == pytest.approx(0, abs=1e-9)


def test_a_stored_report_of_other_rows_gets_a_notice(read):
    files = {
        "main.json": read(SAMPLES / "fruit.csv").stdout,
        "p.csv": "y_true,y_pred\napple,apple\npear,apple\n",
    }
    assert "supports_differ" in codes(read("p.csv", "--baseline", "main.json", files=files).document)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format_version": 2}, ["format_version", "Upgrade"]),
        ({"cells": [{"true": "a"}]}, ["main.json"]),
        ({"cells": []}, ["main.json"]),
    ],
)
def test_a_newer_or_damaged_stored_report_is_refused(read, change, words):
    files = {"main.json": json.dumps(read(OLD).document | change)}
    read(NEW, "--baseline", "main.json", files=files).assert_refused(*words)


@pytest.mark.parametrize("setting", [["--ignore", "3"], ["--only-true-classes"], ["--weight", "id"]])
def test_incomparable_settings_are_refused(read, setting):
    files = {"main.json": read(OLD, *setting).stdout}
    read(NEW, "--baseline", "main.json", files=files).assert_refused(setting[0], "not comparable")
    assert read(NEW, "--baseline", "main.json", *setting).document["comparison"]["paired"] is False


def test_a_stored_report_is_matched_across_spellings_or_refused():
    stored = reportgen.evaluate([False, True] * 5, [False, True] * 5)
    assert not reportgen.evaluate(
        [0, 1] * 5, [0, 0] * 5, baseline=stored, require="every.recall>=baseline"
    ).passed
    with pytest.raises(reportgen.InputError, match="no class in common"):
        reportgen.evaluate(["cat"], ["cat"], baseline=stored)


def test_stray_answers_move_no_difference_and_every_medium_says_what_is_compared():
    true, new = synthetic(5000, 2, 0.8)
    old = np.where(np.arange(5000) < 12, np.arange(5000) + 100, true)
    report = reportgen.evaluate(true, new, baseline=old, require="macro.f1>=baseline-0.01")
    expected = f1_score(true, old, average="macro", labels=[0, 1])
    assert report.to_dict()["gates"][0] == {
        "rule": "macro.f1>=baseline-0.01",
        "failing": [],
        "passed": False,
        "value": pytest.approx(f1_score(true, new, average="macro")),
        "bound": pytest.approx(expected - 0.01),
    }
    for text in (report.to_html(), report.to_markdown(), repr(report)):
        assert "Macro F1 over the true classes −0." in text
    assert f"| {expected:.3f} |" in report.to_markdown()
    assert reportgen.evaluate(true, old, baseline=new, require="macro.f1>=baseline").passed


def test_a_stored_report_of_the_same_rows_with_other_weights_is_refused():
    true, predicted = synthetic(60, 3)
    weights = np.arange(1, 61)
    stored = reportgen.evaluate(true, predicted, sample_weight=weights)
    with pytest.raises(reportgen.InputError, match="other weights"):
        reportgen.evaluate(true, predicted, sample_weight=weights[::-1], baseline=stored)
    rescaled = reportgen.evaluate(true, true, sample_weight=weights / 7, baseline=stored)
    assert rescaled.to_dict()["comparison"]["verdict"] == "better"


def test_a_stored_report_that_counted_padding_or_look_alikes_is_read_as_the_model_is():
    true, predicted = ["-100", "Cat", "cat", "dog"], ["cat", "cat", "cat", "dog"]
    stored = reportgen.evaluate(true, predicted, exact_labels=True).to_dict()
    stored["settings"]["exact_labels"] = False
    document = reportgen.evaluate(
        true, predicted, baseline=stored, require="every.recall>=baseline"
    ).to_dict()
    assert (value(document["comparison"], "accuracy"), document["gates"][0]["passed"]) == (0, True)
