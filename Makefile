PYTHON ?= python3
BIN := .venv/bin
# Each test process loads the models and starts a Postgres, so more than four gain little.
PYTEST := $(BIN)/pytest -n logical --maxprocesses 4 --dist loadfile
INSTALLED := .venv/installed

.PHONY: install demo run test test-slow bench docs

install: $(INSTALLED)

# Plain torch brings gigabytes of CUDA to Linux. Take a CPU build where pip is offered one; else let uv
# pick the build that fits this machine; else the last line installs the plain one.
$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Contraste needs Python 3.11 to 3.14: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing PyTorch and the other libraries. The first time takes a few minutes, in silence."
	@$(BIN)/pip install -q "$$(grep ^torch constraints.txt)+cpu" 2>/dev/null \
		|| { $(BIN)/pip install -q uv && $(BIN)/uv pip install -p .venv --torch-backend auto -c constraints.txt torch; } \
		|| true
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@touch $@

demo: install
	$(BIN)/contraste demo

run: install
	$(BIN)/contraste dev --serve

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST)

test-slow: install
	$(PYTEST) -m slow

# Some parts or sizes alone: make bench ONLY="web usual"
bench: install
	$(BIN)/python -m benchmarks.suite $(ONLY)

docs: install
	$(BIN)/python -m news_cli.reference docs/reference
