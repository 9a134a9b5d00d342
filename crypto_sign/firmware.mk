# Lithe in your own Makefile. docs/integration.md has an example.
#
# Set CC, CPPFLAGS, CFLAGS and these before the include:
#   LITHE_IMPLEMENTATION   a name in implementations.txt
#   LITHE_KECCAK           a Keccak of parts.txt (default: the best for those flags)
#   LITHE_EXTRAS           parts that no implementation names, such as ds2
#   LITHE_BUILD_DIR        where the objects go
#   LITHE_OPT              the -O flag, after $(CPPFLAGS) $(CFLAGS) (default: the usual one)
#
# Then compile what includes lithe.h with $(LITHE_INCLUDES), and link $(LITHE_OBJECTS).

lithe_default_goal := $(.DEFAULT_GOAL)
include $(dir $(lastword $(MAKEFILE_LIST)))lithe.mk

LITHE_IMPLEMENTATION ?= low-memory
LITHE_BUILD_DIR ?= build/lithe
LITHE_OPT ?= $(call lithe_column,$(LITHE_IMPLEMENTATION),opt)

# Gives the Keccak's name if its file in parts.txt compiles. Flags that list dependencies often name
# a rule's target, so they are left out. At -Os, GCC would keep the high registers of Thumb-1 unused.
lithe_suits = $(if $(filter portable,$1),$1,$(shell folder=$$(mktemp -d) && \
    $(CC) $(filter-out -M%,$(CPPFLAGS) $(CFLAGS)) -O1 -fno-lto -w -S $(call lithe_part,suits.$1) \
    -o "$$folder/suits.s" 2>/dev/null && echo $1; rm -rf "$$folder"))

ifndef LITHE_KECCAK
LITHE_KECCAK := $(call lithe_column,$(LITHE_IMPLEMENTATION),keccak)
ifeq ($(LITHE_KECCAK),portable)
LITHE_KECCAK := $(firstword $(foreach keccak,$(lithe_best_keccaks),$(call lithe_suits,$(keccak))))
endif
endif

$(foreach extra,$(LITHE_EXTRAS),$(foreach seam,$(call lithe_lookup,$(lithe_parts),needs.$(extra)),\
    $(if $(filter -,$(call lithe_column,$(LITHE_IMPLEMENTATION),$(seam))),$(error \
        $(extra) does not go with $(LITHE_IMPLEMENTATION); choose an implementation that has a \
        '$(seam)' in implementations.txt))))
lithe_extras := $(foreach extra,$(LITHE_EXTRAS),$(call lithe_part,$(extra)))

LITHE_INCLUDES := $(call lithe_includes,$(LITHE_IMPLEMENTATION)) \
    $(patsubst %/,-I%,$(filter %/,$(lithe_extras)))
LITHE_SOURCES := $(sort $(call lithe_sources,$(LITHE_IMPLEMENTATION)) \
    $(call lithe_keccak_sources,$(LITHE_KECCAK)) $(wildcard $(filter-out %/,$(lithe_extras))))
LITHE_OBJECTS := $(LITHE_SOURCES:$(LITHE_DIR)/%=$(LITHE_BUILD_DIR)/%.o)

lithe_compile = $(CC) $(CPPFLAGS) $(CFLAGS) $(LITHE_OPT) $(LITHE_INCLUDES) \
    -ffunction-sections -fdata-sections

# The assembler cannot read a C header that is forced in, so it gets only the macros.
lithe_compile.c = $(lithe_compile)
lithe_compile.S = $(subst $() -include , -imacros ,$(lithe_compile))

$(LITHE_OBJECTS): $(LITHE_BUILD_DIR)/%.o: $(LITHE_DIR)/% $(LITHE_BUILD_DIR)/flags
	@mkdir -p $(@D)
	$(lithe_compile$(suffix $<)) -MMD -MP -MF $(@:.o=.d) -c $< -o $@

# Rows share sources but not sizes, so another row or flag must rebuild everything. Objects that
# include lithe.h can depend on this file too.
$(LITHE_BUILD_DIR)/flags: lithe-force
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(lithe_compile) $(LITHE_SOURCES))' > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

.PHONY: lithe-force
lithe-force:

-include $(wildcard $(LITHE_OBJECTS:.o=.d))

.DEFAULT_GOAL := $(lithe_default_goal)
