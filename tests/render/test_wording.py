import re
from string import Formatter

import numpy as np
import pytest

import reportgen
from reportgen.analysis.figures.of_tables import table_figures
from reportgen.render.numbers import Numbers
from reportgen.render.translator import Translator
from reportgen.render.wording.explanations.of_classes import OF_CLASSES
from reportgen.text import shorten_apart, width
from tests import catalogue
from tests.helpers import SAMPLES, of_counts


def text_of(html):
    return re.sub(r"\s+", " ", re.sub(r"<(style|script)>.*?</\1>|<[^>]+>", "", html, flags=re.DOTALL))


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize("language", catalogue.TRANSLATED)
def test_every_message_is_translated_with_the_same_placeholders(language):
    translations = catalogue.read(language)
    assert {message.id for message in translations if message.id} == set(catalogue.messages())
    for message in list(translations)[1:]:
        source, forms = (
            (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert len(forms) in (1, translations.num_plurals)
        for form in forms:
            assert form and not message.fuzzy, source
            assert placeholders(form) == placeholders(source), source


def test_no_english_sentence_is_left_in_a_polish_report():
    options = {
        "baseline": SAMPLES / "digits_bayes.csv",
        "by": "ink",
        "examples": "id",
        "require": "accuracy>=1",
    }
    report = reportgen.evaluate_table(SAMPLES / "digits_logistic.csv", lang="pl", **options)
    for text in (text_of(report.to_html()), report.to_markdown(), repr(report)):
        assert not re.findall(r"\b(the|of|is|and|rows?|class|with)\b", text, re.IGNORECASE)
        assert "0,963" in text and not re.search(r"\b0\.\d{3}", text)


@pytest.mark.parametrize(
    ("number", "words"), [(1, "1 wiersz"), (3, "3 wiersze"), (12, "12 wierszy"), (22, "22 wiersze")]
)
def test_polish_plurals(number, words):
    assert Translator("pl").say_count("{n} row", "{n} rows", number) == words


def test_every_metric_has_an_explanation_whose_formula_gives_its_value():
    counts = {"tp": 23, "fp": 4, "fn": 2, "tn": 29}
    for metric in table_figures([]):
        text = OF_CLASSES[metric.key]
        formula = f"({text.top}) / ({text.bottom})".format(**counts).translate(
            str.maketrans({"×": "*", "−": "-", "√": "root"})
        )
        assert eval(formula, {"root": np.sqrt}) == pytest.approx(
            metric.formula(np.array([*counts.values()], float))
        )
        assert text.question and text.use and text.misleads and text.sentence


def test_explanations_are_worked_with_the_readers_counts():
    text = text_of(reportgen.evaluate_table(SAMPLES / "languages.csv").to_html())
    assert "found 23 of the 25 rows that are English" in text
    assert "right about 14 of the 17 rows predicted as Polish" in text
    assert "(25 × 0.958 + 14 × 0.903 + 15 × 0.966) / (54) = 0.946" in text
    assert "English 1.000 0.920 0.958 25" in text


def test_an_undefined_value_shows_its_reason_and_is_named_under_the_averages():
    text = text_of(of_counts({("a", "a"): 2, ("b", "a"): 1}).to_html())
    assert "– never predicted" in text
    assert "Precision is undefined for b." in text


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (1, "1.000"),
        (0, "0.000"),
        (0.9996, "0.9996"),
        (0.0004, "0.0004"),
        (1 - 1e-9, ">0.99999"),
        (1e-9, "<0.00001"),
        (-0.0002, "−0.0002"),
    ],
)
def test_rounding_never_fakes_0_or_1(number, shown):
    assert Numbers("en").score(number) == shown


def test_a_narrow_interval_is_rounded_outwards():
    assert Numbers("en").bounds(0.8201, 0.8204) == "0.820–0.821"


def test_percentages_never_fake_0_or_100():
    assert [Numbers("en").percent(share) for share in (1, 0.9999, 1e-9)] == ["100%", "99.99%", "<0.01%"]


def test_shortened_labels_stay_apart():
    labels = [f"{'x' * 30}{middle}{'y' * 30}" for middle in ("cat", "dog", "cow")] + [
        "長" * 40 + end for end in "一二"
    ]
    short = shorten_apart(labels, 18)
    assert len(set(short)) == len(labels)
    assert max(map(width, short)) <= 18


def test_long_labels_stay_apart_in_sentences():
    cat, dog = (f"{'x' * 100}{middle}{'y' * 100}" for middle in ("cat", "dog"))
    findings = of_counts({(cat, cat): 50, (cat, dog): 5, (dog, dog): 50}).to_dict()["findings"]
    assert any(re.search("cat.* taken for .*dog", finding["message"]) for finding in findings)


def test_sentences_stay_true_beside_rows_of_weight_0():
    text = text_of(reportgen.evaluate(list("aab"), list("aaa"), sample_weight=[1, 1, 0]).to_html())
    assert "No errors in the rows that have any weight." in text and "No errors." not in text
    assert "Only the rows of a have any weight" in text and "Every true label" not in text
    assert "no true rows, rows of weight 0 aside" in text


def test_stray_labels_are_not_mistaken_for_small_classes():
    text = text_of(of_counts({("a", "a"): 50, ("b", "b"): 49, ("b", "um"): 1}).to_html())
    assert "counts the classes with no support" in text and "small classes do worse" not in text
