# STM32L476RG. As in pqm4, SRAM2 is left out: it does not follow SRAM1.
board_core := cortex-m4
board_macro := STM32L4
board_mhz := 16
board_clocks := 16 24 32 48 64 80
board_flash := 0x08000000 1024
board_ram := 0x20000000 96
board_features := rng
board_drivers := stm32_gpio stm32_rng stm32_usart stm32l4_clock
board_flasher := st-flash
board_model := stm32l476
board_confirmed_mhz := 16
