# Reads implementations.txt and parts.txt for GNU Make. Defines no rules.
#
#   $(LITHE_IMPLEMENTATIONS)            every row
#   $(call lithe_column,ROW,COLUMN)     one cell: ring, keccak, opt, ...
#   $(call lithe_sources,ROW)           its sources, without Keccak
#   $(call lithe_includes,ROW)          its -I flags, for the library and for its callers
#   $(call lithe_keccak_sources,NAME)   a Keccak of parts.txt: portable, armv7em, ...
#   $(call lithe_aes_sources,NAME)      for the -aes schemes alone: schemes, and software or your own
#   $(LITHE_KECCAK_INCLUDES)            the -I flags that a Keccak needs

LITHE_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
LITHE_TABLES := $(LITHE_DIR)/implementations.txt $(LITHE_DIR)/parts.txt

lithe_seams := schedule ring small wide storage

# $(call lithe_awk,TABLE,ACTION) runs the action on each row, which may end in CRLF.
lithe_awk = $(shell awk -v names='$(lithe_seams) keccak opt set' '/^[a-z]/ { sub(/\r$$/, ""); $2 }' \
    $(LITHE_DIR)/$1)

# Each table becomes a list of KEY=VALUE words.
lithe_cells := $(call lithe_awk,implementations.txt,\
    n = split(names, c); for (i = 1; i <= n; i++) print $$1 "." c[i] "=" $$(i + 1))
lithe_parts := $(call lithe_awk,parts.txt,for (i = 2; i <= NF; i++) print $$1 "=" $$i)
lithe_lookup = $(patsubst $2=%,%,$(filter $2=%,$1))

LITHE_IMPLEMENTATIONS := $(call lithe_awk,implementations.txt,print $$1)

lithe_column = $(or $(call lithe_lookup,$(lithe_cells),$1.$2),$(error \
    unknown implementation '$1'; choose from: $(LITHE_IMPLEMENTATIONS)))
lithe_part = $(addprefix $(LITHE_DIR)/,$(or $(call lithe_lookup,$(lithe_parts),$1),$(error \
    '$1' is not in $(LITHE_DIR)/parts.txt)))
lithe_entries = $(foreach part,base $(filter-out %.-,$(foreach seam,$(lithe_seams),\
    $(seam).$(call lithe_column,$1,$(seam)))),$(call lithe_part,$(part)))

lithe_sources = $(sort $(wildcard $(filter-out %/,$(call lithe_entries,$1))))
lithe_includes = $(patsubst %/,-I%,$(patsubst %/./,%/,$(filter %/,$(call lithe_entries,$1))))
lithe_keccak_sources = $(sort $(wildcard $(filter-out %/,$(call lithe_part,keccak.$1))))
lithe_aes_sources = $(call lithe_part,aes.$1)
lithe_best_keccaks := $(call lithe_lookup,$(lithe_parts),best.keccak)
LITHE_KECCAK_INCLUDES := -I$(LITHE_DIR) -I$(LITHE_DIR)/include
