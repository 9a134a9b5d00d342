# HAL=opencm3: the Discovery's clocks and UART from a libopencm3 that is already built.

opencm3_archive := $(OPENCM3_DIR)/lib/libopencm3_stm32f4.a

ifneq ($(PLATFORM),stm32f4discovery)
$(error HAL=opencm3 is for stm32f4discovery, not $(PLATFORM))
endif
ifneq ($(words $(OPENCM3_DIR)),1)
$(error HAL=opencm3 needs OPENCM3_DIR, the folder of your libopencm3, with no space in its path)
endif
ifeq ($(wildcard $(opencm3_archive)),)
$(error $(opencm3_archive) is missing; build your libopencm3 for stm32/f4 first)
endif

board_sources := libopencm3/board.c common/drivers/stm32_rng.c
board_flags := -isystem $(OPENCM3_DIR)/include
board_archives := $(opencm3_archive)

# libopencm3 is usually built for the hard-float ABI, and our code is not. No call between them
# passes a float, so the two can be mixed, and the code under test stays the same.
board_link_flags := $(opencm3_archive) -Wl,--no-warn-mismatch
