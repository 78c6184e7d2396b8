import pytest

from tests.gold.outputs import FOLDER, REPORTS, outputs


@pytest.mark.parametrize("name", REPORTS)
def test_reports_equal_their_gold_files(name):
    for file, text in outputs(name).items():
        assert text == (FOLDER / file).read_text(encoding="utf-8"), f"If {file} should change, run make gold."
