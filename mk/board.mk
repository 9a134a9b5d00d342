# All that follows from PLATFORM: the board, its core, their sources and their linker flags.
# docs/architecture.md describes board.mk, core.mk and cpu.mk. It defines no rules.

common_dir := $(patsubst %mk/board.mk,%common,$(lastword $(MAKEFILE_LIST)))
board_folder := $(common_dir)/boards/$(PLATFORM)
boards := $(patsubst $(common_dir)/boards/%/board.mk,%,$(wildcard $(common_dir)/boards/*/board.mk))
ifneq ($(words $(PLATFORM) $(filter $(boards),$(PLATFORM))),2)
$(error unknown platform '$(PLATFORM)'; choose from: $(sort $(boards)))
endif

# The optional settings, so that none comes from the environment.
$(foreach name,drivers features clocks fast_kib data_ram program_kib,$(eval board_$(name) :=))
$(foreach name,core_hard_float core_assembly board_timer cpu_libraries,$(eval $(name) :=))
include $(board_folder)/board.mk
include $(common_dir)/cores/$(board_core)/core.mk
cpu_folder := $(common_dir)/cpu/$(core_cpu)
include $(cpu_folder)/cpu.mk

cross_prefix := $(or $($(cpu_prefix_variable)),$(cpu_prefix))
cpu_includes := $(addprefix -I,$(wildcard $(cpu_folder)/include))
core_sources := $(addprefix $(cpu_folder)/,startup.c $(or $(board_timer),$(cpu_timer)).c stack.S \
    fault.c fault_entry.S)
core_string := $(cpu_folder)/$(core_string)
board_sources := $(board_folder)/board.c $(board_drivers:%=$(common_dir)/drivers/%.c)

# CLOCK sets both of the HAL's modes. Without it, CLOCK_FAST is as fast as the part goes.
board_clocks := $(or $(board_clocks),$(board_mhz))
ifneq ($(words $(CLOCK) $(filter $(board_clocks),$(CLOCK))),$(if $(strip $(CLOCK)),2,0))
$(error $(PLATFORM) cannot run at $(CLOCK) MHz; choose from: $(board_clocks))
endif
clock_mhz := $(or $(strip $(CLOCK)),$(board_mhz))
clock_flags := -DBOARD_MHZ=$(clock_mhz)U -DBOARD_FAST_MHZ=$(or $(strip $(CLOCK)),$(lastword $(board_clocks)))U

# $(call region,NAME,ADDRESS KIB)
region = link_$1_at=$(word 1,$2) link_$1_kib=$(word 2,$2)
link_symbols := link_board_$(subst -,_,$(PLATFORM))=1 link_mhz=$(clock_mhz) \
    link_fast_kib=$(or $(board_fast_kib),$(word 2,$(board_ram))) \
    $(call region,flash,$(word 1,$(board_flash)) $(or $(board_program_kib),$(word 2,$(board_flash)))) \
    $(call region,ram,$(board_ram)) $(call region,data,$(or $(board_data_ram),$(board_ram)))
board_scripts := $(common_dir)/cpu/memory.ld $(wildcard $(board_folder)/boot.ld) \
    $(common_dir)/cpu/stack.ld $(common_dir)/cpu/sections.ld

# A linker script sees a symbol only if it is defined first.
board_layout := $(link_symbols:%=-Wl,--defsym=%) $(board_scripts:%=-T%)
board_resized := $(if $(filter resizable-ram,$(board_features)),\
    $(RAM_BYTES:%=-Xlinker --defsym=link_ram_bytes=%))
