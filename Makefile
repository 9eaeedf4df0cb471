# Every target sets up what it needs. It takes Python 3.11.5 or later, Node and make.
PYTHON ?= python3
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve build test lint format bench test-firefox browser

serve: .venv/installed node_modules/installed
	$(BIN)/mkdocs serve

build: .venv/installed node_modules/installed
	$(BIN)/mkdocs build --strict

test: lint build browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal --ignore tests/firefox

lint: .venv/installed node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npx biome ci --error-on-warnings
	npx tsc

format: .venv/installed node_modules/installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: node_modules/installed browser
	$(BIN)/python -m tests.benchmarks

test-firefox: .venv/installed node_modules/installed
	command -v firefox-esr || command -v firefox || (apt-get update && apt-get install -y firefox-esr)
	$(BIN)/pytest tests/firefox

# The chromium on PATH; else Debian's, where we may install it; else Playwright's own.
browser: .venv/installed
	command -v chromium \
	  || (test "$$(id -u)" = 0 && test -f /etc/debian_version && ! grep -qi ubuntu /etc/os-release \
	      && apt-get update && apt-get install -y chromium) \
	  || $(BIN)/playwright install chromium

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

node_modules/installed: package-lock.json
	npm ci
	touch $@
