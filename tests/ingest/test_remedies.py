"""Each refusal names a way out. These tests take it, as it is written in the message."""

import shlex

import pytest

from tests.helpers import value

HEADER = "y_true,y_pred"
SEEDS = "id,seed," + HEADER + "\n1,0,a,a\n2,0,b,b\n1,1,a,b\n2,1,b,b\n"
CONFIDENCES = HEADER + ",s\n" + "0,0,0.9\n0,0,0.6\n1,1,0.7\n1,1,0.95\n" * 5
TWINS = HEADER + ",old\nPolish,Polish,Polish\npolish,polish,Polish\n"
MAYBE_ROWS = 'y_true\ty_pred\ttext\na\ta\t"x\nb\ta\ty"\nb\tb\tz\n'
# The text of p.csv, any arguments, and for each remedy in the message the accuracy that it leads to.
REFUSALS = {
    "NA never predicted": (f"{HEADER}\na,a\nNA,a\n", "", {"--ignore NA": 1, "--exact-labels": 0.5}),
    "? never predicted": (f"{HEADER}\na,a\n?,a\n", "", {'--ignore "?"': 1, "--exact-labels": 0.5}),
    "NA in both columns": (
        f"{HEADER}\na,b\nb,b\nNA,NA\nNA,NA\n",
        "",
        {"--ignore NA": 0.5, "--exact-labels": 0.75},
    ),
    "-1": (f"{HEADER}\n0,0\n1,1\n2,2\n-1,1\n", "", {"--ignore -1": 1, "--exact-labels": 0.75}),
    "signs": (
        f"{HEADER}\n0,-1\n0,-1\n0,-1\n1,1\n",
        "",
        {"--recode -1=0": 1, "--recode -1=1 --recode 1=0": 0, "--exact-labels": 0.25},
    ),
    "signs for booleans": (f"{HEADER}\nFalse,-1\nTrue,1\n", "", {"--recode -1=0": 1}),
    "0 and 1 for signs": (f"{HEADER}\n-1,0\n1,1\n", "", {"--recode 0=-1": 1}),
    "shifted up": (f"{HEADER}\n0,1\n1,2\n2,3\n", "", {"--recode 1=0 --recode 2=1 --recode 3=2": 1}),
    "shifted down": (f"{HEADER}\n1,0\n2,1\n", "", {"--recode 0=1 --recode 1=2": 1, "--exact-labels": 0}),
    "lost zeros": (f"{HEADER}\n01,1\n10,10\n", "", {"--recode 1=01": 1, "--exact-labels": 0.5}),
    "lost underscores": (f"{HEADER}\ntop_up,top up\nx,x\n", "", {'--recode "top up=top_up"': 1}),
    "twins": (TWINS, "--baseline-pred old", {"--ignore-case": 1, "--exact-labels": 1}),
    "lists": (f'{HEADER}\n"[1, 2]","[1, 2]"\n', "", {"--exact-labels": 1}),
    "no common label": (f"{HEADER}\na,x\n", "", {"--exact-labels": 0}),
    "fractions": (f"{HEADER}\n0,0.5\n1,1\n2,2\n2,2\n", "", {"--exact-labels": 0.75}),
    "a row of totals": (f"{HEADER},a,b\na,a,.9,.1\nb,a,.6,.4\nTotal,,1.5,.5\n", "", {"--ignore Total": 0.5}),
    "margins": (
        f"{HEADER}\n0,-2.5\n1,1.5\n",
        "",
        {"--scores-are logits": 1, "--scores-are ranks --threshold T": 1},
    ),
    "two prediction columns": ("gold,pred,prediction\na,a,b\n", "", {"--pred pred": 1}),
    "one-hot truth": ("label,COL,label_a,label_b\na,b,1,0\nb,b,0,1\n", "", {"--pred COL": 0.5}),
    "a confidence": (CONFIDENCES, "--score s", {"--threshold T": 0.5}),
    "a gap in scores": (f"{HEADER},a,b\na,a,.9,.1\nb,b,.1,.9\nb,b,,\n", "", {"--no-scores": 1}),
    "counts under another name": (
        f"{HEADER},0\na,a,6\na,b,1\nb,a,1\nb,b,2\n",
        "",
        {"--count 0": 0.8, "--no-counts": 0.5},
    ),
    "counts that repeat": (
        f"{HEADER},n\na,a,6\na,a,2\nb,a,2\nb,a,0\n",
        "",
        {"--count n": 0.8, "--no-counts": 0.5},
    ),
    "counts by an id": (f"user_id,{HEADER},n\n1,a,a,6\n2,a,a,2\n2,b,a,2\n", "", {"--count n": 0.8}),
    "stacked seeds": (
        SEEDS,
        "",
        {"--where seed=0": 1, "--run seed": 0.75, "--models seed": 1, "--no-ids": 0.75},
    ),
    "ids of something else": ("uuid,y_pred\nx,a\ny,b\n", "--truth-file t.csv", {"--no-ids": 1}),
    "quotes or rows": (MAYBE_ROWS, "", {"--quoting standard": 1, "--quoting none": 2 / 3}),
    "headings or labels": ("Actual,Predicted\ny_true,y_pred\na,a\na,a\nb,b\n", "", {"--exact-labels": 0.75}),
    "labels in two columns": ("gold,label,pred\na,,a\n,b,a\n", "", {"--true gold": 1}),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_following_a_message_gives_the_right_figure(read, name):
    text, arguments, remedies = REFUSALS[name]
    files = {"p.csv": text, "t.csv": "uuid,y_true\np,a\nq,b\n"}
    read("p.csv", *arguments.split(), files=files).assert_refused(*remedies)
    for remedy, accuracy in remedies.items():
        typed = shlex.split(remedy.replace("--threshold T", "--threshold 0"))
        assert value(read("p.csv", *arguments.split(), *typed).document, "accuracy") == pytest.approx(
            accuracy
        )


def test_a_confidence_given_as_a_score_works_as_a_confidence(read):
    read("p.csv", "--score", "s", files={"p.csv": CONFIDENCES}).assert_refused("--confidence s", "--score-of")
    assert value(read("p.csv", "--confidence", "s").document, "ece") == pytest.approx(0.2125)


def test_the_other_classs_score_works_once_it_is_named(read):
    files = {"p.csv": HEADER + ",s\n0,0,0.9\n1,1,0.2\n"}
    read("p.csv", "--score", "s", files=files).assert_refused("--score-of")
    assert value(read("p.csv", "--score", "s", "--score-of", "0").document, "macro.roc_auc") == 1
