# `make demo` and `make test` need only Python 3.11+ and make; they set up .venv from requirements.lock.
PYTHON ?= python3
BIN := .venv/bin
TEXT ?=
# More than there are cores, since tests spend much of their time waiting for servers.
WORKERS ?= 4

# The tests start Python many times; without cached bytecode, each start compiles every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint lock

demo: .venv/.installed
	@$(BIN)/reach demo $(if $(TEXT),"$$TEXT")

test: .venv/.installed-dev
	$(BIN)/pytest -q -n $(WORKERS) --dist loadfile --no-loadscope-reorder

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# The lock file names versions and no index, so it works behind any mirror.
lock: $(BIN)/uv
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev pyproject.toml -o requirements.lock

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q uv

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install -q --python $(BIN)/python -c requirements.lock -e .
	@touch $@

.venv/.installed-dev: pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install -q --python $(BIN)/python -c requirements.lock -e ".[all]" --group dev
	@touch $@
