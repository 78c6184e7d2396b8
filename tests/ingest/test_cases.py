"""Small inputs that other tools get wrong.

In data/cases.json, `cells` lists every true label, prediction and count; `values` holds figures by
address; `error` means exit status 2, which `or_error` allows; `says` must be in the notice or error.
"""

import json

import pytest

from tests.helpers import ROOT, cells, labels, value

CASES = json.loads((ROOT / "tests/data/cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(command, case):
    expect = case["expect"]
    run = command(*case["args"], "--json", "-", files=case["files"])
    if expect.get("error"):
        run.assert_refused(*expect["says"])
        return
    document = run.document
    found = {
        "cells": cells(document),
        "values": {address: value(document, address) for address in expect.get("values", {})},
        "labels": labels(document),
        "skipped_rows": document["skipped_rows"],
    }
    expected = found | {key: expect[key] for key in ("labels", "skipped_rows") if key in expect}
    expected["values"] = pytest.approx(expect.get("values", {}))
    if "cells" in expect:
        expected["cells"] = {(true, predicted): count for true, predicted, count in expect["cells"]}
    assert found == expected
    for word in expect.get("says", []):
        assert any(word in notice["message"] for notice in document["notices"])
