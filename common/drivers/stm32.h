/* Peripherals that several STM32 families have in common. A board's board.mk names the drivers that
 * it links, and its board.c defines their addresses and turns their clocks on. */
#ifndef STM32_H
#define STM32_H

#include "boards/board.h"
#include "drivers/driver.h"

#define STM32_HSI_HZ 16000000U

#define STM32_WAIT_STATES(mhz, mhz_for_each) (((mhz) - 1) / (mhz_for_each))

/* The PLL of the G0, L4 and WB divides HSI16 by 4, and gives the core 4 * n / r MHz. This r keeps
 * 4 * n between 96 and 344, for a clock of 12 to 172 MHz. */
#define STM32_PLL_R(mhz) ((mhz) <= 43 ? 8U : (mhz) <= 86 ? 4U : 2U)
#define STM32_PLL_INPUT(mhz) (2U | 3U << 4 | (mhz) * STM32_PLL_R(mhz) / 4 << 8)

/* RCC_PLLCFGR. */
#define STM32L4_PLL(mhz) (STM32_PLL_INPUT(mhz) | 1U << 24 | (STM32_PLL_R(mhz) / 2 - 1) << 25)
#define STM32G0_WB_PLL(mhz) (STM32_PLL_INPUT(mhz) | 1U << 28 | (STM32_PLL_R(mhz) - 1) << 29)

/* stm32_gpio.c: gives pin `tx` of a port, and the next one as RX, to an alternate function. */
void stm32_route_uart(uintptr_t port, uint32_t tx, uint32_t function);

/* stm32_usart.c has board_put and board_get, for the USART and LPUART of the G0, L4, U5 and WB. */
extern const uintptr_t stm32_usart;
void stm32_usart_start(uint32_t divisor);
#define STM32_USART_DIVISOR(hz) (((hz) + BOARD_BAUD / 2) / BOARD_BAUD)
#define STM32_LPUART_DIVISOR(hz) ((uint32_t)((256ULL * (hz) + BOARD_BAUD / 2) / BOARD_BAUD))

/* stm32_rng.c has board_random. Its 48 MHz source must be running. */
extern const uintptr_t stm32_rng;
void stm32_rng_start(void);

#endif
