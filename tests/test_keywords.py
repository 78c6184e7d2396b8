"""The API explains itself: in help, in an editor, in its errors and by address."""

import inspect
import math
import pydoc
import re
from dataclasses import fields

import pytest

import reportgen
from reportgen.options import Options
from tests import stub

TRUE, PREDICTED = ["a", "a", "b", "c"], ["a", "b", "b", "b"]


def test_every_option_is_a_typed_keyword_that_help_describes():
    parameters = inspect.signature(reportgen.evaluate_table).parameters
    text = pydoc.plain(pydoc.render_doc(reportgen.evaluate_table))
    for option in fields(Options):
        assert parameters[option.name].kind is inspect.Parameter.KEYWORD_ONLY
        assert parameters[option.name].annotation is not inspect.Parameter.empty
        assert re.search(rf"^ +{option.name}: \S", text, re.MULTILINE)


def test_the_stub_for_editors_is_current():
    assert stub.PATH.read_text(encoding="utf-8") == stub.stub(), "Run `make reference`."


def test_a_mistyped_keyword_gets_the_nearest():
    with pytest.raises(TypeError, match="'positive'"):
        reportgen.evaluate(TRUE, PREDICTED, postive="a")


@pytest.mark.parametrize(
    "arguments, options, words",
    [
        ((["a", "b"], ["x", "y"]), {}, "exact_labels=True"),
        (([0, 1], [-1, 1]), {}, "recode="),
        ((TRUE, PREDICTED), {"lang": "--no"}, "lang='--no'"),
        ((TRUE, PREDICTED), {"threshold": 0.5}, "threshold= needs scores"),
        ((["--by", "--id"], ["x", "y"]), {}, "'--by', '--id'"),
    ],
)
def test_errors_name_keywords_and_leave_users_text_alone(arguments, options, words):
    with pytest.raises(reportgen.InputError) as raised:
        reportgen.evaluate(*arguments, **options)
    assert words in str(raised.value)
    assert not re.search(r"(?<!')--\w", str(raised.value))


def test_an_address_gives_the_estimate_in_the_json():
    report = reportgen.evaluate(TRUE, PREDICTED)
    document = report.to_dict()
    assert report["macro.f1"] == document["averages"]["macro"]["f1"]
    assert report["recall[a]"] == document["classes"][0]["metrics"]["recall"]
    assert report["accuracy"].low < float(report["accuracy"]) == 0.5 < report["accuracy"].high
    assert report["precision[c]"].value is None
    assert math.isnan(float(report["precision[c]"]))


@pytest.mark.parametrize("address, nearest", [("macro.f11", "f1"), ("recall[aa]", "'a'"), ("f1", "macro.f1")])
def test_a_wrong_address_says_what_is_near(address, nearest):
    with pytest.raises(reportgen.InputError, match=nearest):
        reportgen.evaluate(TRUE, PREDICTED)[address]
