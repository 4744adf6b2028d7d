# Every target does its own set-up. On Windows, follow docs/install.md instead.
PYTHON ?= python3
SHARED ?= ../shared
BIN := .venv/bin
# pip leaves an editable install without bytecode, and where Python may write none, every start would compile it again.
COMPILE := $(BIN)/python -m compileall -q pipeline dashboard

.PHONY: install run test test-long lint bench train windows test-windows windows-pins tesseract test-programs

install: .venv/.product tesseract

run: install
	$(BIN)/scoresheet serve $(ARGS)

test: .venv/.test tesseract test-programs
	$(BIN)/pytest $(ARGS)

test-long: .venv/.test tesseract test-programs
	$(BIN)/pytest -m long $(ARGS)

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install .venv-peers/.peers
	$(BIN)/python -m benchmarks.readers $(SHARED) --peers .venv-peers

PRACTICE ?= build/practice
PAGES ?= 20000
WORDS_STEPS ?= 20000
ENTRIES_STEPS ?= 55000
GLANCE_STEPS ?= 26000
SHAPES_STEPS ?= 3000
NUMBERS_STEPS ?= 30000
ODDITIES_STEPS ?= 25000
train: | $(BIN)/python
	sh scripts/programs.sh fonts
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[train]'
	sh scripts/programs.sh names $(PRACTICE)/words
	$(BIN)/python -m training.words.pool $(SHARED) $(PRACTICE)/words
	$(BIN)/python -m training.words.train $(PRACTICE)/words --steps $(WORDS_STEPS)
	$(BIN)/python -m training.practice $(SHARED)/handwriting $(PRACTICE)/words $(PRACTICE) --pages $(PAGES)
	$(BIN)/python -m training.train entries $(PRACTICE) --steps $(ENTRIES_STEPS)
	$(BIN)/python -m training.export entries $(PRACTICE)
	$(BIN)/python -m training.train glance $(PRACTICE) --steps $(GLANCE_STEPS)
	$(BIN)/python -m training.shapes $(PRACTICE) --steps $(SHAPES_STEPS)
	$(BIN)/python -m training.export glance $(PRACTICE)
	$(BIN)/python -m training.train numbers $(PRACTICE) --steps $(NUMBERS_STEPS)
	$(BIN)/python -m training.export numbers $(PRACTICE)
	$(BIN)/python -m training.train oddities $(PRACTICE) --steps $(ODDITIES_STEPS) --from-shipped numbers --rate 0.0016
	$(BIN)/python -m training.export oddities $(PRACTICE)

windows: .venv/.product
	@sh scripts/programs.sh nsis
	$(BIN)/python -m installer.build

# RUNNER FOLDER PROGRAM.exe ARGUMENT... runs a Windows program under the Wine in FOLDER: see docs/install.md.
RUNNER ?= $(SHARED)/tools/windows
test-windows: windows .venv/.test test-programs
	WINDOWS_RUNNER=$(RUNNER) $(BIN)/pytest -m windows $(ARGS)

# After a change of the dependencies.
windows-pins: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --quiet --python-platform windows --python-version 3.13 --no-header --no-annotate \
		--output-file installer/requirements.txt

$(BIN)/python:
	@sh scripts/programs.sh venv $(PYTHON)
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(COMPILE)
	@touch $@

.venv/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[test]'
	$(COMPILE)
	@touch $@ .venv/.product

# The peers bring OpenCV builds of their own, which cannot share an environment with ours.
.venv-peers/.peers:
	sh scripts/programs.sh libgl
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --disable-pip-version-check rapidocr onnxruntime img2table
	@touch $@

# Numbers are read without Tesseract, so failing to install it stops nothing.
tesseract:
	@sh scripts/programs.sh tesseract || echo "Going on without Tesseract: see docs/install.md." >&2

test-programs:
	@sh scripts/programs.sh chromium
	@sh scripts/programs.sh git
