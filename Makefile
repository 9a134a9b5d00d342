# `make help` lists the targets; docs/commands.md has the variables.

ifneq ($(firstword $(sort 4.2 $(MAKE_VERSION))),4.2)
$(error GNU Make 4.2 or later is needed; on macOS, `brew install make` and run gmake)
endif

MAKEFLAGS += -rR
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all
Q ?= @

include crypto_sign/lithe.mk
include mk/config.mk
include mk/records.mk
include mk/compile.mk
include mk/images.mk
include mk/alone.mk
include mk/calibrate.mk
include mk/sizes.mk
include mk/folders.mk
include mk/ds2.mk
include mk/setup.mk
include mk/papers.mk
include mk/check.mk
include mk/renode.mk

.PHONY: bench help clean libclean
bench: setup
	$(Q)$(VENV)/bin/lithe bench $(ARGS)

help:
	@echo "make bench    measure cycles, stack and code size, installing what is missing"
	@echo "make tables   measure the tables of four papers again, into docs/papers/"
	@echo "make check    linters, tests and performance budgets"
	@echo "make audit    the slow tests"
	@echo "make figures  accept today's figures into the budgets and the manual"
	@echo "make          firmware images in elf/ and bin/, for PLATFORM=$(PLATFORM)"
	@echo "make ds2      the signer firmware of the DS2 multi-signature"
	@echo "make setup    only install: the cross-compiler, and .venv with the lithe command"
	@echo "make format   reformat the C, Python and Rust sources"
	@echo "make clean    remove what was built; results in benchmarks/ stay"

clean:
	$(Q)sh mk/records/clean.sh $(boards)

libclean:
	$(Q)rm -f $(patsubst obj/records/%.read,%,$(wildcard obj/records/obj/lib*.a.read))
