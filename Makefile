PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
NOT_INTEL_MAC := sys_platform != "darwin" or platform_machine != "x86_64"

.PHONY: run test lint openapi bench soak constraints

run: .venv/has-service  ## Serve on http://127.0.0.1:8000
	$(BIN)/gravline serve --guests --port $(PORT)

test: .venv/has-test  ## Every test that needs no database server, browser or Node
	$(BIN)/pytest -q -n auto

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi: .venv/has-service  ## Write openapi.yaml from the code
	$(BIN)/python -m service.api > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml

bench: .venv/has-dev  ## Needs wrk
	$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/has-dev  ## Needs PostgreSQL's and Redis's programs; starts servers of its own
	$(BIN)/python -m soak $(ARGS)

constraints:  ## Pin the newest versions that pyproject.toml allows
	rm -rf build/pins && $(PYTHON) -m venv build/pins
	build/pins/bin/pip install --quiet '.[dev]'
	build/pins/bin/pip freeze --exclude gravline | sed '/^cryptography==/s/$$/; $(NOT_INTEL_MAC)/' > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Gravline needs Python 3.11 or later. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)")'
	$(PYTHON) -m venv .venv

.venv/has-service: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/has-test: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[test]'
	touch $@ .venv/has-service

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	touch $@ .venv/has-test .venv/has-service
