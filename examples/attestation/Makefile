# `make` builds the device's firmware, runs it on the simulator, and checks its signature with
# OpenSSL. README.md describes the variables.

ROOT := ../..
override PLATFORM := nucleo-g031k8
IMPLEMENTATION ?= m0-tiny
RAM_BYTES ?= 4096
CLOCK :=
PYTHON := $(ROOT)/.venv/bin/python
OUT := $(ROOT)/build/attestation

include $(ROOT)/examples/common/example.mk

settings += -DFLASH_LAYOUT=LAYOUT_STM32G0

$(OUT)/device.elf: device.c $(ROOT)/common/drivers/stm32_flash.c $(report) $(runtime) \
    $(LITHE_OBJECTS) $(common)
	$(CC) $(CFLAGS) $(settings) $(LITHE_INCLUDES) $(filter %.c %.S %.o,$^) $(LDFLAGS) -o $@

$(OUT)/device.bin: $(OUT)/device.elf
	$(OBJCOPY) -O binary --gap-fill 0xff $< $@

.PHONY: run
run: $(OUT)/device.bin
	echo "device: $$(wc -c < $<) bytes of flash and $(RAM_BYTES) of RAM, on the simulator"
	$(PYTHON) host.py $(OUT) $(RAM_BYTES)
