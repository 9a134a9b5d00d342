# MPS2 with AN386, which is only emulated. One SRAM stands in for flash.
board_core := cortex-m4
board_macro := MPS2_AN386
board_mhz := 25
board_flash := 0x00000000 4096
board_ram := 0x20000000 4096
board_model := mps2-an386
board_confirmed_mhz := 25
