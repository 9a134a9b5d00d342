# Images with one operation each, which `lithe firmware` fills in and runs:
# elf/crypto_sign_SCHEME_ROW_PROGRAM.elf, for each PROGRAM.c of the folder. They are built only when
# named.

alone_programs := $(patsubst common/programs/alone/%.c,%,$(wildcard common/programs/alone/*.c))

# $(call alone,SCHEME,ROW,PROGRAM). A program may call the library itself, with the row's sizes.
define alone
$(eval $3.with := session random $1/$3/$2)
$(call harness,$1/$3/$2,common/programs/alone/$3.c,-Icommon/adapter/$1 $(call lithe_includes,$2))
$(call image,$1,$2,$3)
endef

$(foreach program,$(alone_programs),$(if $(filter %_$(program).elf,$(MAKECMDGOALS)),\
    $(foreach scheme,$(filter ml-dsa-%,$(schemes)),$(foreach row,$(rows),\
        $(eval $(call alone,$(scheme),$(row),$(program)))))))
