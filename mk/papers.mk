# The tables of the papers.

.PHONY: tables
tables: setup
	$(Q)$(VENV)/bin/lithe tables $(ARGS)

# More scopes for mk/sizes.mk, which mupq/papers/calls.py calls into.
calls.operations := $(operations) lithe_size
seed.operations := lithe_public_from_seed lithe_sign_seed lithe_verify lithe_size
shrunk.operations := lithe_keygen lithe_sign_small_key lithe_size
$(foreach scope,$(call in_goals,calls seed shrunk),$(foreach row,$(rows),$(foreach scheme,$(schemes),\
    $(eval $(call linked,$(row),platform,$(scheme)-$(scope),\
        $($(scope).operations) $(call scheme_symbol,$(scheme)))))))
