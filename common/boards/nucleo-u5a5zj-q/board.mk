# STM32U5A5ZJ, with TrustZone off, as it is sold. SRAM4 is left out: it does not follow the others.
board_core := cortex-m33
board_macro := STM32U5
board_mhz := 24
board_clocks := 24 32 48 64 80 96 128 160
board_flash := 0x08000000 4096
board_ram := 0x20000000 2496
board_banks := SRAM1=768 SRAM2=64 SRAM3=832 SRAM5=832
board_fast_kib := 768
board_features := rng
board_drivers := stm32_gpio stm32_rng stm32_usart
board_flasher := pyocd
board_model := stm32u5a5
board_confirmed_mhz := 160
