# `make` signs an application, builds the bootloader, and runs good and bad images on the
# simulator. `make faults` skips single instructions of the bootloader.
# README.md describes the variables.

ROOT := ../..
PLATFORM ?= stm32f4discovery
IMPLEMENTATION ?= m4-stack
# A campaign boots thousands of times, so its application is small.
APPLICATION_BYTES ?= $(if $(filter faults,$(MAKECMDGOALS)),4096,262144)
SLOT_ADDRESS ?= $(shell printf '0x%08x' $$(($(firstword $(board_flash)) + 0x8000)))
SLOT_BYTES ?= $(shell echo $$(($(APPLICATION_BYTES) + 5120)))
RAM_BYTES ?=
CLOCK :=
LITHE ?= $(ROOT)/.venv/bin/lithe
OUT := $(ROOT)/build/secure_boot
KEY := $(OUT)/secret.pem
CONTEXT := secure-boot
BOOT := boot.c
ARGS :=

include $(ROOT)/examples/common/example.mk

settings += -DSLOT_ADDRESS=$(SLOT_ADDRESS)U -DSLOT_BYTES=$(SLOT_BYTES)U -DCONTEXT='"$(CONTEXT)"'
variables := $(APPLICATION_BYTES) $(KEY) $(BOOT)

# The signer's side.

$(OUT)/secret.pem: | $(OUT)/settings
	$(LITHE) keygen --scheme ml-dsa-87 --secret $@

$(OUT)/public_key.h: $(KEY) $(common)
	$(LITHE) keygen --scheme ml-dsa-87 --from $< --public - --format c --name public_key > $@

application_address := $(shell printf '0x%x' $$(($(SLOT_ADDRESS) + 5120)))
# A board with a boot.ld keeps its vector table in a section of its own.
first_section := $(if $(filter %/boot.ld,$(board_scripts)),.boot,.text)
$(OUT)/application.elf: application.c $(runtime) $(common)
	$(CC) $(CFLAGS) $(settings) $< $(runtime) $(LDFLAGS) \
	    -Wl,--section-start=$(first_section)=$(application_address) -o $@

$(OUT)/application.bin: $(OUT)/application.elf
	$(OBJCOPY) -O binary --gap-fill 0 \
	    --pad-to $$(($(application_address) + $(APPLICATION_BYTES))) $< $@

$(OUT)/body.bin: body.S $(OUT)/application.bin
	$(CC) $(CFLAGS) -DAPPLICATION='"$(OUT)/application.bin"' -c $< -o $@.o
	$(OBJCOPY) -O binary -j .rodata $@.o $@

$(OUT)/good.image: $(OUT)/body.bin $(KEY)
	$(LITHE) sign $(KEY) $< --context '$(CONTEXT)' > $@
	cat $< >> $@

# $(call overwrite,OFFSET,BYTES)
overwrite = cp $< $@ && printf '$2' | dd of=$@ bs=1 seek=$1 conv=notrunc 2>/dev/null

$(OUT)/tampered.image: $(OUT)/good.image
	$(call overwrite,$$(($$(wc -c < $<) - 1)),!)

$(OUT)/overlong.image: $(OUT)/good.image
	$(call overwrite,5116,\377\377\377\377)

# The device's side.

$(OUT)/boot.o: $(BOOT) $(report) $(runtime) $(OUT)/public_key.h $(LITHE_BUILD_DIR)/flags
	$(CC) $(CFLAGS) $(settings) $(LITHE_INCLUDES) -nostdlib -r $(filter %.c %.S,$^) -o $@

$(OUT)/boot.elf: $(OUT)/boot.o $(LITHE_OBJECTS)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) -o $@

# The whole flash: the bootloader, and an image in the slot.
$(OUT)/%.elf: $(OUT)/%.image $(OUT)/boot.o $(LITHE_OBJECTS) slot.ld
	printf '.section .slot, "a"\n.incbin "$<"\n' | $(CC) $(CFLAGS) -x assembler -c - -o $<.o
	$(CC) $(CFLAGS) $<.o $(filter %.o,$^) $(LDFLAGS) -Wl,--defsym=slot_address=$(SLOT_ADDRESS) \
	    -Wl,--defsym=slot_bytes=$(SLOT_BYTES) -Tslot.ld -o $@

images := good tampered overlong

.PHONY: run
run: $(OUT)/boot.elf $(images:%=$(OUT)/%.elf)
	$(cross_prefix)-size $< | awk 'NR == 2 { print "bootloader:", $$1 + $$2, "bytes of flash" }'
	for image in $(images); do \
	    printf '\n%s image of %s bytes, on the simulator:\n' $$image $$(wc -c < $(OUT)/$$image.image); \
	    $(LITHE) run -p $(PLATFORM) $(RAM_BYTES:%=--ram %) $(OUT)/$$image.elf || exit; \
	done

.PHONY: faults
faults: $(images:%=$(OUT)/%.elf)
	$(LITHE) faults -p $(PLATFORM) $(RAM_BYTES:%=--ram %) --boot $< \
	    $(addprefix --bad ,$(filter-out $<,$^)) --application $(application_address) \
	    --stub hal_setup $(ARGS)
