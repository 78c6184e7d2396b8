PYTHON ?= python3
BIN := .venv/bin
# The Spark tests need Java and a large download, so they are set up only where Java is.
TEST_EXTRAS := test$(if $(shell command -v java),$(shell echo ,pyspark))

.PHONY: demo gallery test torch test-oldest lint bench catalogue gold reference

demo: .venv/has-demo
	$(BIN)/reportgen samples/languages.csv

gallery: .venv/has-demo
	$(BIN)/python samples/make_gallery.py build/gallery

test: .venv/has-test
	$(BIN)/pytest -n 2 --dist loadgroup

torch: .venv/has-torch

test-oldest: .venv-oldest/ready
	.venv-oldest/bin/pytest -n 2 --dist loadgroup

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/has-bench .venv-peers/ready
	$(BIN)/python -m compileall -q reportgen
	$(BIN)/python -m tests.benchmarks.peers .venv-peers/bin/python
	$(BIN)/python -m tests.benchmarks.features

gold: .venv/has-test
	$(BIN)/python -m tests.gold.outputs

reference: .venv/has-test
	$(BIN)/python -m tests.stub
	$(BIN)/python -m tests.reference

catalogue: .venv/has-demo
	$(BIN)/python -m tests.catalogue

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-test: EXTRAS := [$(TEST_EXTRAS)]
.venv/has-torch: EXTRAS := [torch]
.venv/has-lint: EXTRAS := [lint]
.venv/has-bench: EXTRAS := [test,bench]
.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".$(EXTRAS)"
	touch $@

.venv-oldest/ready: pyproject.toml tests/oldest.py
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) tests/oldest.py > .venv-oldest/constraints.txt
	.venv-oldest/bin/pip install --quiet --constraint .venv-oldest/constraints.txt --editable ".[$(TEST_EXTRAS)]"
	touch $@

# Evidently needs pandas 2, so it gets an environment of its own.
.venv-peers/ready:
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet evidently "pandas<3"
	touch $@
