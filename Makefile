# Where `make tools` puts the programs that it installs without the system's package manager.
export MENO_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/meno-tools
export PATH := $(PATH):$(MENO_TOOLS)/bin
PYTHON = $(MENO_TOOLS)/python/bin

LESSON ?= examples/lessons/why-ice-floats.md
# One of the files in fuzz/fuzz_targets.
TARGET ?= maths
# The tests that `make test` lists as ignored.
SLOW_TESTS = cargo test --locked --workspace --test e2e -- --ignored --nocapture --test-threads 1
OUTPUT = $(abspath $(or $(CARGO_TARGET_DIR),target))
BUILT = $(OUTPUT)/debug/meno
# What `make dist` packs and `make keep-release` runs. Naming one saves the release build.
MENO_BIN ?= $(OUTPUT)/release/meno
RELEASE_BUILD = $(if $(filter file,$(origin MENO_BIN)),cargo build --release --locked --package meno)
# What drives the browser.
WEB = MENO_BIN="$(BUILT)" AXE_CORE="$(MENO_TOOLS)/lib/node_modules/axe-core/axe.min.js" "$(PYTHON)/python" -B
AGENT = MENO_BIN="$(BUILT)" $(MAKE) --directory integrations/livekit
CLIENTS = MENO_BIN="$(BUILT)" "$(PYTHON)/python" -B -m pytest

.PHONY: run test test-rust test-web test-agent test-clients test-install test-voice screenshots build clients test-llm \
	test-faults test-k8s lint tools dist keep-release bench fuzz

run: ## Learn a lesson in the terminal
	cargo run --locked --package meno -- learn "$(LESSON)"

test: lint test-rust test-web test-agent test-clients ## Run the linters and every test

test-rust: tools ## Run the unit tests, and those that drive real processes and stores
	cargo test --locked --workspace --no-fail-fast

test-web: tools build ## Drive the console in Chromium
	"$(BUILT)" fetch-judge
	$(WEB) -m pytest --quiet -p no:cacheprovider tests/web --ignore tests/web/test_speaking.py

test-agent: tools build ## Run the LiveKit agent against Meno, in text
	$(AGENT) test

test-clients: clients build ## Run the Python and TypeScript clients, and the program from an archive
	$(CLIENTS) tests/clients --ignore tests/clients/test_cargo_install.py

test-install: tools ## Install the last commit with Cargo and run it; INSTALL_FLAGS=--debug builds sooner
	$(CLIENTS) --capture no tests/clients/test_cargo_install.py

test-voice: tools build ## Run the agent, the recording call and the console with real recognition and synthesis
	scripts/install-tools voice
	$(SLOW_TESTS) speaking::
	$(AGENT) test-voice
	$(WEB) -m pytest --quiet -p no:cacheprovider tests/web/test_speaking.py

screenshots: tools build ## Redraw the README's pictures
	$(WEB) tests/web/screenshots.py

# With the tests' own features, so that nothing is compiled twice.
build:
	cargo test --locked --workspace --no-run

# Generates their stubs, and checks the TypeScript's types as it compiles it.
clients: tools
	PATH="$(PYTHON):$$PATH" examples/clients/python/generate
	npm --prefix examples/clients/typescript run --silent build

test-llm: ## Play lessons through a real llama-server
	scripts/llama-server --prepare
	$(SLOW_TESTS) llm::

test-faults: tools ## Put eight processes through 200 faults, and check every invariant
	$(SLOW_TESTS) chaos::

test-k8s: tools ## Apply every overlay to a real Kubernetes API server
	scripts/install-tools k8s
	$(SLOW_TESTS) deploying::

lint: tools clients ## Check the Rust, the protos, the Python, the TypeScript and the alert rules
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	buf lint proto
	buf format --diff --exit-code proto
	for release in tests/released/*; do buf breaking proto --against "$$release/api.binpb" || exit; done
	"$(PYTHON)/ruff" check
	"$(PYTHON)/ruff" format --check
	"$(PYTHON)/mypy" --strict scripts/*.py
	cd examples/clients/python && "$(PYTHON)/mypy" client.py
	$(AGENT) lint
	promtool check rules deploy/monitoring/alerts.yaml
	promtool test rules deploy/monitoring/alerts.test.yaml
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	cargo clippy --manifest-path fuzz/Cargo.toml --no-default-features -- --deny warnings

tools: ## Install what the tests need
	@scripts/install-tools

dist: ## Pack a release build as an archive in dist/
	$(RELEASE_BUILD)
	MENO_BIN="$(MENO_BIN)" scripts/dist

keep-release: tools ## Keep this version's API and stores in tests/released; ARGS=--replace makes them again
	$(RELEASE_BUILD)
	"$(PYTHON)/python" -B scripts/keep_release.py "$(MENO_BIN)" $(ARGS)

bench: ## Measure a release build
	cargo bench --locked --workspace --bench '*'

fuzz: ## Fuzz a parser for ten minutes; needs cargo-fuzz and a C++ compiler
	cargo fuzz run --sanitizer none $(TARGET) -- -max_total_time=600 -timeout=2
