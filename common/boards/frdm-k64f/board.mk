# MK64FN1M0. SRAM_L and SRAM_U meet at 0x20000000, and no unaligned access may span the two.
board_core := cortex-m4
board_macro := MK64F
board_mhz := 120
board_clocks := 24 40 60 120
board_flash := 0x00000000 1024
board_ram := 0x1FFF0000 256
board_banks := SRAM_L=64 SRAM_U=192
board_features := rng
board_timer := dwt
board_flasher := pyocd
board_model := mk64f
board_confirmed_mhz := 24
