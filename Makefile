# `make run` and `make test` need only Python 3.11 or later. Settings: PYTHON, HOST, PORT, ARGS.

PYTHON ?= python3
BIN := .venv/bin
# Only from make's command line: some shells export HOST as the machine's name.
SERVE := $(if $(filter command line,$(origin HOST)),--host $(HOST)) $(if $(PORT),--port $(PORT))
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--only-binary :all: --custom-compile-command "make lock" pyproject.toml --group build
INTO_LOWEST := $(BIN)/python -m pip --python .venv/lowest install --quiet --no-compile
# With --no-deps, or an older pip would look past the lock for a package's extras.
LOCKED := --no-deps --require-hashes --only-binary :all: --requirement
SPREAD := --numprocesses auto --maxprocesses 4 --dist worksteal
PYTEST := $(BIN)/pytest $(SPREAD)

TRANSLATIONS := $(wildcard locale/*/LC_MESSAGES/*.po)

.PHONY: run dev test test-quick test-lowest test-stack lint format lock messages screenshot
.PHONY: benchmark drill bench bench-fairness bench-crowd bench-presses bench-parts bench-thinking

run: .venv/.run
	@$(BIN)/frenetic serve $(SERVE)

dev: .venv/.dev
	@$(BIN)/python manage.py demo $(SERVE) $(ARGS)

test: .venv/.dev
	$(PYTEST) $(ARGS)

test-quick: .venv/.dev
	$(PYTEST) @tests/quick.txt $(ARGS)

test-lowest: .venv/.lowest
	.venv/lowest/bin/pytest $(SPREAD) @tests/quick.txt $(ARGS)

test-stack: .venv/.dev
	$(BIN)/python -m tests.stack.servers $(PYTEST) $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry .

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

messages: .venv/.dev
	$(BIN)/python manage.py makemessages --locale es --locale ko --no-location --no-obsolete \
		--ignore tests --ignore "data*" --ignore benchmarks

screenshot: .venv/.dev
	$(BIN)/pytest tests/browser/screenshot.py

benchmark: .venv/.dev
	$(BIN)/python -m tests.stack.servers $(BIN)/python -m benchmarks $(ARGS)

drill: .venv/.dev
	$(BIN)/python -m benchmarks.drill $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m benchmarks.moves $(ARGS)

bench-fairness: .venv/.dev
	$(BIN)/python -m benchmarks.fairness $(ARGS)

bench-crowd: .venv/.dev
	$(BIN)/python -m benchmarks.crowd $(ARGS)

bench-presses: .venv/.dev
	$(BIN)/python -m benchmarks.presses $(ARGS)

bench-parts: .venv/.dev
	$(BIN)/python -m benchmarks.parts $(ARGS)

bench-thinking: .venv/.dev
	$(BIN)/python -m benchmarks.thinking

lock: .venv/.dev
	$(LOCK) $(ARGS) -o requirements/run.txt
	$(LOCK) $(ARGS) --group dev -c requirements/run.txt -o requirements/dev.txt
	$(LOCK) $(ARGS) --group test --resolution lowest-direct -o requirements/lowest.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Frenetic Village needs Python 3.11 or later. Try: make PYTHON=python3.12 run")'
	$(PYTHON) -m venv .venv

.venv/.run .venv/.dev: .venv/.%: requirements/%.txt pyproject.toml $(TRANSLATIONS) | $(BIN)/pip
	@echo "Installing locked dependencies into .venv (about a minute the first time)..."
	@$(PIP) $(LOCKED) $<
	@$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.lowest: requirements/lowest.txt pyproject.toml $(TRANSLATIONS) | $(BIN)/pip
	$(BIN)/python -m venv --clear --without-pip .venv/lowest
	$(INTO_LOWEST) $(LOCKED) $<
	$(INTO_LOWEST) --no-deps --no-build-isolation --editable .
	@touch $@
