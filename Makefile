# Each target sets up .venv by itself. Pass options in ARGS: make run ARGS="--host 0.0.0.0"
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
PYTEST := $(BIN)/pytest --numprocesses=2 --dist=worksteal

# Containers often set this. Each process that a test starts would then compile the site again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all bench check format constraints

run: $(INSTALLED)
	@$(BIN)/hitchpost serve $(ARGS)

test: $(INSTALLED)
	$(PYTEST) -m "not slow" $(ARGS)

# Also browsers, faults and servers, then the database's tests again on a scratch PostgreSQL.
test-all: $(INSTALLED)
	PYTEST="$(PYTEST)" .ci/test-all

# One part, on one database: make bench ARGS="pages --database sqlite"
bench: $(INSTALLED)
	@$(BIN)/python -m benchmarks $(ARGS)

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 -p hitchpost -p campaigns -p characters -p rulesapp
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m django makemigrations --check --dry-run --settings=tests.settings

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .venv/constraints
	.venv/constraints/bin/pip install --quiet --editable ".[dev]"
	.venv/constraints/bin/pip freeze --exclude-editable > constraints.txt
	rm -r .venv/constraints

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hitchpost needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[dev]"
	touch $@
