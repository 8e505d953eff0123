# Every target sets up what it needs: Python packages in .venv, tools in the user's cache.
PYTHON3 ?= python3
CONFIG ?= artix7
SCHEME ?= sqisign3-1
JOBS ?= 2

PYTHON := .venv/bin/python
PYTEST := $(PYTHON) -m pytest -n $(JOBS) --dist worksteal

.PHONY: demo boot-demo test test-full formal mutants lint setup setup-dev setup-flows setup-soc clean

demo: setup
	@$(PYTHON) -m isolane demo --config $(CONFIG)

boot-demo: setup-soc
	@$(PYTHON) examples/boot/demo.py --config $(CONFIG) --scheme $(SCHEME)

test: lint
	$(PYTEST) -m "not full"

# Takes hours. Run again, it goes on where it stopped, unless a source has changed.
test-full: lint setup-flows
	$(PYTEST) --resume

formal: setup-dev
	$(PYTEST) formal

mutants: setup-dev
	$(PYTHON) formal/mutants.py

lint: setup-dev
	$(PYTHON) -m ruff check
	$(PYTHON) -m mypy
	.venv/bin/lint-imports --no-cache
	$(PYTHON) scripts/lint_hardware.py

setup:
	@$(PYTHON3) scripts/bootstrap.py runtime

setup-dev:
	@$(PYTHON3) scripts/bootstrap.py runtime dev formal soc

setup-flows:
	@$(PYTHON3) scripts/bootstrap.py runtime flows

setup-soc:
	@$(PYTHON3) scripts/bootstrap.py runtime soc

clean:
	rm -rf build

include scripts/flows.mk
