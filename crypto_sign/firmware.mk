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

# The firmware's flags without those that list dependencies, whose arguments often name a target.
lithe_rule_flags = $(foreach @,x.o,$(foreach *,x,$(foreach <,x.c,$(strip $(CPPFLAGS) $(CFLAGS)))))
lithe_comma := ,
lithe_trial_flags = $(filter-out -M% -Wp$(lithe_comma)-M%,\
    $(subst -MF ,-MF,$(subst -MT ,-MT,$(subst -MQ ,-MQ,$(lithe_rule_flags)))))

# A command that succeeds if a file compiles, and leaves nothing behind. At -Os, GCC would keep the
# high registers of Thumb-1 unused.
lithe_try = (folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
    $(CC) $(lithe_trial_flags) -O1 -fno-lto -w -S -xc $1 -o "$$folder/trial.s")
lithe_compiles = $(shell $(call lithe_try,$1) 2>/dev/null && echo yes)

ifndef LITHE_KECCAK
LITHE_KECCAK := $(call lithe_column,$(LITHE_IMPLEMENTATION),keccak)
ifeq ($(LITHE_KECCAK),portable)
lithe_chosen := $(firstword $(foreach keccak,$(filter-out portable,$(lithe_best_keccaks)),\
    $(if $(call lithe_compiles,$(call lithe_part,suits.$(keccak))),$(keccak))))
LITHE_KECCAK := $(or $(lithe_chosen),portable)
ifeq ($(or $(lithe_chosen),$(call lithe_compiles,/dev/null)),)
$(warning Lithe takes the portable Keccak, as nothing compiles yet with CC and its flags; set LITHE_KECCAK)
endif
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
lithe_compile.S = $(subst $() -include, -imacros,$(lithe_compile))

$(LITHE_OBJECTS): $(LITHE_BUILD_DIR)/%.o: $(LITHE_DIR)/% $(LITHE_BUILD_DIR)/flags
	@mkdir -p $(@D)
	$(lithe_compile$(suffix $<)) -MMD -MP -MF $(@:.o=.d) -c $< -o $@

# Rows share sources but not sizes, so another row or flag must rebuild everything. Objects that
# include lithe.h can depend on this file too. Flags that came after the include must also suit the
# Keccak that was chosen.
$(LITHE_BUILD_DIR)/flags: lithe-force
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(lithe_compile) $(LITHE_SOURCES))' > $@.new
	@$(if $(lithe_chosen),cmp -s $@.new $@ || $(call lithe_try,$(call lithe_part,suits.$(lithe_chosen))) || { \
	    echo 'Lithe: set CC and its flags before the include or set LITHE_KECCAK' >&2; exit 1; })
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

.PHONY: lithe-force
lithe-force:

-include $(wildcard $(LITHE_OBJECTS:.o=.d))

.DEFAULT_GOAL := $(lithe_default_goal)
