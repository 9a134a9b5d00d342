# What the examples' Makefiles share. Each first sets ROOT, OUT, PLATFORM, IMPLEMENTATION and
# RAM_BYTES, and has a target `run`.

MAKEFLAGS += -rRs
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := run

# Start-up code, the UART and the memory map come from the bench's board support.
# The time comes from SysTick on every board, since a flasher stops the DWT's counter as it leaves.
override board_timer := systick
include $(ROOT)/mk/board.mk
ifneq ($(core_cpu),cortex-m)
$(error this example is for a Cortex-M, and $(PLATFORM) has none)
endif
runtime := $(board_sources) $(wildcard $(ROOT)/common/runtime/*.c) $(core_sources) $(core_string)
report := $(ROOT)/examples/common/report.c

CC := $(cross_prefix)-gcc
OBJCOPY := $(cross_prefix)-objcopy
CFLAGS := $(core_flags) -g -Os -Wall -Wextra -ffunction-sections -fdata-sections
LDFLAGS := -nostartfiles -Wl,--gc-sections $(board_resized) $(board_layout)
settings = -D$(board_macro) $(clock_flags) -I. -I$(ROOT)/common -I$(dir $(report)) -I$(OUT)

LITHE_IMPLEMENTATION := $(IMPLEMENTATION)
LITHE_BUILD_DIR := $(OUT)/lithe
include $(ROOT)/crypto_sign/firmware.mk

common := Makefile $(OUT)/settings $(wildcard *.h $(dir $(report))*.h)

# Changes when a variable does. An example lists any further ones in `variables`.
$(OUT)/settings: lithe-force
	mkdir -p $(@D)
	echo $(CC) $(CFLAGS) $(LDFLAGS) $(settings) $(variables) > $@.new
	if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(ROOT)/.venv/bin/lithe:
	$(MAKE) -C $(ROOT) setup
$(LITHE_OBJECTS) $(OUT)/settings: | \
    $(if $(filter $(ROOT)/.venv/%,$(LITHE) $(PYTHON)),$(ROOT)/.venv/bin/lithe)
