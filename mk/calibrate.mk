# elf/calibrate.elf, which `lithe calibrate` runs. It is built only when named.

ifneq ($(filter %/calibrate.elf,$(MAKECMDGOALS)),)
calibrated_row := $(firstword $(core_implementations))
calibrated_banks := $(foreach bank,$(or $(board_banks),RAM=0),BANK\($(subst =,$(comma),$(bank))\))
$(call harness,calibrate,$(addprefix common/programs/calibrate/,main.c probes.S),\
    $(call lithe_includes,$(calibrated_row)) -DCALIBRATED_BANKS=$(subst $() ,,$(calibrated_banks)))

$(out)elf/calibrate.elf: $(call keccak_objects,$(calibrated_row),$(KECCAK)) $(linker_scripts) $(link_rules) \
    $(foreach group,calibrate library/$(calibrated_row) string runtime session random,$($(group).objects))
	$(call link,$(image_flags) $(lto))
endif
