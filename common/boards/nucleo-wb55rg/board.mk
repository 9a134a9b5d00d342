# STM32WB55RG. The radio's firmware may own the upper half of flash, and SRAM2.
board_core := cortex-m4
board_macro := STM32WB
board_mhz := 16
board_clocks := 16 24 32 48 64
board_flash := 0x08000000 1024
board_program_kib := 512
board_ram := 0x20000000 192
board_features := rng aes
board_drivers := stm32_gpio stm32_rng stm32_usart stm32l4_clock
board_flasher := openocd
board_model := stm32wb55
board_confirmed_mhz := 16
