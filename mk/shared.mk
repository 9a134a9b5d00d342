# The Keccak, SHA-2 and AES that all folders share: ours, or those of the pqm4 checkout that
# SHARED_CODE names. They are an archive, so that a folder may bring its own copy of any part.

SHARED_CODE :=

pqm4_level := $(or $(opt),-O3)
pqm4_archive := $(out)obj/pqm4/libshared.a
our_shared_includes := -Icommon/pqm4/include -Icommon
our_shared_sources := $(wildcard common/pqm4/shared/*.c)

ifeq ($(SHARED_CODE),)

pqm4_includes := $(our_shared_includes)
shared_assembly := $(wildcard $(core_assembly:%=common/pqm4/shared/%/*.S))
$(eval $(call group,pqm4/shared,$(our_shared_sources) $(shared_assembly),\
    $(pqm4_level) $(pqm4_includes) $(if $(shared_assembly),-DPQM4_ARMV7EM) \
    $(LITHE_KECCAK_INCLUDES) $(if $(filter armv7em,$($(KECCAK).keccak)),-DPQM4_INTERLEAVED)))
$(call harness,pqm4/timers,common/pqm4/harness/timers.c)
pqm4.hashing.link := $(addprefix -Wl$(comma)--wrap=,lithe_keccak_permute \
    $(addprefix pqm4_,sha256_compress sha512_compress aes_sliced aes_tabled))

$(pqm4_archive): $(call keccak_objects,reference,$(KECCAK)) $(link_rules) \
    $(foreach group,pqm4/shared pqm4/timers hash-timer,$($(group).objects))
	$(gather)

else

ifeq ($(filter armv7em,$(core_assembly)),)
$(error pqm4's shared code is for the Cortex-M4, and $(PLATFORM) cannot run it)
endif

# The checkout lists its own sources. They time themselves, so hashing images get a second build.
checkout := $(call source_path,$(SHARED_CODE:%/=%))
checkout_sources := $(call ask,$(checkout),mk/crypto.mk,shared,shared)
ifeq ($(checkout_sources),)
$(error $(checkout)/mk/crypto.mk lists no SYMCRYPTO_SRC, so it is no checkout of pqm4)
endif
pqm4_includes := -I$(checkout)/common -I$(checkout)/mupq/common
checkout_flags := $(pqm4_level) $(lto) $(core_hard_float) -w $(pqm4_includes)
$(eval $(call group,pqm4/checkout,$(checkout_sources),$(checkout_flags)))
$(eval $(call group,pqm4/checkout-timed,$(checkout_sources),$(checkout_flags) -DPROFILE_HASHING))
pqm4.hashing.archive := $(out)obj/pqm4/timed/libshared.a

$(pqm4_archive): $(pqm4/checkout.objects) $(link_rules)
	$(gather)

$(pqm4.hashing.archive): $(pqm4/checkout-timed.objects) $(link_rules)
	$(gather)

endif

# Either archive may be in place from a build with the other.
$(pqm4_archive): $(records)/pqm4/choice
$(eval $(call remember,$(records)/pqm4/choice,SHARED_CODE))
