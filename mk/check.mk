# Linters, tests and budgets.

.PHONY: check pytest audit lint format budget slow-budgets figures
tool := $(VENV)/bin
update :=

c_files = $(filter-out $(dropped_folders:=/%),\
    $(sort $(shell find crypto_sign common examples mupq ports tests tools -name target -prune -o -name '*.[ch]' -print)))

crates := ports/rust/Cargo.toml ports/rust/firmware/Cargo.toml

check: setup-check
	$(Q)$(MAKE) --no-print-directory lint budget
	$(Q)$(MAKE) --no-print-directory pytest

pytest: setup-check
	$(Q)$(tool)/pytest -q -n auto --dist worksteal $(ARGS)

audit: setup-check
	$(Q)$(MAKE) --no-print-directory slow-budgets
	$(Q)$(tool)/pytest -q -n auto --dist worksteal -m audit $(ARGS)

lint: setup-check
	$(Q)$(tool)/ruff check --quiet
	$(Q)$(tool)/ruff format --quiet --check
	$(Q)$(tool)/mypy
	$(Q)$(tool)/lint-imports --no-cache --no-logo
	$(Q)shellcheck $(wildcard mk/*.sh mk/*/*.sh)
	$(Q)$(foreach crate,$(crates),cargo fmt --check --manifest-path $(crate) &&) true
	$(Q)cargo clippy --quiet --locked --all-targets --manifest-path $(firstword $(crates)) -- -D warnings
	$(Q)$(tool)/clang-format --dry-run --Werror $(c_files) libopencm3/*.c
	$(Q)$(tool)/python -m tools.tidy $(c_files)

format: setup-check
	$(Q)$(tool)/ruff check --quiet --fix-only --select I
	$(Q)$(tool)/ruff format --quiet
	$(Q)$(foreach crate,$(crates),cargo fmt --manifest-path $(crate) &&) true
	$(Q)$(tool)/clang-format -i $(c_files) libopencm3/*.c

budget: setup
	$(Q)$(tool)/lithe budget $(update)
	$(Q)$(tool)/lithe budget $(update) --file budget-m0plus.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/portable-keccak.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/exported.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/kernels.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/kernels-m0plus.json

slow-budgets: setup-check
	$(Q)$(tool)/lithe budget $(update) --file budgets/papers.json --impl low-memory $(filter-out %-aes,$(round3_schemes))
	$(Q)$(tool)/lithe budget $(update) --file budgets/overheads.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/elastic.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/m0plus-65-87.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/firmware.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/cores.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/168mhz.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/m33.json
	$(Q)$(tool)/lithe budget $(update) --file budgets/rv32.json

figures: setup-check
	$(Q)$(MAKE) --no-print-directory budget slow-budgets update=--update
	$(Q)$(tool)/python -m tools.figures
