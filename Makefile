PYTHON ?= python3
BIN = .venv/bin
READY = .venv/ready
WINE = .venv/wine

.PHONY: demo test windows lint bench docs pictures

$(BIN)/edad: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(READY): pyproject.toml | $(BIN)/edad
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	mkdir -p .venv/links/edad
	for folder in ledger projections cli; do ln -sfn ../../../$$folder .venv/links/edad/$$folder; done
	touch $@

demo: $(BIN)/edad
	$(BIN)/edad demo

test: $(READY)
	$(BIN)/pytest --numprocesses auto

$(WINE)/ready: pyproject.toml tests/windows/set-up.sh | $(READY)
	tests/windows/set-up.sh "$(CURDIR)/$(WINE)" $(BIN)/python

windows: $(WINE)/ready
	tests/windows/run.sh "$(CURDIR)/$(WINE)"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.venv/links $(BIN)/lint-imports --no-cache

bench: $(READY)
	$(BIN)/python tests/bench/run.py

docs: $(READY)
	$(BIN)/python -m edad.cli.language.reference > docs/commands.md

pictures: $(READY)
	$(BIN)/python tests/pictures/take.py
