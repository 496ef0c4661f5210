PYTHON ?= python3
BIN = .venv/bin
READY = .venv/ready

.PHONY: demo test lint bench docs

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

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.venv/links $(BIN)/lint-imports --no-cache

bench: $(READY)
	$(BIN)/python tests/bench/run.py

docs: $(READY)
	$(BIN)/python -m edad.cli.language.reference > docs/commands.md
