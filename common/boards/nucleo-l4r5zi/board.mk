# STM32L4R5ZI. Its three SRAMs follow each other.
board_core := cortex-m4
board_macro := STM32L4R5ZI
board_mhz := 20
board_clocks := 16 20 24 40 48 60 64 80 100 120
board_flash := 0x08000000 2048
board_ram := 0x20000000 640
board_banks := SRAM1=192 SRAM2=64 SRAM3=384
board_fast_kib := 192
board_features := rng
board_drivers := stm32_gpio stm32_rng stm32_usart stm32l4_clock
board_flasher := openocd
board_model := stm32l4r5
board_confirmed_mhz := 20
