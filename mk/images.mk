# Images and archives, under pqm4's names.

kinds := test speed stack hashing testvectors

# What each kind links beside its program, the runtime and the implementation.
test.with := session random
speed.with := session random
stack.with := session random
hashing.with := session random hash-timer
testvectors.with := surf

comma := ,
require = $(addprefix -Wl$(comma)--require-defined=,$1)
hashing.link := -Wl,--wrap=lithe_keccak_permute
test.link := $(call require,$(sign.functions))

# The linker script sees a symbol only if it is defined first.
image_flags := $(foreach size,$(STACK_BYTES),-Xlinker --defsym=link_stack_bytes=$(size) \
    $(call stack_needed,$(size))) $(board_resized) $(firmware_flags) -Wl,--build-id=sha1
link.flags := $(image_flags) $(lto) $(KECCAK) $(opt) $(foreach kind,$(kinds),$($(kind).link))
$(eval $(call remember,$(records)/link.flags,link.flags))

# These need more stack than some boards' fast banks hold.
deep_images := $(addsuffix _reference,ml-dsa-87 dilithium5 dilithium5-aes)
deep_flags := $(if $(STACK_BYTES),,$(call stack_needed,120K))

# Make's own files say what is linked, and how.
link_rules := $(records)/link.flags $(wildcard mk/*.mk)

# $(call link,FLAGS)
define link
$(call say,LD,$@)
$(step) $(cross_cc) $(filter %.o,$^) $1 -o $@.partial
endef

define gather
$(call say,AR,$@)
$(step) $(cross_prefix)-gcc-ar qcsD $@.partial $(filter %.o,$^)
endef

# $(call image,SCHEME,ROW,KIND)
define image
$(out)elf/crypto_sign_$1_$2_$3.elf: $(library/$2.objects) $(call keccak_objects,$2,$(KECCAK)) \
    $(foreach group,string $1/adapter/$2 runtime $($3.with) $1/$3,$($(group).objects)) \
    $(call aes_objects,$1,$2) $(linker_scripts) $(link_rules)
	$$(call link,$(if $(filter $(deep_images),$1_$2),$$(deep_flags)) $$(image_flags) $(lto) $$($3.link))
$1.images += crypto_sign_$1_$2_$3
endef

# $(call archive,SCHEME,ROW): what pqm4 measures as code size.
define archive
$(out)obj/libcrypto_sign_$1_$2.a: $(library/$2.objects) $($1/adapter/$2.objects) \
    $(call aes_objects,$1,$2)
	$$(gather)
libs: $(out)obj/libcrypto_sign_$1_$2.a
endef

$(foreach scheme,$(schemes),$(foreach row,$(rows),\
    $(eval $(call archive,$(scheme),$(row)))\
    $(foreach kind,$(kinds),$(eval $(call image,$(scheme),$(row),$(kind))))))

$(out)bin/%.bin: $(out)elf/%.elf
	$(step) $(cross_prefix)-objcopy -O binary $< $@.partial

$(out)bin/%.hex: $(out)elf/%.elf
	$(step) $(cross_prefix)-objcopy -O ihex $< $@.partial

define scheme_targets
.PHONY: $1 $1-bin $1-hex
$1: $($1.images:%=$(out)elf/%.elf)
$1-bin: $($1.images:%=$(out)bin/%.bin)
$1-hex: $($1.images:%=$(out)bin/%.hex)
endef
$(foreach scheme,$(schemes),$(eval $(call scheme_targets,$(scheme))))

.PHONY: all tests tests-bin tests-hex libs
all: tests tests-bin
tests: $(schemes)
tests-bin: $(schemes:=-bin)
tests-hex: $(schemes:=-hex)

# A program of one's own on the runtime alone: make PROGRAM=blink.c elf/program.elf
ifdef PROGRAM
$(call harness,program,$(abspath $(PROGRAM)))
$(out)elf/program.elf: $(foreach group,program string runtime session random,$($(group).objects)) \
    $(linker_scripts) $(link_rules)
	$(call link,$(image_flags))
endif
