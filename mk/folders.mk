# Implementation folders written for pqm4 or PQClean; docs/pqm4.md has the rules.
# Below, NAME is pqm4's name for one, and $(NAME.path) is where it is.

family_folders := $(foreach family,$(families),$($(family).folder))
folder_roots := $(foreach above,mupq/pqclean/ mupq/,$(addprefix $(above),$(family_folders))) $(family_folders)
other_machines := $(addprefix %/,avx avx2 aesni sse vec aarch64)
dropped_folders := $(filter-out $(other_machines),\
    $(patsubst %/api.h,%,$(wildcard $(folder_roots:=/*/*/api.h))))

IMPLEMENTATION_PATH :=
folders := $(foreach path,$(or $(IMPLEMENTATION_PATH),$(dropped_folders)),\
    $(call source_path,$(patsubst ./%,%,$(path:%/=%))))

# A folder needs a C library. Without one, a dropped folder gets no rules.
ifneq ($(filter -nostdlib,$(cpu_libraries)),)
ifneq ($(wildcard $(IMPLEMENTATION_PATH:=/api.h)),)
$(error a folder needs a C library, which $(PLATFORM) is built without)
endif
folders := $(if $(IMPLEMENTATION_PATH),$(folders))
endif

parent = $(patsubst %/,%,$(dir $1))
folder_scheme = $(notdir $(call parent,$1))
anchored = $(if $(filter /%,$1),,./)$1
folder_above = $(call parent,$(call parent,$(call anchored,$1)))
folder_root = $(firstword $(foreach root,$(folder_roots),\
    $(if $(filter %/$(root),$(call folder_above,$1)),$(root))))

# Where no root says what a folder is, its api.h does.
folder_kind = $(or $(call folder_root,$1),$(if $(findstring crypto_kem_,$(file <$1/api.h)),crypto_kem,crypto_sign))
folder_family = $(patsubst crypto_%,%,$(notdir $(call folder_kind,$1)))
folder_name = $(subst /,_,$(call folder_kind,$1))_$(call folder_scheme,$1)_$(notdir $1)
folder_tree = $(patsubst %/$(call folder_root,$1),%,$(call folder_above,$1))

# PQClean's prefix is read from api.h, so that such a folder works wherever it is put.
folder_namespace = $(if $(filter command line,$(origin MUPQ_NAMESPACE)),$(MUPQ_NAMESPACE),$(shell \
    sed -n 's/^.define *\(PQCLEAN_[A-Z0-9_]*\)CRYPTO_BYTES[^A-Z0-9_].*/\1/p' $1/api.h | head -n 1))

# $(call ask,TREE,FRAGMENTS,WHAT,GOAL): what a checkout's make fragments set for a goal.
ask = $(shell env -i PATH="$$PATH" $(MAKE) -rRsn --no-print-directory -C $1/ \
    -f "$$PWD/mk/folder-flags.mk" FRAGMENTS='$2' PLATFORM=$(PLATFORM) TREE=$1 WANTED=$3 $4)$(if \
    $(filter-out 0,$(.SHELLSTATUS)),$(error cannot read $2 in $1))

# $(call asked,NAME,KIND,WHAT): the compile or link flags or the script that its fragments set, or the
# files that they are read from.
asked = $(if $($1.fragments),$(call ask,$($1.tree),$($1.fragments),$3,elf/$1_$2.elf))

include mk/shared.mk

$(call harness,pqm4/system,$(addprefix common/pqm4/harness/,heap.c system.c))
$(call harness,pqm4/stack,$(filter %/stack.S,$(core_sources)),-DSTACK_ABOVE_HEAP)
$(foreach family,$(families),$(eval $(call group,pqm4/session/$(family),common/programs/session.c,\
    -O2 $(call family_flags,$(family)) $(clock_flags) -DMUPQ_ITERATIONS=$(MUPQ_ITERATIONS))))

pqm4_runtime := $(filter-out %/stack.S.o,$(runtime.objects)) $(pqm4/stack.objects)
pqm4_linked := $(pqm4/system.objects) $(linker_scripts) $(link_rules)

