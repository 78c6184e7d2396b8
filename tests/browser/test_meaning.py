"""What the page draws and says must be what the data holds. No two counts here are equal."""

import numpy as np
import pytest
from sklearn import metrics as sk

import reportgen
from reportgen.render.charts.palette import BLUE, RIGHT, WRONG
from tests.browser.drawn import Drawn

# By the true label, the better model's prediction and the worse one's.
COUNTS = {
    ("cat", "cat", "cat"): 50,
    ("cat", "cat", "dog"): 30,
    ("cat", "dog", "dog"): 20,
    ("dog", "dog", "dog"): 41,
    ("dog", "dog", "cat"): 12,
    ("dog", "cat", "cat"): 7,
}
TRUE, BETTER, WORSE = (np.repeat(labels, list(COUNTS.values())) for labels in zip(*COUNTS, strict=True))
IS_DOG = TRUE == "dog"
DOG_SCORE = 1 / (1 + np.exp(-np.random.default_rng(0).normal(2.5 * IS_DOG - 0.5)))


@pytest.fixture(scope="module")
def improved():
    return reportgen.evaluate(TRUE, BETTER, baseline=WORSE, by={"half": np.where(IS_DOG, "late", "early")})


@pytest.fixture
def page(visit, improved):
    return visit(improved.to_html())


@pytest.fixture
def scored_page(visit):
    return visit(reportgen.evaluate(TRUE, scores=DOG_SCORE, score_of="dog").to_html())


@pytest.mark.parametrize(
    ("new", "old", "verdict", "sign"),
    [(BETTER, WORSE, "Better than the baseline.", "+"), (WORSE, BETTER, "Worse than the baseline.", "−")],
)
def test_every_medium_says_which_model_is_better(visit, new, old, verdict, sign):
    report = reportgen.evaluate(TRUE, new, baseline=old)
    banner = visit(report.to_html()).inner_text(".rg-banner")
    for text in (banner, report.to_markdown().replace("*", ""), repr(report)):
        assert f"{verdict} Accuracy {sign}0.26" in " ".join(text.split())


def test_the_matrix_has_true_classes_down_and_predictions_across(page):
    matrix = Drawn(page, "Confusion matrix")
    assert matrix.axis_titles() == ("Predicted class", "True class")
    assert matrix.cell("cat", "cat") == ("80", RIGHT)
    assert matrix.cell("cat", "dog") == ("20", WRONG)
    assert matrix.cell("dog", "cat") == ("7", WRONG)


def test_the_matrix_table_has_true_classes_as_rows(page):
    rows = page.locator(".rg-grid").first.locator("tbody tr").all_text_contents()
    assert [row.split() for row in rows] == [["cat", "8020"], ["dog", "753"]]


def test_the_change_matrix_is_the_model_less_the_baseline(page, visit):
    change = Drawn(page, "Change in the matrix")
    assert change.cell("cat", "cat") == ("+30", RIGHT)
    assert change.cell("dog", "cat") == ("−12", RIGHT)
    regressed = visit(reportgen.evaluate(TRUE, WORSE, baseline=BETTER).to_html())
    assert Drawn(regressed, "Change in the matrix").cell("cat", "dog") == ("+30", WRONG)


def test_bars_are_as_long_as_the_true_and_the_predicted_totals(page):
    chart = Drawn(page, "True against predicted")
    expected = {("cat", "True"): 100, ("cat", "Predicted"): 87, ("dog", "True"): 60, ("dog", "Predicted"): 73}
    lengths = {bar: chart.across(chart.in_row(*bar).right) for bar in expected}
    assert lengths == pytest.approx(expected, abs=1)


def test_dots_lie_at_each_classs_precision_and_recall(page):
    chart = Drawn(page, "How well each class does")
    expected = {("cat", "Recall"): 80 / 100, ("cat", "Precision"): 80 / 87, ("dog", "Precision"): 53 / 73}
    assert {dot: chart.across(chart.in_row(*dot).x) for dot in expected} == pytest.approx(expected, abs=0.005)


