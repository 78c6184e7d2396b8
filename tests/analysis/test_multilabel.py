"""Multi-label figures against scikit-learn, and all that is built on them."""

import json
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import metrics as sk

import reportgen
from tests.gold.outputs import page_text
from tests.helpers import codes, estimates, figure, value
from tests.task_simulation import SET_SETTINGS, draw_sets, set_coverage

RANDOM = np.random.default_rng(0)
TRUE, PREDICTED = draw_sets(5, 400, RANDOM)
OTHER = TRUE ^ (RANDOM.random(TRUE.shape) < 0.2)
LOGITS = 3.0 * TRUE - 2 + RANDOM.normal(size=TRUE.shape)
SCORES = 1 / (1 + np.exp(-LOGITS))
REFERENCES = {
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "f1": sk.f1_score,
    "jaccard": sk.jaccard_score,
}


@given(
    st.integers(0, 10**6),
    st.integers(1, 40),
    st.integers(2, 6),
    st.sampled_from([0.05, 0.4, 0.9]),
    st.booleans(),
)
def test_every_figure_is_scikit_learns(seed, rows, labels, density, is_weighted):
    random = np.random.default_rng(seed)
    true, predicted = random.random((2, rows, labels)) < density
    true[0, 0] = True
    weight = random.exponential(size=rows) if is_weighted else None
    document = reportgen.evaluate(true, predicted, sample_weight=weight, multilabel=True).to_dict()
    assert document["task"] == "multi-label"

    def same(address, expected):
        assert (value(document, address) or 0) == pytest.approx(expected, abs=1e-12), address

    same("accuracy", sk.accuracy_score(true, predicted, sample_weight=weight))
    same("hamming_loss", sk.hamming_loss(true, predicted, sample_weight=weight))
    rightly_empty = np.average(~(true | predicted).any(axis=1), weights=weight)
    for key, reference in REFERENCES.items():
        for average in ("micro", "macro", "weighted", "samples"):
            expected = reference(true, predicted, average=average, sample_weight=weight, zero_division=0)
            same(f"{average}.{key}", expected + rightly_empty * (average == "samples"))
    tables = sk.multilabel_confusion_matrix(true, predicted, sample_weight=weight).reshape(-1, 4)
    assert np.array(
        [[one[key] for key in ("tn", "fp", "fn", "tp")] for one in document["classes"]]
    ) == pytest.approx(tables)
    for key, found in estimates(document):
        assert found["low"] is None or found["low"] - 1e-9 <= found["value"] <= found["high"] + 1e-9, key


@pytest.mark.parametrize("rows", [[[0, 1]], [[1, 1]], [[0, 0], [1, 0]]])
@pytest.mark.parametrize("predicted", [0, 1])
def test_degenerate_data_gives_every_output(rows, predicted):
    true = np.array(rows)
    report = reportgen.evaluate(
        true, np.full_like(true, predicted), baseline=true, by=range(len(true)), multilabel=True
    )
    for text in (page_text(report.to_html()), report.to_markdown(), repr(report)):
        assert "nan" not in text.replace("%", " ").split()
    assert json.loads(report.to_json())["rows"] == len(true)


def test_a_label_has_the_figures_and_the_paired_change_of_a_two_class_report():
    whole = reportgen.evaluate(TRUE, PREDICTED, baseline=OTHER).to_dict()
    alone = reportgen.evaluate(TRUE[:, 2] * 1, PREDICTED[:, 2] * 1, baseline=OTHER[:, 2] * 1).to_dict()
    for key in alone["classes"][1]["metrics"]:
        assert figure(whole, f"{key}[2]") == pytest.approx(figure(alone, f"{key}[1]"))
        assert figure(whole["comparison"], f"{key}[2]") == pytest.approx(
            figure(alone["comparison"], f"{key}[1]")
        )


@pytest.mark.parametrize("average", ["micro", "macro", "weighted", "samples"])
def test_intervals_are_about_those_of_resampled_rows(average):
    def f1(predicted, rows):
        return sk.f1_score(TRUE[rows], predicted[rows], average=average, zero_division=1)

    draws = np.random.default_rng(1).integers(400, size=(150, 400))
    own, other = np.array([[f1(one, rows) for rows in draws] for one in (PREDICTED, OTHER)])
    document = reportgen.evaluate(TRUE, PREDICTED, baseline=OTHER).to_dict()
    for found, resampled in [(document, own), (document["comparison"], own - other)]:
        interval = figure(found, f"{average}.f1")
        assert 0.85 < (interval["high"] - interval["low"]) / (3.92 * resampled.std()) < 1.4


