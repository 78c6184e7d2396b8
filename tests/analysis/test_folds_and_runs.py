import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats
from sklearn import metrics

import reportgen
from reportgen.analysis.significance import student_quantile
from tests.helpers import codes, figure, predict, value
from tests.model_simulation import verdict_share

RANDOM = np.random.default_rng(0)
ROWS = pd.DataFrame({"id": range(300), "fold": np.arange(300) % 5, "y_true": RANDOM.integers(3, size=300)})


def seeds(accuracies, names=None):
    runs = [
        ROWS.assign(seed=name, y_pred=predict(ROWS.y_true.to_numpy(), 3, accuracy, RANDOM))
        for name, accuracy in zip(names or range(len(accuracies)), accuracies, strict=True)
    ]
    return pd.concat(runs, ignore_index=True)


GOOD, POOR = seeds([0.9, 0.95, 0.85, 0.9]), seeds([0.6, 0.65, 0.55, 0.6], names=[11, 12, 13, 14])


def accuracy_by(frame, *columns):
    return (frame.y_true == frame.y_pred).groupby([frame[column] for column in columns]).mean()


@pytest.mark.parametrize("freedom", [1, 2, 4, 30, 199])
@pytest.mark.parametrize("tail", [0.025, 0.00025])
def test_students_quantile_is_scipys(tail, freedom):
    assert student_quantile(tail, freedom) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-3)


def test_folds_change_no_pooled_figure_and_give_the_quoted_mean():
    one = GOOD[GOOD.seed == 0]
    report, plain = reportgen.evaluate_table(one, fold="fold"), reportgen.evaluate_table(one).to_dict()
    document, by_fold = report.to_dict(), accuracy_by(one, "fold")
    assert (document["overall"], document["slices"]) == (plain["overall"], [])
    assert {fold["value"]: value(fold, "accuracy") for fold in document["folds"]} == pytest.approx(
        by_fold.rename(str).to_dict()
    )
    assert document["spread"]["folds"]["overall"]["accuracy"] == pytest.approx(
        {"mean": by_fold.mean(), "sd": by_fold.std()}
    )
    for text in (repr(report), report.to_markdown(), report.to_html()):
        assert "training sets overlap" in text
        assert f"{by_fold.mean():.3f} ± {by_fold.std():.3f}" in text


def test_runs_are_pooled_on_the_rows_of_one():
    document = reportgen.evaluate_table(GOOD, run="seed").to_dict()
    assert document["rows"] == sum(entry["support"] for entry in document["classes"]) == 300
    assert value(document, "macro.f1") == pytest.approx(
        metrics.f1_score(GOOD.y_true, GOOD.y_pred, average="macro")
    )
    assert [value(run, "accuracy") for run in document["runs"]] == pytest.approx(
        list(accuracy_by(GOOD, "seed"))
    )
    assert codes(document) == []


def test_copies_of_a_run_have_its_intervals_and_scores():
    one = GOOD[GOOD.seed == 0]
    scores = np.eye(3)[one.y_pred] * 2 + RANDOM.random((300, 3))
    one = one.assign(logits=list(scores), site=one.id % 2)
    copies = pd.concat([one.assign(seed=seed) for seed in range(3)])
    alone, pooled = (
        reportgen.evaluate_table(rows, by="site", **more).to_dict()
        for rows, more in [(one, {}), (copies, {"run": "seed"})]
    )
    for address in ("accuracy", "macro.f1", "recall[1]", "macro.roc_auc", "log_loss", "top2"):
        assert figure(pooled, address) == pytest.approx(figure(alone, address))
        assert figure(pooled["slices"][0], address) == pytest.approx(figure(alone["slices"][0], address))


def test_the_spread_between_runs_widens_the_interval_by_students_t():
    by_run = accuracy_by(GOOD, "seed")
    pooled = reportgen.evaluate_table(GOOD, run="seed")["accuracy"]
    of_rows = stats.binomtest(round(by_run.mean() * 300), 300).proportion_ci(method="wilson")
    of_runs = stats.t.isf(0.025, 3) * by_run.sem()
    assert pooled.value - pooled.low == pytest.approx(
        np.hypot(pooled.value - of_rows.low, of_runs), abs=0.002
    )


def test_a_stored_report_keeps_the_spread_of_its_runs():
    wild = reportgen.evaluate_table(seeds([0.5, 0.95, 0.7]), run="seed")
    again = reportgen.evaluate_table({"a": wild, "b": wild}).to_dict()
    assert figure(again, "accuracy") == pytest.approx(wild["accuracy"])
    assert again["rows"] == 300
    assert (
        reportgen.evaluate_table(GOOD, run="seed", baseline=wild).to_dict()["comparison"]["verdict"]
        == "unclear"
    )


