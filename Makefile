PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest -n 2 --dist worksteal

.PHONY: run test test-slow test-postgres install compiled lint screenshots

# For example: make run ARGS="--host 0.0.0.0"
run: .venv/installed
	$(BIN)/python manage.py serve $(ARGS)

test: compiled
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: compiled
	$(PYTEST) -m slow $(ARGS)

# Starts a PostgreSQL and a Redis of its own, so both must be installed.
test-postgres: compiled
	$(BIN)/python -m tests.on_postgres $(ARGS)

install: .venv/installed-dev

# Tests start the site many times over, and Python may have been told to keep no bytecode.
compiled: install
	$(BIN)/python -m compileall -q accounts config core games hosting leagues lobby tests

lint: install .ci/js/node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.ci/js/lint
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

screenshots: install
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py shell --no-imports -c "from docs.screenshots import main; main()"

.venv/installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Thirty-One needs Python 3.11 or newer. Name one like this: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@

.ci/js/node_modules/installed: .ci/js/package-lock.json
	cd .ci/js && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
