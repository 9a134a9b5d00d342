# STM32G031K8, or a part like it with RAM_BYTES of RAM.
board_core := cortex-m0plus
board_macro := STM32G0
board_mhz := 24
board_clocks := 16 24 32 48 64
board_flash := 0x08000000 64
board_ram := 0x20000000 8
board_features := resizable-ram
board_drivers := stm32_gpio stm32_usart
board_flasher := st-flash
board_model := stm32g031
board_confirmed_mhz := 24
