PYTHON ?= $(shell for p in python3 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info[:2] not in ((3, 11), (3, 12)))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
# An editable install compiles nothing, and without bytecode a report takes half as long again to start.
COMPILE := $(BIN)/python -m compileall -q chronicle extract grammars neural nlg

.PHONY: demo test lint browser

demo: .venv/core
	$(BIN)/chronicle report examples/casebook/uk-breast/records --focus interventions --depth 1

test: lint browser
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser:
	@command -v chromium >/dev/null || { \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -qq -y --no-install-recommends chromium >/dev/null; } || { \
		echo "The viewer's tests need chromium on PATH. Install it, then run make test again."; exit 1; }

$(BIN)/python:
	@$(or $(PYTHON),false) -c 'import sys; sys.exit(sys.version_info[:2] not in ((3, 11), (3, 12)))' || { \
		echo "Chronicle needs Python 3.11 or 3.12. Install one, or name it: make PYTHON=/path/to/python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/core: setup.cfg | $(BIN)/python
	$(PIP) -e .
	@$(COMPILE)
	@touch $@

# torch goes first, by its exact version, so that nothing else pulls in a later, larger build.
.venv/all: setup.cfg | $(BIN)/python
	$(PIP) torch==2.13.0
	$(PIP) -e '.[web,batch,neural,dev]'
	@$(COMPILE)
	@touch $@ .venv/core