# A folder is built for the FPU, as in pqm4. Our objects are not, but no call passes them a float.
hard_float = $(if $(core_hard_float),$(filter-out -mfloat-abi=%,$1) $(core_hard_float),$1)
pqm4_libraries = -Wl,--no-warn-mismatch $(filter %/libshared.a,$^) -lm
pqm4.hashing.flags := -DPROFILE_HASHING

# $(call folder_image,NAME,KIND). Kinds with the flags of `test` share its objects.
define folder_image
$(eval $1.$2.own := $(strip $(call asked,$1,$2,compile) $(pqm4.$2.flags)))
$(eval $1.$2.link := $(call asked,$1,$2,link) $(pqm4.$2.link))
$(eval $1.$2.code := folders/$1/$(if $(subst |$($1.test.own)|,,|$($1.$2.own)|),$2,test))
$(eval $1.$2.harness := -Icommon/pqm4/harness/api $(call family_flags,$($1.family)) $($1.flags) $($1.$2.own) \
    $(if $($1.namespace),-DFOLDER_HAS_NAMESPACE))
ifeq ($($1.$2.code),folders/$1/$2)
$(call group,$($1.$2.code),$($1.sources),$(pqm4_level) $(lto) $($1.flags) $($1.$2.own))
$$($($1.$2.code).objects): $($1.settings)
endif
$(call group,folders/$1/$2-program,$(call main_source,$($1.family),$2),-O2 $($1.$2.harness))
$$(folders/$1/$2-program.objects): $($1.settings)

$(out)elf/$1_$2.elf: $$($($1.$2.code).objects) $$(folders/$1/$2-program.objects) $(pqm4_runtime) \
    $(foreach group,$(patsubst session,pqm4/session/$($1.family),$(filter-out hash-timer,$($2.with))),\
    $($(group).objects)) $(or $(pqm4.$2.archive),$(pqm4_archive)) $(pqm4_linked)
	$$(call link,$$(call hard_float,$$(image_flags)) $(lto) $$($1.$2.link) $$(pqm4_libraries))
endef

# $(call folder_alone,NAME): its archive; what its entries reach, for sizes; and the entries with
# the runtime, for the simulator to call.
define folder_alone
$(out)obj/lib$1.a: $(folders/$1/test.objects)
	$$(gather)

$(eval $1.entries := $($($1.family).entries))
$(eval $1.contexts := $(and $(filter sign,$($1.family)),$(findstring linked/$1/,$(MAKECMDGOALS)),$(shell $(cross_cc) \
    $(target_flags) $($1.test.harness) $(EXTRA_CFLAGS) -DFOLDER_HAS_CONTEXTS -fsyntax-only \
    common/families/sign/entries.c 2>/dev/null && echo entry_signature entry_verify)))
$(call group,folders/$1/entries,common/families/$($1.family)/entries.c,-O2 $($1.test.harness) \
    $(if $($1.contexts),-DFOLDER_HAS_CONTEXTS))
$$(folders/$1/entries.objects): $($1.settings)
$1.entered := $(folders/$1/test.objects) $$(folders/$1/entries.objects) $(pqm4_archive) $(pqm4_linked)

$(out)obj/linked/$1/whole.elf: entries := $($1.entries)
$(out)obj/linked/$1/whole.elf $(out)obj/linked/$1/verify.elf: $$($1.entered)
	$$(call link,$$(call hard_float,$$(link_flags)) -fno-lto -e $(lastword $($1.entries)) $$(call require,$$(entries)) \
	    -Xlinker --unresolved-symbols=ignore-all -Xlinker -Map=$$(@:.elf=.map) \
	    $$($1.test.link) $$(pqm4_libraries))

$(out)obj/linked/$1/entries.elf: $$($1.entered) $(pqm4_runtime) $(random.objects)
	$$(call link,$$(call hard_float,$$(link_flags)) -fno-lto -e entry_keypair -Xlinker --defsym=main=0 \
	    $$(call require,$($1.entries) entry_sizes heap_top PQCLEAN_randombytes $($1.contexts)) \
	    $$($1.test.link) $$(pqm4_libraries))
endef