def test_folds_of_runs_are_quoted_over_every_fit():
    document = reportgen.evaluate_table(GOOD, run="seed", fold="fold").to_dict()
    assert [fold["rows"] for fold in document["folds"]] == [60] * 5
    assert document["spread"]["folds"]["overall"]["accuracy"]["sd"] == pytest.approx(
        accuracy_by(GOOD, "seed", "fold").std()
    )


def test_folds_that_each_belong_to_one_run_keep_their_size():
    document = reportgen.evaluate_table(
        GOOD.assign(fold=GOOD.fold + 5 * GOOD.seed), run="seed", fold="fold"
    ).to_dict()
    assert [fold["rows"] for fold in document["folds"]] == [60] * 20


def test_runs_pair_across_files_whatever_their_seeds_and_order():
    beside = reportgen.evaluate_table(GOOD.assign(old=POOR.y_pred), run="seed", baseline_pred="old").to_dict()
    shuffled = POOR.sample(frac=1, random_state=0)
    in_files = reportgen.evaluate_table(
        GOOD.drop(columns="y_true"), run="seed", baseline=shuffled, truth_file=ROWS
    ).to_dict()
    assert in_files["comparison"] == beside["comparison"]
    assert (beside["comparison"]["verdict"], beside["comparison"]["p_value"]) == ("better", None)


def test_true_labels_may_be_repeated_for_each_run_already():
    report = reportgen.evaluate_table(GOOD[["seed", "y_pred"]], run="seed", truth_file=GOOD[["y_true"]])
    assert report["accuracy"] == reportgen.evaluate_table(GOOD, run="seed")["accuracy"]


def test_stacked_models_may_have_their_own_seeds_or_just_one():
    stacked = pd.concat(
        [seeds([0.33]).assign(model="dice"), GOOD.assign(model="good"), POOR.assign(model="poor")]
    )
    report = reportgen.evaluate_table(stacked, models="model", run="seed", fold="fold", detail="poor")
    document = report.to_dict()
    assert [(one["name"], one["leading"], one["rows"]) for one in document["models"]] == [
        ("good", True, 300),
        ("poor", False, 300),
        ("dice", False, 300),
    ]
    assert [run["value"] for run in document["runs"]] == ["11", "12", "13", "14"]
    assert [sorted(one["spread"]) for one in document["models"]] == [["folds", "runs"]] * 2 + [["folds"]]
    assert document["models"][0]["overall"] == reportgen.evaluate_table(GOOD, run="seed").to_dict()["overall"]
    assert "Over runs" in report.to_html()


def test_a_lucky_seed_makes_no_leader():
    lucky = seeds([0.99, 0.7, 0.7]).assign(steady=seeds([0.7] * 3).y_pred)
    document = reportgen.evaluate_table(lucky, run="seed", pred=["y_pred", "steady"]).to_dict()
    assert [one["leading"] for one in document["models"]] == [True, True]


def test_a_lazy_frame_and_arrays_give_the_same_runs():
    expected = reportgen.evaluate_table(GOOD, run="seed", fold="fold").to_dict()
    lazy = reportgen.evaluate_table(pl.from_pandas(GOOD).lazy(), run="seed", fold="fold").to_dict()
    arrays = reportgen.evaluate(GOOD.y_true, GOOD.y_pred, run=GOOD.seed, fold=GOOD.fold).to_dict()
    assert lazy == arrays == expected


def test_ids_that_repeat_within_a_run_widen_it_further():
    twice = pd.concat([GOOD, GOOD])
    document = reportgen.evaluate_table(twice, run="seed").to_dict()
    assert codes(document) == ["ids_repeat"]
    assert figure(document, "accuracy") == pytest.approx(
        reportgen.evaluate_table(GOOD, run="seed")["accuracy"]
    )


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (GOOD[:-1], {}, "runs must be the same rows again"),
        (GOOD, {"baseline": POOR[POOR.seed < 14]}, "as many runs as the others"),
        (GOOD, {"fold": "seed"}, "both name 'seed'"),
        ({"a": GOOD, "b": POOR.assign(fold=POOR.id // 60)}, {"fold": "fold"}, "different folds"),
    ],
)
def test_runs_and_folds_that_do_not_fit_are_refused(source, options, words):
    with pytest.raises(reportgen.InputError, match=words):
        reportgen.evaluate_table(source, run="seed", **options)


@pytest.mark.parametrize(("runs", "spread"), [(5, None), (5, 0.3), (2, 0.3)])
def test_equal_methods_seldom_get_a_verdict(runs, spread):
    assert verdict_share(runs, spread, trials=300) <= 0.07


def test_a_better_method_gets_one():
    assert verdict_share(5, 0.05, trials=30, gain=0.5) >= 0.9
