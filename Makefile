# Every target sets up what it needs. It takes Python 3.11.5 or later, Node and make.
PYTHON ?= python3
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1

SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
APT_INSTALL := $(SUDO) apt-get update && $(SUDO) apt-get install -y

.PHONY: serve build test quick lint lint-python lint-scripts format bench test-firefox test-webkit browser

serve: .venv/installed node_modules/installed
	$(BIN)/rulebook serve --no-open

build: .venv/installed node_modules/installed
	$(BIN)/mkdocs build --strict

test:
	$(MAKE) --jobs 2 lint build browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal --ignore tests/firefox --ignore tests/webkit

quick: lint
	$(BIN)/pytest --quiet tests/engine

lint: lint-python lint-scripts

lint-python: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lint-scripts: node_modules/installed
	npx biome ci --error-on-warnings
	npm run --silent floor

format: .venv/installed node_modules/installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: node_modules/installed browser
	$(BIN)/python -m tests.benchmarks $(PARTS)

test-firefox: .venv/installed node_modules/installed
	command -v firefox-esr || command -v firefox || ($(APT_INSTALL) firefox-esr)
	$(BIN)/pytest tests/firefox

test-webkit: node_modules/installed browser
	(command -v WebKitWebDriver && command -v xvfb-run && command -v xauth) \
	  || ($(APT_INSTALL) webkit2gtk-driver xvfb xauth)
	$(BIN)/pytest tests/webkit

# The chromium on PATH; else Debian's, where we may install it; else Playwright's own.
browser: .venv/installed
	command -v chromium \
	  || (test "$$(id -u)" = 0 && test -f /etc/debian_version && ! grep -qi ubuntu /etc/os-release \
	      && $(APT_INSTALL) chromium) \
	  || $(BIN)/playwright install chromium

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

node_modules/installed: package-lock.json
	npm ci
	touch $@