# $(call folder_on_host,NAME): the program whose test vectors the others of its scheme must give.
HOST_CC ?= cc
host_sources := $(filter %.c,$(our_shared_sources)) $(filter-out $(LITHE_DIR)/arch/any_keccak/%,$(call lithe_keccak_sources,portable)) \
    common/pqm4/harness/host/board.c \
    $(addprefix common/,programs/surf.c runtime/output.c runtime/crc32.c)
define folder_on_host
$(out)bin-host/$1_testvectors: $($1.sources) FORCE
	$$(call say,CC,$$@)
	$$(step) $$(HOST_CC) -O2 -std=gnu99 -DMUPQ -DMUPQ_NAMESPACE=$($1.namespace) $($1.testvectors.own) \
	    $(if $($1.namespace),-DFOLDER_HAS_NAMESPACE) \
	    -Icommon/pqm4/harness/api -DFAMILY_$($1.family) -I$($1.path) $(our_shared_includes) \
	    $(LITHE_KECCAK_INCLUDES) $(host_sources) $(call main_source,$($1.family),testvectors) $($1.sources) -lm -o $$@.partial
endef

# $(call folder,PATH,NAME,SCHEME). Paths stay unresolved, since a link's neighbours are its headers.
define folder
$(if $(wildcard $1/api.h),,$(error $1 has no api.h, so it is no implementation folder))
$(if $($2.path)$(filter $2_test,$($3.images)),$(error $1 has the name of another implementation: $2))
$(eval $2.path := $1)
$(eval $2.family := $(call folder_family,$1))
$(eval $2.tree := $(call folder_tree,$1))
$(eval $2.fragments := $(patsubst $($2.tree)/%,%,\
    $(wildcard $(call anchored,$1)/config.mk $($2.tree)/mk/$2.mk)))
$(eval $2.settings := $(records)/folders/$2.settings $(call asked,$2,test,files))
$(eval $2.namespace := $(call folder_namespace,$1))
$(eval $2.sources := $(sort $(wildcard $1/*.c $1/*.s $1/*.S)))
$(eval $2.flags := $(core_hard_float) -Wno-conversion -Wno-shadow -Wno-vla -I$1 $(pqm4_includes) \
    -DMUPQ_NAMESPACE=$($2.namespace) -DMUPQ_ITERATIONS=$(MUPQ_ITERATIONS))
$(if $(call asked,$2,test,script),$(warning $1: LDSCRIPT is passed over; the board's own layout is used))
$(foreach kind,$(kinds),$(eval $(call folder_image,$2,$(kind))))
$(eval $(call folder_alone,$2))
$(eval $(call folder_on_host,$2))

$2.state := $(foreach kind,$(kinds),$($2.$(kind).link))
$(call remember,$(records)/folders/$2.settings,$2.state)

.PHONY: $3 $3-bin $3-hex
$3 tests folders: $(kinds:%=$(out)elf/$2_%.elf)
$3-bin tests-bin folders: $(kinds:%=$(out)bin/$2_%.bin)
$3-hex tests-hex: $(kinds:%=$(out)bin/$2_%.hex)
libs: $(out)obj/lib$2.a
testvectors: $(if $(filter %_clean %_ref %_opt %opt-ct,$2),$(out)bin-host/$2_testvectors)
endef

.PHONY: folders testvectors
ifdef IMPLEMENTATION_PATH
.DEFAULT_GOAL := folders
endif

# pqm4 has hundreds of folders, so one has rules only if a goal needs it.
folder_goals := $(or $(MAKECMDGOALS),all)
needed = $(findstring $(call folder_name,$1),$(folder_goals))$(filter all folders tests tests-bin \
    tests-hex libs testvectors $(addprefix $(call folder_scheme,$1),-bin -hex) $(call folder_scheme,$1),$(folder_goals))

# IMPLEMENTATION_PATH may also name one of our rows, as if it had a folder.
is_row = $(if $(wildcard $1),,$(filter $(call folder_name,$1)_test,$($(call folder_scheme,$1).images)))

$(foreach path,$(folders),$(if $(call is_row,$(path)),\
    $(eval folders: $(kinds:%=$(out)bin/$(call folder_name,$(path))_%.bin)),\
    $(if $(call needed,$(path)),\
        $(eval $(call folder,$(path),$(call folder_name,$(path)),$(call folder_scheme,$(path)))))))
