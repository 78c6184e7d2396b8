"""Small inputs that are easy to get wrong, from data/cases_*.json.

A case writes its `files`, runs the command with `before` if it has that, and then with `args`. A file
is text, or a list of texts and [text, times] pairs, in which $i counts from 0. It may expect:

cells: every true label, prediction and count. values: figures by address. missing: figures that are
absent or null. json: values by path. labels, skipped_rows: as in the JSON. exit: the status, 0 unless
given. error: status 2. or_error: status 2 is right too. says: words in a notice or in the error.
finding: words in the first finding with a code. no_finding: a code that none has.
"""

import json
from functools import reduce

import pytest

from tests.helpers import ROOT, cells, labels, value

CASES = [
    case for path in sorted(ROOT.glob("tests/data/cases_*.json")) for case in json.loads(path.read_text())
]


def text_of(file):
    if isinstance(file, str):
        return file
    pieces = ([piece, 1] if isinstance(piece, str) else piece for piece in file)
    return "".join(text.replace("$i", str(number)) for text, times in pieces for number in range(times))


def at_path(document, path):
    return reduce(lambda part, key: part[int(key) if key.isdigit() else key], path.split("."), document)


def value_if_any(document, address):
    try:
        return value(document, address)
    except KeyError:
        return None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(command, case):
    expect, files = case["expect"], {name: text_of(file) for name, file in case["files"].items()}
    if "before" in case:
        assert command(*case["before"], files=files).status == 0
    run = command(*case["args"], "--json", "-", files=files)
    if expect.get("error") or (expect.get("or_error") and run.status == 2):
        run.assert_refused(*expect.get("says", []))
        return
    assert run.status == expect.get("exit", 0), run.stderr
    document = run.document
    if "cells" in expect:
        assert cells(document) == {(true, predicted): count for true, predicted, count in expect["cells"]}
    for address, expected in expect.get("values", {}).items():
        assert value(document, address) == pytest.approx(expected), address
    for address in expect.get("missing", []):
        assert value_if_any(document, address) is None
    for path, expected in expect.get("json", {}).items():
        assert at_path(document, path) == pytest.approx(expected), path
    assert labels(document) == expect.get("labels", labels(document))
    assert document["skipped_rows"] == expect.get("skipped_rows", document["skipped_rows"])
    findings = {finding["code"]: finding["message"] for finding in reversed(document["findings"])}
    for code, words in expect.get("finding", {}).items():
        assert all(word in findings[code] for word in words)
    assert expect.get("no_finding") not in findings
    for word in expect.get("says", []):
        assert any(word in notice["message"] for notice in document["notices"])
