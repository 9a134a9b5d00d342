# STM32F407VG. Its data RAM is the core-coupled memory.
board_core := cortex-m4
board_macro := STM32F4
board_mhz := 24
board_clocks := 24 30 48 60 72 84 90 100 120 144 150 168
board_flash := 0x08000000 1024
board_ram := 0x20000000 128
board_banks := SRAM1=112 SRAM2=16
board_fast_kib := 112
board_data_ram := 0x10000000 64
board_features := rng
board_drivers := stm32_gpio stm32_rng
board_flasher := st-flash
board_model := stm32f407
board_confirmed_mhz := 168