@pytest.mark.parametrize("setting", SET_SETTINGS)
def test_intervals_cover_the_real_value_though_a_rows_errors_go_together(setting):
    assert min(set_coverage(*setting, trials=300).values()) >= 0.92


@pytest.mark.parametrize("scores", [SCORES, LOGITS])
def test_scores_are_cut_and_ranked_label_by_label(scores):
    report = reportgen.evaluate(TRUE, scores, threshold=[0.4, "3=0.7"])
    predicted = np.greater_equal(SCORES, [0.4, 0.4, 0.4, 0.7, 0.4])
    assert report["micro.f1"].value == pytest.approx(sk.f1_score(TRUE, predicted, average="micro"))
    for average in ("macro", "weighted"):
        assert report[f"{average}.roc_auc"].value == pytest.approx(
            sk.roc_auc_score(TRUE, SCORES, average=average)
        )
        expected = sk.average_precision_score(TRUE, SCORES, average=average)
        assert report[f"{average}.average_precision"].value == pytest.approx(expected)
    assert "at least 0.4. Exceptions: 0.7 for “3”" in repr(report)


def test_the_best_thresholds_are_the_best_and_give_what_they_promise():
    report = reportgen.evaluate(TRUE, SCORES)
    tuned = report.to_dict()["label_thresholds"]
    for one in tuned["labels"]:
        precision, recall, _ = sk.precision_recall_curve(
            TRUE[:, int(one["label"])], SCORES[:, int(one["label"])]
        )
        assert one["best_value"] == pytest.approx(
            (2 * precision * recall / (precision + recall + 1e-300)).max()
        )
    again = reportgen.evaluate(TRUE, SCORES, threshold={one["label"]: one["best"] for one in tuned["labels"]})
    assert tuned["at_best"] == pytest.approx(
        {scope: again[f"{scope}.f1"].value for scope in ("macro", "micro")}
    )
    assert "chosen on the test set flatter" in report.to_markdown()


def test_findings_say_what_is_missed_overused_and_taken_for_what():
    rows = (
        [(["a", "b"], ["a", "c"])] * 30
        + [(["b", "d"], [])] * 40
        + [([], ["c"])] * 5
        + [(["a", "c"], ["a", "c"])] * 50
    )
    report = reportgen.evaluate(*zip(*rows, strict=True), examples=[f"row {number}" for number in range(125)])
    findings = {one["code"]: one["message"] for one in report.to_dict()["findings"]}
    assert "gives a row 1.32, and a row truly has 1.92" in findings["too_few_labels"]
    assert "“b” is missed in 70 of 70 cases; “d” is missed in 40 of 40" in findings["labels_missed"]
    assert "“c” is wrong in 35 of 85" in findings["labels_overused"]
    assert "“b” taken for “c”. That is 30 rows" in findings["confusions"]
    text = page_text(report.to_html())
    assert "| b | 0 | 0 | 30 | 0 | 40\n" in text
    assert "| (nothing) | 0 | 0 | 5 | 0 | 0\n" in text
    assert "b taken for c\n| examples\n| row 0 a and b → a and c" in text


def test_the_verdict_and_slices_go_by_micro_and_macro_f1():
    site = np.where(np.arange(400) < 100, "poor", "good")
    mixed = np.where((site == "poor")[:, None], OTHER, TRUE)
    report = reportgen.evaluate(
        TRUE, mixed, baseline=OTHER, by=site, require=["micro.f1>=0.9 by by", "hamming_loss<=baseline"]
    )
    document = report.to_dict()
    assert document["comparison"]["verdict"] == "better"
    assert "Micro F1 +" in repr(report)
    assert [(one["value"], one["weak"]) for one in document["slices"]] == [("poor", True), ("good", False)]
    assert value(document["slices"][0], "micro.f1") == pytest.approx(
        sk.f1_score(TRUE[:100], OTHER[:100], average="micro")
    )
    assert [gate["passed"] for gate in document["gates"]] == [False, True]
    assert pickle.loads(pickle.dumps(report)).to_json() == report.to_json()


