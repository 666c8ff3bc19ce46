# Sets up .venv and delegates. docs/students.md has the same steps for Windows.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: book test test-all lab setup
book: setup
	$(BIN)/textbook build

# The processes share the cores, so none starts threads of its own.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile

test: setup
	$(PYTEST) -m "not slow"

test-all: test book
	$(PYTEST) -m slow

lab: setup
	$(BIN)/jupyter lab --allow-root exercises

setup: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps -e .
	touch $@
