"""Every notice, with an input that causes it and words that it must say."""

import json

import pandas as pd
import pytest

from reportgen.render.wording.notices import MESSAGES

HEADER = "y_true,y_pred"
STORED = {
    "format_version": 1,
    "settings": {"ignore": [], "names": {}, "where": []}
    | dict.fromkeys(["only_true_classes", "ignore_case", "exact_labels", "weighted"], False),
    "cells": [{"true": "a", "predicted": "a", "count": 9}],
    "overall": {},
    "averages": {},
    "classes": [],
}
OTHER_FILES = {
    "names.json": '{"0": "cat"}',
    "shared.json": '{"0": "x", "1": "x", "2": "y"}',
    "main.json": json.dumps(STORED),
    "filtered.json": json.dumps(STORED | {"settings": STORED["settings"] | {"where": [["split", "dev"]]}}),
    "parts/0.csv": f"{HEADER}\na,a\n",
    "parts/1.csv": f"{HEADER}\nb,b\n",
}
# By code: the text of p.csv, the arguments, and words of the message.
CAUSES = {
    "rows_skipped": (f"{HEADER}\na,a\n,a\n,b\n", "p.csv", "no true label: 2 rows"),
    "rows_ignored": (f"{HEADER}\na,a\nb,a\n", "p.csv --ignore b", "(“b”): 1 row"),
    "shards": ("", "parts", "Files in it: 2"),
    "matrix": (",a,b\na,1,2\nb,3,4\n", "p.csv --matrix", "true labels as rows"),
    "matrix_with_margins": (",a,b,All\na,1,2,3\nb,3,4,7\n", "p.csv --matrix", "“All” holds the sums"),
    "matrix_transposed": ("pred/true,a,b\na,1,2\nb,3,4\n", "p.csv --matrix", "headed “pred”"),
    "sheet": ("", "p.xlsx", "is “Run 4”"),
    "counts_recognised": (f"{HEADER},len\na,a,7\n", "p.csv", "Column “len” was read as the number"),
    "multilabel_recognised": (f"{HEADER}\n['a'],[]\n", "p.csv", "as a set of labels"),
    "recoded": (f"{HEADER}\na,x\n", "p.csv --recode x=a", "“x” → “a”"),
    "nothing_to_recode": (f"{HEADER}\na,a\n", "p.csv --recode x=a", "--recode “x”"),
    "scores_repeat_truth": (f"{HEADER},is_a,is_b\na,a,1,0\nb,a,0,1\n", "p.csv", "“is_a” and “is_b”"),
    "scores_contradict_predictions": (f"{HEADER},a,b\na,a,.1,.9\nb,b,.8,.2\n", "p.csv", "do not explain"),
    "baseline_other_filter": (f"{HEADER}\na,a\n", "p.csv --baseline filtered.json", "filter, “split=dev”"),
    "baseline_unfiltered": (
        f"{HEADER},x\na,a,y\n",
        "p.csv --baseline main.json --where x=y",
        "without the filter “x=y”",
    ),
    "ranking_metrics_only": ("y_true,s\n0,-2\n1,3\n", "p.csv --score s --threshold 0", "not probabilities"),
    "logits_softmax": ("y_true,logits\n0,[2 -1.5]\n1,[0.5 3]\n", "p.csv", "by softmax"),
    "logits_sigmoid": ("y_true,s\n0,-2\n1,3\n", "p.csv --score s --scores-are logits", "by the sigmoid"),
    "only_best_few": (
        f"{HEADER}\na,\"{{'a': 0.6, 'b': 0.3}}\"\nc,\"{{'c': 0.6, 'b': 0.3}}\"\n",
        "p.csv",
        "“y_pred” lacks the scores of some classes",
    ),
    "ignored_label_is_predicted": (f"{HEADER}\nO,O\nO,P\nP,P\n", "p.csv --ignore O", "use --background"),
    "tags_by_token": (f"{HEADER}\nB-PER,B-PER\nI-PER,O\nO,O\n", "p.csv", "token by token"),
    "ids_repeat": (f"id,{HEADER}\n1,a,a\n1,a,b\n", "p.csv", "repeat in column “id”"),
    "count_column_unused": (f"n,x,{HEADER}\n5,x,a,a\n2,x,a,a\n", "p.csv", "column “n”"),
    "spellings_merged": (f"{HEADER}\ndog,Dog\n", "p.csv", "“Dog” → “dog”"),
    "labels_look_alike": (f"{HEADER}\n01,01\n1,1\n", "p.csv", "“01” / “1”"),
    "missing_marks": (f"{HEADER}\na,a\na,NA\n", "p.csv", "not as a label: “NA”"),
    "missing_mark_is_label": (f"{HEADER}\nNone,None\na,a\n", "p.csv", "true and predicted: “None”"),
    "nothing_to_ignore": (f"{HEADER}\na,a\n", "p.csv --ignore z", "--ignore “z”"),
    "padding_label": (f"{HEADER}\n-100,0\n0,0\n", "p.csv", "those rows were left out"),
    "codes_without_names": (f"{HEADER}\n0,0\n1,1\n", "p.csv --names names.json", "as they are: “1”"),
    "predictions_are_scores": (f"{HEADER}\n0,0.2\n1,0.7\n", "p.csv", "Column “y_pred” holds fractions"),
    "threshold_replaces_labels": (
        f"{HEADER},s\n0,0,0.2\n1,1,0.7\n",
        "p.csv --score s --threshold 0.1",
        "not from column “y_pred”",
    ),
    "scores_not_probabilities": (f"{HEADER},x0,x1\n0,0,5,1\n1,1,2,9\n", "p.csv", "“x0” and “x1”"),
    "scores_ambiguous": (
        f"{HEADER},p_a,p_b,q_a,q_b\na,a,.9,.1,.8,.2\nb,b,.3,.7,.4,.6\n",
        "p.csv",
        "beginning with “p_a” and “q_a”",
    ),
    "scores_lack_classes": (
        f"{HEADER},p_0,p_1,p_2\n0,0,.8,.1,.1\n2,2,.1,.1,.8\n",
        "p.csv --names shared.json",
        "of their own: “x”",
    ),
    "too_many_scores": (
        f"{HEADER},p_a,p_b\n" + "a,a,.9,.1\nb,b,.2,.8\n" * 30,
        "p.csv",
        "more than 100 scores",
    ),
    "intervals_withheld": (f"{HEADER}\na,a\nb,b\n", "p.csv", "no interval"),
    "supports_differ": (f"{HEADER}\na,a\n", "p.csv --baseline main.json", "tested on other data"),
    "slices_are_models": (f"id,model,{HEADER}\n1,x,a,a\n1,y,a,b\n", "p.csv --by model", "use --models"),
    "runs_have_other_rows": (
        f"seed,{HEADER}\n0,a,a\n1,b,a\n",
        "p.csv --run seed",
        "not all tested on the same",
    ),
    "stored_has_no_rows": ("", "main.json filtered.json --by site", "not used: “--by”"),
    "stored_other_filter": ("", "main.json filtered.json", "“filtered” was made with another filter"),
    "models_have_other_rows": (f"{HEADER}\na,a\na,b\n", "p.csv main.json", "than “main”"),
    "detail_is_stored": (
        f"{HEADER},x\na,a,y\na,b,y\n",
        "p.csv main.json --by x",
        "“main” is a stored report",
    ),
    "baseline_undefined": (
        f"{HEADER},old\na,a,a\nb,b,a\n",
        "p.csv --baseline-pred old --require mcc>=baseline",
        "rule “mcc>=baseline”",
    ),
}


@pytest.mark.parametrize("code", MESSAGES)
def test_a_notice_says_what_caused_it(read, monkeypatch, code):
    monkeypatch.setattr("reportgen.ingest.limits.MAX_SCORES", 100)
    pd.DataFrame({"y_true": ["a"], "y_pred": ["a"]}).to_excel("p.xlsx", sheet_name="Run 4")
    text, arguments, words = CAUSES[code]
    run = read(*arguments.split(), files={"p.csv": text, **OTHER_FILES})
    [message] = [notice["message"] for notice in run.document["notices"] if notice["code"] == code]
    assert words in message
    assert message in run.stderr
    assert read(*arguments.split(), "--lang", "pl").status == 0
