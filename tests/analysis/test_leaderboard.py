"""The ranking of several models, against scikit-learn, against pairs compared alone, and by simulation."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import reportgen
from reportgen.analysis.history import in_time
from tests.gold.outputs import page_text
from tests.helpers import ROOT, SAMPLES, codes, figure, predict, value
from tests.model_simulation import leading_shares

RANDOM = np.random.default_rng(0)
TRUE = RANDOM.integers(4, size=600)
MODELS = {
    name: predict(TRUE, 4, accuracy, RANDOM) for name, accuracy in [("c", 0.6), ("a", 0.9), ("b", 0.89)]
}
WEIGHT = RANDOM.exponential(size=600)


def names(document, **wanted):
    return [
        one["name"] for one in document["models"] if all(one[key] == is_so for key, is_so in wanted.items())
    ]


def softened(predicted, noise, seed):
    logits = 2 * np.eye(4)[predicted] + np.random.default_rng(seed).uniform(0, noise, (len(predicted), 4))
    return np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


@pytest.mark.parametrize("weight", [None, WEIGHT])
def test_each_model_has_scikit_learns_figures_and_the_gap_of_a_baseline(weight):
    document = reportgen.evaluate(TRUE, MODELS, weight=weight).to_dict()
    f1 = {
        name: metrics.f1_score(TRUE, own, average="macro", sample_weight=weight)
        for name, own in MODELS.items()
    }
    assert names(document) == sorted(f1, key=f1.get, reverse=True)
    best = document["models"][0]["name"]
    assert document["detail"] == best
    assert document["overall"] == document["models"][0]["overall"]
    assert document["models"][0]["behind"] == {"value": 0, "low": 0, "high": 0}
    for entry in document["models"][1:]:
        alone = reportgen.evaluate(
            TRUE, MODELS[entry["name"]], baseline=MODELS[best], weight=weight
        ).to_dict()
        assert value(entry, "macro.f1") == pytest.approx(f1[entry["name"]])
        assert entry["behind"] == pytest.approx(figure(alone["comparison"], "macro.f1"))
    assert sorted(names(document, leading=True)) == ["a", "b"]


@pytest.mark.parametrize("metric", ["log_loss", "macro.roc_auc", "top2", "recall[2]", "fpr[1]", "mcc"])
def test_any_metric_ranks_in_its_own_direction(metric):
    scores = {name: softened(own, 1.5, seed) for seed, (name, own) in enumerate(MODELS.items())}
    document = reportgen.evaluate(TRUE, scores=scores, metric=metric).to_dict()
    alone = {name: reportgen.evaluate(TRUE, own)[metric].value for name, own in scores.items()}
    assert names(document) == sorted(alone, key=alone.get, reverse=metric not in ("log_loss", "fpr[1]"))
    best, *_, worst = document["models"]
    pair = reportgen.evaluate(TRUE, scores[worst["name"]], baseline=scores[best["name"]]).to_dict()
    assert worst["behind"]["value"] == pytest.approx(alone[worst["name"]] - alone[best["name"]])
    if "[" in metric or metric == "mcc":
        assert worst["behind"] == pytest.approx(figure(pair["comparison"], metric))
    assert not worst["leading"]


def test_a_model_without_scores_is_not_ranked_last_for_it():
    with pytest.raises(reportgen.InputError, match="'c', 'b'"):
        reportgen.evaluate(TRUE, MODELS, scores={"a": softened(MODELS["a"], 1, 0)}, metric="log_loss")


def test_junk_answers_do_not_sink_the_best_model():
    junk = MODELS["a"].astype(str).astype(object)
    junk[:6] = [f"sorry {number}" for number in range(6)]
    report = reportgen.evaluate(TRUE, {"a": junk, "c": MODELS["c"]})
    assert names(report.to_dict()) == ["a", "c"]
    assert report["macro.f1"].value == pytest.approx(
        metrics.f1_score(TRUE.astype(str), junk, average="macro")
    )
    assert "over the true classes" in repr(report)


def test_an_undefined_figure_ranks_last_and_does_not_lead():
    report = reportgen.evaluate(TRUE, {"never": TRUE * 0, "c": MODELS["c"]}, metric="precision[2]")
    assert names(report.to_dict(), leading=True) == ["c"]
    assert "nan" not in page_text(report.to_html()).lower().split()


def test_the_detail_model_has_the_report_that_it_would_get_alone():
    site, text = np.arange(600) % 3, [f"row {number}" for number in range(600)]
    options = {
        "by": site,
        "examples": text,
        "baseline": MODELS["b"],
        "require": ["accuracy>=0.8", "verdict!=worse"],
    }
    report = reportgen.evaluate(TRUE, MODELS, detail="c", **options)
    among, alone = report.to_dict(), reportgen.evaluate(TRUE, MODELS["c"], **options).to_dict()
    for key in ("overall", "averages", "classes", "cells", "slices", "examples", "comparison", "gates"):
        assert among[key] == alone[key]
    assert not report.passed
    assert "The rules were checked on “c”" in report.failures()[0]
    assert pickle.loads(pickle.dumps(report)).to_json() == report.to_json()


def test_rows_that_every_model_gets_wrong_are_counted():
    report = reportgen.evaluate(
        list("aaaabb"), {"x": list("bbbcba"), "y": list("bbcabb"), "z": list("bbbaba")}
    )
    assert report.to_dict()["wrong_in_every_model"] == 3
    assert "same answer in 2 of them, most often `a` → `b` (2)" in report.to_markdown()


@pytest.mark.parametrize(("equals", "trials"), [(3, 300), (12, 60), (30, 30)])
def test_an_equal_model_stays_in_the_leading_group_and_a_weaker_one_is_dropped(equals, trials):
    equal, weaker = leading_shares(equals, trials)
    assert equal >= 0.95
    assert weaker <= 0.02


@pytest.mark.parametrize(
    ("given", "order"),
    [
        (["10", "9", "1e2"], [1, 0, 2]),
        (["2026-12-01", "2026-11-30"], [1, 0]),
        (["report-2026-12-10.eval", "report-2026-12-09.eval"], [1, 0]),
        (["checkpoint-1000", "checkpoint-500", "checkpoint-1500"], [1, 0, 2]),
        (["pred_epoch_10", "pred_epoch_2"], [1, 0]),
        (["v1.10", "v1.9", "v2"], [1, 0, 2]),
        (["epoch_1.5", "epoch_1.25"], [1, 0]),
        (["resnet_32", "resnet_110"], None),
        (["seed1", "seed2"], None),
        (["1", "best"], None),
    ],
)
def test_numbers_and_dates_put_names_in_order(given, order):
    assert in_time(given) == order


def test_a_history_marks_the_one_real_change():
    random = np.random.default_rng(1)
    report = reportgen.evaluate(
        TRUE, {n: predict(TRUE, 4, 0.9 if n < 9 else 0.7, random) for n in range(12, 0, -1)}
    )
    history = report.to_dict()["history"]
    assert [step["from"] for step in history] == [str(number) for number in range(1, 12)]
    assert [step["to"] for step in history if step["clear"]] == ["9"]
    assert "The latest, “12”, is clearly behind the best. Clear changes: worse at “9”" in repr(report)


def test_stored_reports_are_ranked_unpaired_with_the_figures_that_they_hold(read):
    stored = {name: reportgen.evaluate(TRUE, softened(own, 1, 0)) for name, own in MODELS.items()}
    files = {f"nightly/2026-12-0{day}.json": one.to_json() for day, one in enumerate(stored.values(), 1)}
    run = read("nightly/*.json", files=files)
    assert [step["clear"] for step in run.document["history"]] == [True, False]
    assert names(run.document, paired=True) == []
    assert "compared unpaired" in run.stderr
    best = json.loads(files[f"nightly/{run.document['detail']}.json"])
    for key in ("rows", "overall", "averages", "classes", "cells"):
        assert run.document[key] == best[key]
    by_loss = reportgen.evaluate_table(stored, metric="log_loss")
    assert names(by_loss.to_dict(), leading=False) == ["c"]
    assert "Log loss" in by_loss.to_html()


def test_a_report_of_the_first_release_is_a_model(read):
    old = (ROOT / "tests/data/format_1.json").read_text()
    run = read("a.json", "b.json", files={"a.json": old, "b.json": old})
    assert names(run.document, leading=True) == ["a", "b"]
    for key in ("accuracy", "macro.f1", "mcc"):
        assert value(run.document, key) == pytest.approx(value(json.loads(old), key))
    assert "<svg" in reportgen.evaluate_table(["a.json", "b.json"]).to_html()


def test_stored_reports_and_predictions_rank_together():
    frame = pd.DataFrame({"y_true": TRUE, "y_pred": MODELS["c"]})
    report = reportgen.evaluate_table({"now": frame, "then": reportgen.evaluate(TRUE, MODELS["a"])})
    assert names(report.to_dict(), leading=True) == ["then"]
    assert "models_have_other_rows" not in codes(report.to_dict())


@pytest.mark.parametrize(
    ("then", "now", "words"),
    [
        ({"ignore": 0}, {}, "ignore="),
        ({}, {"where": "a=b"}, "no rows to filter"),
        ({}, {"weight": "w"}, "weight"),
    ],
)
def test_stored_reports_that_are_not_comparable_are_refused(then, now, words):
    stored = [reportgen.evaluate(TRUE, MODELS["a"]), reportgen.evaluate(TRUE, MODELS["b"], **then)]
    with pytest.raises(reportgen.InputError, match=words):
        reportgen.evaluate_table(stored, **now)


def test_two_hundred_models_fit_a_comment_and_one_more_is_refused():
    models = {f"{'a long name ' * 9}{number}x": MODELS["abc"[number % 3]] for number in range(201)}
    with pytest.raises(reportgen.InputError, match="201 models, and the limit is 200"):
        reportgen.evaluate(TRUE, models)
    models.popitem()
    assert len(reportgen.evaluate(TRUE, models).to_markdown()) < 20_000


def test_the_sample_of_real_models_has_two_leaders():
    report = reportgen.evaluate_table(SAMPLES / "digits_models.csv", pred="*", fold="fold")
    assert names(report.to_dict(), leading=True) == ["svm", "neighbours"]


def test_a_rule_on_slices_says_when_the_best_model_is_a_stored_report():
    models = {
        "stored": reportgen.evaluate(TRUE, MODELS["a"]),
        "fresh": pd.DataFrame({"y_true": TRUE, "y_pred": MODELS["c"], "site": np.arange(600) % 2}),
    }
    with pytest.raises(reportgen.InputError, match="'stored' is a stored report, which has no rows to slice"):
        reportgen.evaluate_table(models, require="accuracy>=0.4 by site")
    assert reportgen.evaluate_table(models, require="accuracy>=0.4 by site", detail="fresh").passed
