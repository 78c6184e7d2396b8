import json
import math
import pickle
import subprocess
import sys

import altair
import polars as pl
import pytest

import reportgen
from tests.helpers import SAMPLES


@pytest.fixture(scope="module")
def report():
    return reportgen.evaluate_table(SAMPLES / "spam.csv", true="y_true", pred="y_pred")


def test_to_frame_has_a_row_for_each_class(report):
    frame = report.to_frame()
    assert frame.loc["spam", ["support", "tp", "fp", "recall"]].tolist() == [95, 95, 5, 1]
    assert math.isnan(frame.loc["wanted", "precision"])


def test_save_chooses_the_format_by_extension(report, tmp_path):
    assert report.save(tmp_path / "new/r.html").read_text().startswith("<!DOCTYPE html>")
    assert report.save(tmp_path / "r.md").read_text() == report.to_markdown()
    assert json.loads(report.save(tmp_path / "r.json").read_text()) == report.to_dict()


def test_save_refuses_to_overwrite_the_input(tmp_path):
    (path := tmp_path / "p.csv").write_text("y,pred\na,a\n")
    with pytest.raises(reportgen.InputError, match="also an input"):
        reportgen.evaluate_table(path).save(path)


def test_a_report_or_its_dict_is_a_baseline(report):
    for baseline in (report, report.to_dict()):
        found = reportgen.evaluate(["spam", "wanted"], ["spam", "wanted"], baseline=baseline).to_dict()
        assert found["comparison"]["overall"]["accuracy"]["value"] == pytest.approx(0.05)


def test_a_report_displays_itself(report):
    assert report._repr_html_().startswith('<div class="reportgen')
    assert "caught 0 of 5" in repr(report)


def test_a_notebooks_altair_theme_neither_changes_the_report_nor_is_changed(report):
    plain = report.to_html()
    with altair.theme.enable("dark"):
        assert report.to_html() == plain
        assert altair.theme.active == "dark"


def test_an_unknown_option_is_named():
    with pytest.raises(TypeError, match="'positive'"):
        reportgen.evaluate([1], [1], postive=1)


def test_analysis_imports_no_renderer_and_no_reader():
    code = "import sys, reportgen.analysis.evaluation; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"altair", "jinja2", "typer", "reportgen.render", "reportgen.ingest"} & set(loaded)


def test_a_report_survives_pickling_without_its_input_data():
    baseline = pl.DataFrame({"y_pred": ["a"], "text": ["SECRET"]})
    report = reportgen.evaluate(["a"], ["a"], baseline=baseline, require="accuracy<=0.5", lang="pl")
    pickled = pickle.dumps(report)
    assert b"SECRET" not in pickled
    assert pickle.loads(pickled).to_html() == report.to_html()


def test_a_report_is_true_only_if_its_rules_hold():
    assert reportgen.evaluate([1, 2], [1, 1], require="accuracy>=0.5")
    assert not reportgen.evaluate([1, 2], [1, 1], require="accuracy>=0.6")


def test_a_switch_given_as_text_means_what_it_says():
    def settings(given):
        return reportgen.evaluate(["x"], ["x"], ignore_case=given).to_dict()["settings"]

    assert [settings(given)["ignore_case"] for given in ("false", "True", 0)] == [False, True, False]
    with pytest.raises(reportgen.InputError, match="True or False"):
        settings("off")
