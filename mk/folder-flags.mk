# Prints what a folder's make fragments add to one image. folders.mk runs this as a make of its own,
# in the root of the folder's tree, so they see pqm4's names and cannot disturb ours.

ours := $(MAKEFILE_LIST)
include $(FRAGMENTS)
read := $(filter-out $(ours),$(MAKEFILE_LIST))

rooted = $(foreach flag,$1,$(if $(filter-out -I/%,$(filter -I%,$(flag))),$(flag:-I%=-I$(TREE)/%),$(flag)))
compile = $(call rooted,$(CPPFLAGS) $(CFLAGS))
link = $(LDFLAGS) $(LDLIBS)
script = $(LDSCRIPT)
shared = $(addprefix $(TREE)/,$(SYMCRYPTO_SRC))
files = $(foreach file,$(read),$(if $(filter /%,$(file)),,$(TREE)/)$(file))

.PHONY: $(MAKECMDGOALS)
$(MAKECMDGOALS):
	$(info $($(WANTED)))
