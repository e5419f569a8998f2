MENO_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/meno-tools
export MENO_BIN ?= $(or $(CARGO_TARGET_DIR),$(abspath ../../target))/debug/meno
VENV = $(MENO_TOOLS)/livekit
export PATH := $(VENV)/bin:$(PATH):$(MENO_TOOLS)/bin
export PYTHONPATH := $(CURDIR)/src:$(CURDIR)
export PYTHONPYCACHEPREFIX := $(VENV)/bytecode
PYTHON = "$(VENV)/bin/python"
# Where `make speech-server` listens, on loopback.
PORT ?= 8000

.PHONY: lint test test-voice bench-digits bench-latency speech-server stubs venv

lint: stubs ## Check the style of everything, and the types of the package
	$(PYTHON) -m ruff check --no-cache
	$(PYTHON) -m ruff format --check --no-cache
	$(PYTHON) -m mypy --cache-dir "$(VENV)/mypy" --package meno_livekit

test: stubs ## Run the agent against Meno, in text
	$(PYTHON) -m pytest tests/text $(ARGS)

test-voice: stubs ## Run the agent and SubmitRecording against Meno, with real recognition and synthesis
	$(PYTHON) -m pytest tests/voice $(ARGS)

bench-digits: stubs ## Count how often a right answer is marked wrong; RECORDINGS is a folder of WAV files
	$(PYTHON) -m benches.digits "$(RECORDINGS)" $(ARGS)

bench-latency: stubs ## Time each stage between the end of speech and the first audio
	$(PYTHON) -m benches.latency $(ARGS)

speech-server: stubs ## Serve the local models as OpenAI-compatible endpoints
	$(PYTHON) -m tests.support.speech_server --port $(PORT)

stubs: venv
	@$(PYTHON) hatch_build.py

venv:
	@cmp -s requirements.txt "$(VENV)/requirements.txt" || { \
	  python3 -m venv --clear "$(VENV)" && \
	  $(PYTHON) -m pip install --quiet --disable-pip-version-check --no-compile --no-deps -r requirements.txt && \
	  cp requirements.txt "$(VENV)"; }
