# The library linked alone, with a map: obj/linked/ROW/KECCAK/SCOPE.elf. The scope says what a
# program would call; the linker drops the rest. LTO hides whose code is whose, so only the scope
# of `lithe faults`, which measures no size, has it.

scheme_symbol = $(addprefix lithe_,$(subst -,_,$1))
operations := $(sign.names:%=lithe_%)
prepared_operations := lithe_keygen lithe_size lithe_prepare_public_key lithe_prepare_secret_key \
    lithe_sign_prepared lithe_verify_prepared
overhead_operations := $(prepared_operations) $(addprefix lithe_,sign sign_mu sign_seed sign_seed_mu \
    sign_prepared_mu sign_start sign_step sign_hardened verify_mu verify_prepared_mu verify_hardened \
    mu_init mu_update mu_finish tr_of_key keygen_to sign_to sign_in_place verify_from) \
    stream_write stream_read
fault_operations := lithe_size lithe_sign lithe_verify lithe_sign_hardened lithe_verify_hardened \
    lithe_prepare_public_key lithe_prepare_secret_key lithe_verify_from_hardened stream_read

# The three levels that a scheme of round 3.1 is one of.
family = $(addsuffix $(findstring -aes,$1),$(filter-out %-aes,$(round3_schemes)))

# $(call linked,ROW,KECCAK,SCOPE,SYMBOLS[,LTO FLAGS])
define linked
$(out)obj/linked/$1/$2/$3.elf: $(library/$1.objects) $(call keccak_objects,$1,$2) \
    $(if $(findstring -aes,$3),$(aes/$1.objects)) \
    $(if $(filter %-overheads %-faults,$3),$(streams.objects)) $(string.objects) $(linker_scripts) $(link_rules)
	$$(call link,$$(link_flags) $(or $5,-fno-lto) -e $(firstword $4) -Xlinker -Map=$$(@:.elf=.map) \
	    $$(call require,$4))
endef

$(foreach row,$(rows),$(foreach keccak,$(keccaks),\
    $(eval $(call linked,$(row),$(keccak),all-levels,\
        $(operations) $(call scheme_symbol,$(default_schemes))))\
    $(foreach scheme,$(filter $(round3_schemes),$(schemes)),\
        $(eval $(call linked,$(row),$(keccak),$(scheme)-all-levels,\
            $(operations) $(call scheme_symbol,$(call family,$(scheme))))))\
    $(foreach scheme,$(schemes),\
        $(eval $(call linked,$(row),$(keccak),$(scheme),\
            $(operations) $(call scheme_symbol,$(scheme))))\
        $(eval $(call linked,$(row),$(keccak),$(scheme)-verify,\
            lithe_verify $(call scheme_symbol,$(scheme))))\
        $(eval $(call linked,$(row),$(keccak),$(scheme)-overheads,\
            $(overhead_operations) $(call scheme_symbol,$(scheme))))\
        $(eval $(call linked,$(row),$(keccak),$(scheme)-work,\
            lithe_keygen lithe_size lithe_sign $(call scheme_symbol,$(scheme))))\
        $(eval $(call linked,$(row),$(keccak),$(scheme)-faults,\
            $(fault_operations) $(call scheme_symbol,$(scheme)),$(lto)))\
        $(eval $(call linked,$(row),$(keccak),$(scheme)-prepared,\
            $(prepared_operations) $(call scheme_symbol,$(scheme)))))))
