from pathlib import Path

import pytest

import reportgen
from tests.helpers import SAMPLES, codes

TRUE = ["<=50K"] * 10 + ["a]b"] * 10
PREDICTED = ["<=50K"] * 9 + ["a]b"] * 8 + ["<=50K"] * 3
ALWAYS_THE_SAME = ["<=50K"] * 20


@pytest.mark.parametrize(
    ("rule", "passes"),
    [
        ("accuracy>=0.8", True),
        ("accuracy >= .8000001", False),
        ("accuracy<=8e-1", True),
        ("recall[<=50K]>=0.9", True),
        ("recall[a]b]>=0.71", False),
        ("fnr[<=50K]<=0.1", True),
        ("every.recall>=0.7", True),
        ("every.recall>=0.8", False),
        ("every.support>=10", True),
        ("macro.f0.5>=0.5", True),
        ("weighted.f0_5>=0.99", False),
        ("lr_plus[<=50K]>=3", True),
        ("every.lr_minus<=0.2", False),
        ("mcc>=-0.1", True),
        ("accuracy>=baseline+0.3", True),
        ("accuracy>=baseline + 0.31", False),
        ("every.recall>=baseline-0.1", True),
        ("every.recall>=baseline", False),
    ],
)
def test_rules_compare_unrounded_values_and_a_tie_passes(rule, passes):
    assert reportgen.evaluate(TRUE, PREDICTED, baseline=ALWAYS_THE_SAME, require=rule).passed is passes


@pytest.mark.parametrize(
    "rule", ["mcc>=-1", "mcc<=1", "precision[a]b]>=0", "every.precision>=0", "mcc>=baseline-9"]
)
def test_a_rule_on_an_undefined_value_fails(rule):
    assert not reportgen.evaluate(TRUE, ALWAYS_THE_SAME, baseline=PREDICTED, require=rule).passed


def test_a_rule_whose_baseline_alone_is_undefined_passes_with_a_notice():
    report = reportgen.evaluate(TRUE, PREDICTED, baseline=ALWAYS_THE_SAME, require="mcc>=baseline")
    assert report.passed
    assert "baseline_undefined" in codes(report.to_dict())


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("acuracy>=0.9", "'accuracy'"),
        ("macro.precison>=0.9", "'macro.precision'"),
        ("recall[Englsh]>=0.9", "'English'"),
        ("recal[English]>=0.9", "'recall'"),
        ("recall>=0.9", "macro.recall"),
        ("macro.lr_plus>=2", "no average"),
        ("macro.f3>=0.9", "--beta"),
        ("macro.roc_auc>=0.9", "scores"),
        ("accuracy>=baseline", "--baseline"),
        ("accuracy>0.9", ">="),
        ("accuracy>=nan", "not a rule"),
        ("accuracy>=__import__('os')", "not a rule"),
    ],
)
def test_a_bad_rule_is_an_error_never_a_pass(command, rule, hint):
    command(SAMPLES / "languages.csv", "--require", rule).assert_refused(hint)
    assert not Path("report.html").exists()


def test_a_failed_rule_gives_status_3_with_the_failure_on_top_of_every_output(command):
    run = command(
        SAMPLES / "languages.csv", "--require", "accuracy>=0.9445", "--json", "r.json", "--markdown", "r.md"
    )
    assert run.status == 3
    for text in (run.stdout, Path("r.md").read_text(), Path("report.html").read_text()):
        assert text.index("1 requirement failed") < text.index("Macro F1")
        assert "0.944, needs at least 0.945" in text or "0.9444, needs at least 0.9445" in text
    assert '"passed": false' in Path("r.json").read_text()


def test_score_metrics_can_be_required():
    rules = ["macro.roc_auc>=baseline", "log_loss<=baseline", "average_precision[3]>=0.9", "ece<=0.05"]
    new, old = SAMPLES / "digits_logistic.csv", SAMPLES / "digits_bayes.csv"
    assert reportgen.evaluate_table(new, baseline=old, require=rules).passed
    assert not reportgen.evaluate_table(old, baseline=new, require=rules[:1]).passed
