PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
HOT := $(shell grep -rl --include='*.py' '^. cython:' emulator learner) \
       $(shell find emulator learner -name '*.pxd')

.PHONY: demo lab test test-slow check bench wheel build dev clean

demo: build
	@$(BIN)/matchbox64 demo

lab: build
	@$(BIN)/matchbox64 lab

test: build
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-slow: dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m slow --durations 15

check: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: dev
	$(BIN)/python -m benchmarks $(ONLY)

# One compilation, of the sdist, gives both the wheel and this tree their compiled modules.
wheel:
	CC=false $(MAKE) dev
	rm -rf dist
	$(BIN)/python -m build
	unzip -oq dist/*.whl '*.so'

build: $(VENV)/compiled
dev: $(VENV)/dev-tools $(VENV)/compiled

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "matchbox64 needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py | $(BIN)/pip
	@echo "Installing into $(VENV) and compiling the fast CPU. This takes a few minutes, once."
	$(BIN)/pip install --quiet --editable '.[test]'
	@touch $@ $(VENV)/compiled

# Naming the tools, and not '.[dev]', spares a second compilation.
$(VENV)/dev-tools: $(VENV)/installed
	$(BIN)/python -c 'import tomllib; extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; print(*extras["cluster"], *extras["dev"], sep="\n")' > $@.txt
	$(BIN)/pip install --quiet --requirement $@.txt
	@touch $@

$(VENV)/compiled: $(HOT) | $(VENV)/installed
	@test -z "$$(find $^ -newer $@)" || $(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

clean:
	rm -rf $(VENV) build dist *.egg-info
	find emulator learner -name '*.so' -delete