def test_dots_lie_at_each_slices_accuracy_for_both_models(page):
    chart = Drawn(page, "By half")
    expected = {("early", "This model"): 0.8, ("early", "Baseline"): 0.5, ("late", "This model"): 53 / 60}
    assert {dot: chart.across(chart.in_row(*dot).x) for dot in expected} == pytest.approx(expected, abs=0.005)


def test_each_count_stands_in_its_own_box(page):
    rows = page.locator(".rg-quadrants").first.locator("tbody tr").all_inner_texts()
    assert [" ".join(row.split()) for row in rows] == [
        "Is cat 80 true positives TP: hits 20 false negatives FN: misses",
        "Is another class 7 false positives FP: false alarms 53 true negatives TN: rightly ruled out",
    ]


@pytest.mark.parametrize(("metric", "arrow"), [("Recall", "▲"), ("False negative rate", "▼")])
def test_a_change_for_the_better_is_marked_as_good_whichever_way_it_points(page, metric, arrow):
    page.get_by_text("The change in every average").click()
    row = page.locator(".rg-printed tr", has=page.get_by_role("link", name=metric, exact=True))
    assert [text[0] for text in row.locator(".rg-up").all_inner_texts()] == [arrow, arrow]


def test_a_rise_in_log_loss_is_marked_as_bad(visit):
    table = {"y_true": TRUE, "p_cat": 1 - DOG_SCORE, "p_dog": DOG_SCORE}
    coin = {"p_cat": np.full(len(TRUE), 0.5), "p_dog": np.full(len(TRUE), 0.5)}
    page = visit(reportgen.evaluate_table(table | coin, baseline=table).to_html())
    row = page.locator("[id$=comparison] tr", has_text="Log loss")
    old = sk.log_loss(IS_DOG, DOG_SCORE)
    assert row.inner_text().split()[2:4] == [f"{old:.3f}", "0.693"]
    assert row.locator(".rg-down").inner_text() == f"▲ +{np.log(2) - old:.3f}"


def test_the_area_under_the_drawn_roc_curve_is_the_auc(scored_page):
    chart = Drawn(scored_page, "ROC curve")
    assert chart.axis_titles() == ("False positive rate", "Recall")
    x, y = chart.line(chart.colour_of(f"dog ({sk.roc_auc_score(IS_DOG, DOG_SCORE):.3f})"))
    assert np.diff(x) @ y[1:] == pytest.approx(sk.roc_auc_score(IS_DOG, DOG_SCORE), abs=0.01)


def test_the_drawn_precision_recall_curve_ends_at_full_recall(scored_page):
    chart = Drawn(scored_page, "Precision-recall curve")
    x, y = chart.line(chart.colour_of(f"dog ({sk.average_precision_score(IS_DOG, DOG_SCORE):.3f})"))
    last_precision = IS_DOG[DOG_SCORE[IS_DOG].min() <= DOG_SCORE].mean()
    assert (x[-1], y[-1]) == pytest.approx((1, last_precision), abs=0.01)


def test_recall_is_drawn_falling_as_the_threshold_rises(scored_page):
    chart = Drawn(scored_page, "Metrics against the threshold")
    x, y = chart.line(chart.colour_of("Recall"))
    assert np.interp(0.8, x, y) == pytest.approx(sk.recall_score(IS_DOG, DOG_SCORE >= 0.8), abs=0.03)


def test_an_overconfident_model_is_drawn_below_the_diagonal(visit):
    confidence = np.where(IS_DOG, 0.99, 0.85)
    chart = Drawn(visit(reportgen.evaluate(TRUE, WORSE, confidence=confidence).to_html()), "Reliability")
    x, y = chart.line(BLUE)
    assert [x[0], y[0], x[-1], y[-1]] == pytest.approx([0.85, 0.5, 0.99, 41 / 60], abs=0.01)
