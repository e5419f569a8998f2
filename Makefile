# Where `make tools` puts the programs that it installs without the system's package manager.
export MENO_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/meno-tools
export PATH := $(PATH):$(MENO_TOOLS)/bin

LESSON ?= examples/lessons/why-ice-floats.md

.PHONY: run test lint tools bench

run: ## Learn a lesson in the terminal
	cargo run --locked --package meno -- learn "$(LESSON)"

test: lint ## Run the linters and every test
	cargo test --locked --workspace --no-fail-fast

lint: tools
	cargo fmt --all --check
	buf lint proto
	buf format --diff --exit-code proto
	cargo clippy --locked --workspace --all-targets -- --deny warnings

tools: ## Install what the tests need
	@scripts/install-tools

bench: ## Measure a release build
	cargo bench --locked --workspace --bench '*'
