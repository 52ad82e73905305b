PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

# uv compiles nothing, so with this set each command would compile pandas and torch anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-quick test-faults test-clients lint format references constraints

demo: $(INSTALLED)
	$(BIN)/synograph demo

# One process has the shared server, and the other takes the tests that do not need it.
test: $(INSTALLED)
	$(BIN)/pytest --numprocesses=2 --dist=loadgroup

test-quick: $(INSTALLED)
	$(BIN)/pytest -p tests.quick -rfE

test-faults: $(INSTALLED)
	$(BIN)/pytest -m faults tests/faults

test-clients: $(INSTALLED)
	$(BIN)/pytest -m clients tests/clients

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

references: $(INSTALLED)
	$(BIN)/python -m scripts.write_references

# Pins what pyproject.toml has gained, and keeps the other pins. UPGRADE=1 renews them all.
constraints: | $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --no-annotate --quiet \
	    --python $(BIN)/python --custom-compile-command 'make constraints' \
	    --output-file constraints.txt $(if $(UPGRADE),--upgrade)

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --python $(BIN)/python --constraints constraints.txt --editable '.[dev]'
	touch $@

# uv installs torch and the rest several times as fast as pip.
$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet uv