def test_junk_labels_count_against_a_model_but_do_not_sink_its_macro_average():
    true = [["a"], ["b"], ["a", "b"], []] * 50
    junk = [[*labels, f"junk {row}"] if row < 20 else labels for row, labels in enumerate(true)]
    changes = reportgen.evaluate(true, junk, baseline=true).to_dict()["comparison"]
    assert value(changes, "macro.f1") == 0
    assert value(changes, "micro.f1") == pytest.approx(400 / 420 - 1)
    assert value(changes, "hamming_loss") == pytest.approx(20 / 400)


def test_a_background_label_is_in_no_average():
    report = reportgen.evaluate(TRUE, PREDICTED, background=0)
    for average in ("micro", "macro", "weighted", "samples"):
        expected = sk.f1_score(TRUE, PREDICTED, average=average, labels=[1, 2, 3, 4], zero_division=1)
        assert report[f"{average}.f1"].value == pytest.approx(expected)


def test_stored_reports_open_whole_as_baselines_and_as_models():
    good, poor = (
        json.loads(reportgen.evaluate(TRUE, one, weight=np.arange(400) % 3).to_json())
        for one in (SCORES, OTHER)
    )
    compared = reportgen.evaluate(TRUE, OTHER, weight=np.arange(400) % 3, baseline=good).to_dict()[
        "comparison"
    ]
    assert (compared["verdict"], compared["paired"]) == ("worse", False)
    ranked = reportgen.evaluate_table({"poor": poor, "good": good})
    for key in ("task", "cells", "overall", "averages", "classes"):
        assert ranked.to_dict()[key] == good[key]
    assert "Which label is taken for which" in ranked.to_html()
    with pytest.raises(reportgen.InputError, match="report of multi-label data, and this is single-label"):
        reportgen.evaluate([0, 1], [0, 1], baseline=good)


def test_several_models_folds_and_runs_work():
    twice = np.vstack([TRUE, TRUE])
    models = {"poor": np.vstack([OTHER, OTHER]), "good": np.vstack([PREDICTED, PREDICTED])}
    report = reportgen.evaluate(twice, models, run=np.arange(800) // 400, fold=np.arange(800) % 2)
    document = report.to_dict()
    assert [(one["name"], one["leading"]) for one in document["models"]] == [("good", True), ("poor", False)]
    assert figure(document, "micro.f1") == pytest.approx(reportgen.evaluate(TRUE, PREDICTED)["micro.f1"])
    assert value(document["folds"][0], "macro.f1") == pytest.approx(
        sk.f1_score(TRUE[::2], PREDICTED[::2], average="macro")
    )
    assert (
        document["wrong_in_every_model"]
        == ((TRUE != OTHER).any(axis=1) & (TRUE != PREDICTED).any(axis=1)).sum()
    )
    assert "F1 of each model in each class" in report.to_html()


def test_rows_that_share_an_id_are_no_more_evidence():
    frame = pd.DataFrame({"id": range(400), "y_true": list(TRUE * 1), "y_pred": list(PREDICTED * 1)})
    tripled = reportgen.evaluate_table(pd.concat([frame] * 3)).to_dict()
    assert "ids_repeat" in codes(tripled)
    assert figure(tripled, "micro.f1") == pytest.approx(
        reportgen.evaluate_table(frame)["micro.f1"], abs=0.002
    )


def test_thousands_of_labels_need_no_dense_array():
    random, shape = np.random.default_rng(0), (40_000, 5000)

    def some_labels():
        places = (np.repeat(np.arange(shape[0]), 3), random.integers(shape[1], size=3 * shape[0]))
        return sparse.csr_matrix((np.ones(3 * shape[0]), places), shape) > 0

    true = some_labels()
    predicted = (true + some_labels()) > 0
    tracemalloc.start()
    report = reportgen.evaluate(true, predicted)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < shape[0] * shape[1] / 2
    assert report["macro.f1"].value == pytest.approx(sk.f1_score(true, predicted, average="macro"))
