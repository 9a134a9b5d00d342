# DS2: `make ds2` builds elf/ds2_signer_SET_BUILD.elf and bin/*.bin. No ML-DSA image links any of it.

DS2_POLICY ?= common/ds2/policy.c

# The boards whose flash can hold a signer's store, each with its layout in stm32_flash.c.
ds2_flash.stm32f4discovery := STM32F4
ds2_flash.nucleo-wb55rg := STM32WB

# A build is only an amount of memory.
ds2_sets := 4x4 6x5 8x7
ds2_builds := small fast
ds2_bytes.small := LITHE_DS2_SMALL_SIGNER_BYTES
ds2_bytes.fast := LITHE_DS2_FAST_SIGNER_BYTES

.PHONY: ds2 ds2-budget
budget: ds2-budget
ds2-budget: setup
	$(Q)$(VENV)/bin/lithe ds2 bench $(update)

ifeq ($(ds2_flash.$(PLATFORM)),)
ds2:
	$(error the DS2 signer runs on stm32f4discovery and nucleo-wb55rg, not on $(PLATFORM))
else

# The row whose kernels it runs on.
ds2_row := m4-stack
ds2_part := $(call lithe_part,ds2)
ds2_includes := $(patsubst %/,-I%,$(filter %/,$(ds2_part))) $(call lithe_includes,$(ds2_row))
ds2_flags := $(call row_opt,$(ds2_row)) $(lto) $(ds2_includes)

# A signer is firmware with real keys, so it has a wipe of its own, with the margin for interrupts.
ds2_wipe := $(LITHE_DIR)/core/wipe.c
$(eval $(call group,ds2/library,$(sort $(wildcard $(filter-out %/,$(ds2_part)))) $(ds2_wipe),$(ds2_flags)))
$(eval $(call group,ds2/thesis,common/ds2/thesis_product.c,$(ds2_flags)))
$(call harness,ds2/service,$(addprefix common/ds2/,frame.c service.c store.c) \
    common/drivers/stm32_flash.c \
    $(call source_path,$(DS2_POLICY)),$(ds2_includes) -DFLASH_LAYOUT=LAYOUT_$(ds2_flash.$(PLATFORM)))

ds2_common := $(ds2/library.objects) $(string.objects) \
    $(filter-out %/$(ds2_wipe).o,$(library/$(ds2_row).objects)) \
    $(call keccak_objects,$(ds2_row),$(KECCAK)) $(linker_scripts) $(link_rules)

# $(call ds2_signer,SET,BUILD)
define ds2_signer
$(call harness,ds2/$1-$2,common/ds2/board/main.c,$(ds2_includes) \
    -DDS2_SIGNER_BYTES=$(ds2_bytes.$2)\($(firstword $(subst x, ,$1))\))
$(out)elf/ds2_signer_$1_$2.elf: $(ds2_common) \
    $(foreach group,ds2/$1-$2 ds2/service runtime,$($(group).objects))
	$$(call link,$$(image_flags) $(lto))
ds2: $(out)elf/ds2_signer_$1_$2.elf $(out)bin/ds2_signer_$1_$2.bin
endef
$(foreach set,$(ds2_sets),$(foreach build,$(ds2_builds),$(eval $(call ds2_signer,$(set),$(build)))))

# These two have no start-up code. The simulator calls their functions.
$(out)obj/linked/ds2/verifier.elf: $(ds2_common)
	$(call link,$(link_flags) $(lto) -e lithe_ds2_verify)

$(out)obj/linked/ds2/thesis.elf: $(ds2_common) $(ds2/thesis.objects)
	$(call link,$(link_flags) $(lto) -e thesis_stored $(call require,thesis_streamed thesis_memory_bytes))
endif
