# Objects come in groups. Each has its own folder and flags, and is compiled once for all images.

# Names a step, unless commands are echoed or `make -s` asks for silence.
silent := $(findstring s,$(firstword -$(MAKEFLAGS)))
say = $(if $(Q),$(if $(silent),,@echo '  $1 $2'))

# $(call group,NAME,SOURCES,FLAGS): the rules for the objects $(NAME.objects).
define group
$1.objects := $(patsubst %,$(out)obj/$1/%.o,$2)
$$($1.objects): $(out)obj/$1/%.o: % $(records)/$1.flags mk/compile.mk
	$$(call say,CC,$1: $$<)
	$$(step) $(cross_cc) $(target_flags) $$(if $$(filter %.c,$$<),$(c_flags)) $3 $$(EXTRA_CFLAGS) \
	    -ffile-prefix-map="$$$$PWD"=. $$(list_includes) -c $$< -o $$@.partial
$1.flags := $(toolchain) $(target_flags) $(c_flags) $3 $$(EXTRA_CFLAGS) $2
$(call remember,$(records)/$1.flags,$1.flags)
endef

# The harness is the same code whatever is measured, so it keeps one level and stays out of LTO.
input_layout = $(join $(patsubst %,-DSESSION_%_BYTES=,SEED MESSAGE RND),$($1.input_bytes))
family_flags = -Icommon -Icommon/families/$1 -DFAMILY_$1 $(call input_layout,$1)
harness_flags := -O2 $(call family_flags,sign) $(clock_flags)
harness = $(eval $(call group,$1,$2,$(harness_flags) $3))

$(call harness,runtime,$(core_sources) $(board_sources) \
    $(addprefix common/runtime/,crc32.c host.c output.c),$(board_flags))
$(call harness,string,$(core_string))
$(call harness,random,common/runtime/random.c)
$(call harness,streams,common/programs/streams.c)
$(call harness,surf,common/programs/surf.c)
$(call harness,hash-timer,common/programs/hash_timer.c)
$(call harness,session,common/programs/session.c,-DMUPQ_ITERATIONS=$(MUPQ_ITERATIONS))

# $(call main_source,FAMILY,KIND): the source of an image's main.
main_source = $(firstword $(wildcard common/families/$1/$2.c) common/programs/$(2:hashing=speed).c)

$(foreach scheme,$(schemes),\
    $(foreach kind,test speed stack testvectors,\
        $(call harness,$(scheme)/$(kind),$(call main_source,sign,$(kind)),-Icommon/adapter/$(scheme)))\
    $(call harness,$(scheme)/hashing,common/programs/speed.c,\
        -Icommon/adapter/$(scheme) -DPROFILE_HASHING))

# A Keccak in C takes the level of the row that it serves. It stays out of LTO for --wrap.
levels := $(sort $(foreach row,$(LITHE_IMPLEMENTATIONS),$(call row_opt,$(row))))
own_keccak = $(filter-out $(lithe_best_keccaks),$(call lithe_column,$1,keccak))
own_keccaks := $(sort $(foreach row,$(LITHE_IMPLEMENTATIONS),$(call own_keccak,$(row))))
$(foreach keccak,$(own_keccaks),$(eval $(keccak).keccak := $(keccak)))
row_keccak = $(or $(if $(filter platform,$2),$(call own_keccak,$1)),$2)
keccak_objects = $(keccak/$(call row_keccak,$1,$2)$(call row_opt,$1).objects)
$(foreach keccak,$(keccaks) $(own_keccaks),$(foreach level,$(levels),$(eval $(call group,keccak/$(keccak)$(level),\
    $(call lithe_keccak_sources,$($(keccak).keccak)),$(level) $(LITHE_KECCAK_INCLUDES)))))

# No interrupt comes while the bench measures stack, so its wipe needs no margin for one.
no_margin = $(if $(findstring LITHE_INTERRUPT_BYTES,$(EXTRA_CFLAGS)),,-DLITHE_INTERRUPT_BYTES=0)

# One set of objects serves every scheme. Only the adapter is compiled for each.
define row_groups
$(eval $(call group,library/$1,$(call lithe_sources,$1),$2 $(no_margin)))
$(if $(filter %-aes,$(schemes)),$(eval $(call group,aes/$1,\
    $(call lithe_aes_sources,schemes) $($(AES).aes),$2 -Icommon)))
$(foreach scheme,$(schemes),$(eval $(call group,$(scheme)/adapter/$1,common/adapter/crypto_sign.c,\
    $2 -Icommon -Icommon/adapter/$(scheme) -DADAPTER_UNHASHED_FOR_TEST_VECTORS)))
endef
aes_objects = $(if $(filter %-aes,$1),$(aes/$2.objects))
$(foreach row,$(rows),\
    $(call row_groups,$(row),$(call row_opt,$(row)) $(lto) $(call lithe_includes,$(row))))
