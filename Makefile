PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
HOT := $(shell grep -rl --include='*.py' '^. cython:' emulator learner) \
       $(shell find emulator learner -name '*.pxd') setup.py $(wildcard compiling/*.py)
# Prints a list from pyproject.toml, a line each.
LISTED = $(BIN)/python -c 'import tomllib; toml = tomllib.load(open("pyproject.toml", "rb")); extras = toml["project"]["optional-dependencies"]; print($(1), sep="\n")'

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
wheel: $(VENV)/dev-tools
	rm -rf dist
	$(BIN)/python -m build
	unzip -oq dist/*.whl '*.so'
	@touch $(VENV)/compiled

build: $(VENV)/build-tools
	@$(MAKE) --silent --jobs 2 $(VENV)/compiled $(VENV)/installed

dev: build $(VENV)/dev-tools

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "matchbox64 needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/build-tools: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV) and compiling the emulator. This takes a minute or two, once."
	@$(call LISTED,*toml["build-system"]["requires"]) > $@.txt
	@$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --requirement $@.txt
	@touch $@

$(VENV)/installed: $(VENV)/build-tools
	MATCHBOX64_UNCOMPILED=1 $(BIN)/pip install --quiet --no-compile --disable-pip-version-check \
		--no-build-isolation --editable '.[test]'
	@echo "Installed the libraries"
	@touch $@

$(VENV)/dev-tools: $(VENV)/installed
	$(call LISTED,*extras["cluster"] + extras["dev"]) > $@.txt
	$(BIN)/pip install --quiet --requirement $@.txt
	@touch $@

$(VENV)/compiled: $(HOT) | $(VENV)/build-tools
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

clean:
	rm -rf $(VENV) build dist *.egg-info
	find emulator learner -name '*.so' -delete
