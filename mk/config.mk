# The user's choices, and the board that they name.

PLATFORM ?= stm32f4discovery
MUPQ_ITERATIONS ?= 1

# Names so common that only the command line may set them, never the environment.
OUT :=
PROGRAM :=
CLOCK :=

# The prefix of obj/, elf/ and bin/.
out := $(if $(filter-out . ./,$(OUT)),$(patsubst %/,%,$(OUT))/)

include mk/board.mk

# A setting family_NAME of common/families/FAMILY/family.mk becomes $(FAMILY.NAME).
families := $(patsubst common/families/%/family.mk,%,$(wildcard common/families/*/family.mk))
$(foreach family,$(families),$(eval include common/families/$(family)/family.mk)\
    $(foreach name,folder names functions entries input_bytes,$(eval $(family).$(name) := $(family_$(name)))))

# An implementation whose assembly the core cannot run gets no rules.
foreign_assembly = $(filter-out $(foreach set,$(core_assembly),$(LITHE_DIR)/arch/$(set)/%),$(filter %.S,$(call lithe_entries,$1)))
LITHE_IMPLEMENTATIONS := $(foreach row,$(LITHE_IMPLEMENTATIONS),$(if $(call foreign_assembly,$(row)),,$(row)))

HAL ?= builtin
ifeq ($(HAL),opencm3)
include libopencm3/port.mk
else ifneq ($(HAL),builtin)
$(error unknown HAL '$(HAL)'; choose from: builtin opencm3)
endif

KECCAK ?= platform
keccaks := platform portable
platform.keccak := $(core_keccak)
portable.keccak := portable
ifeq ($(filter $(KECCAK),$(keccaks)),)
$(error unknown Keccak '$(KECCAK)'; choose from: $(keccaks))
endif

# The provider of AES: the board's driver, if it has one.
AES ?= platform
software.aes := $(call lithe_aes_sources,software)
platform.aes := $(or $(wildcard $(board_folder)/aes.c),$(software.aes))
ifeq ($(filter $(AES),platform software),)
$(error unknown AES '$(AES)'; choose from: platform software)
endif

# Round 3.1 and the rows of the papers have rules only when a goal names them.
in_goals = $(foreach name,$1,$(if $(findstring $(name),$(MAKECMDGOALS)),$(name)))
every_scheme := $(sort $(patsubst common/adapter/%/api.h,%,$(wildcard common/adapter/*/api.h)))
round3_schemes := $(filter dilithium%,$(every_scheme))
default_schemes := $(filter-out $(round3_schemes),$(every_scheme))
schemes := $(strip $(default_schemes) $(call in_goals,$(round3_schemes)))
rows := $(foreach row,$(LITHE_IMPLEMENTATIONS),\
    $(if $(filter paper,$(call lithe_column,$(row),set)),$(call in_goals,$(row)),$(row)))

# The level asked for, if any, and the level of one row.
if_set = $(if $(filter-out 0,$($1)),$2)
opt := $(or $(call if_set,DEBUG,-O0),$(call if_set,OPT_SIZE,-Os),$(call if_set,OPT_SPEED,-O3))
row_opt = $(or $(opt),$(call lithe_column,$1,opt))

# Fat objects, so that archives and link maps still show machine code.
lto := $(call if_set,LTO,-flto -ffat-lto-objects)

cross_cc := $(cross_prefix)-gcc
cross_version := $(shell $(cross_cc) -dumpfullversion 2>/dev/null)

target_flags := $(core_flags) $(cpu_includes) -g -ffunction-sections -fdata-sections \
    -DPQM4 -DMUPQ -D$(board_macro)
c_flags := -std=gnu99 -Wall -Wextra -Wshadow -Wconversion -Wvla
firmware_flags := $(core_flags) -nostartfiles -Wl,--gc-sections $(board_layout) $(board_link_flags) \
    $(cpu_libraries)

# What is linked only for the simulator to call leaves all of the RAM to the stack.
stack_needed = -Xlinker --defsym=link_stack_needed=$1
link_flags := $(call stack_needed,$(word 2,$(board_ram))K) $(firmware_flags)
linker_scripts := $(board_scripts) $(board_archives)
