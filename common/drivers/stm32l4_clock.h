/* The clock tree of the STM32L4, L4+ and WB (RM0351, RM0432, RM0434), run from the internal 16 MHz
 * oscillator, HSI16. The UART takes HSI16 too, so its baud rate never depends on the core. */
#ifndef STM32L4_CLOCK_H
#define STM32L4_CLOCK_H

#include "drivers/stm32.h"

extern const uintptr_t stm32_rcc, stm32_flash;

#define RCC_CR REGISTER(stm32_rcc + 0x00)
#define RCC_CFGR REGISTER(stm32_rcc + 0x08)
#define RCC_PLLCFGR REGISTER(stm32_rcc + 0x0C)
#define RCC_AHB2ENR REGISTER(stm32_rcc + 0x4C)
#define RCC_AHB3ENR REGISTER(stm32_rcc + 0x50)
#define RCC_APB1ENR1 REGISTER(stm32_rcc + 0x58)
#define RCC_APB1ENR2 REGISTER(stm32_rcc + 0x5C)
#define RCC_APB2ENR REGISTER(stm32_rcc + 0x60)
#define RCC_CCIPR REGISTER(stm32_rcc + 0x88)

enum { CCIPR_HSI16 = 2, PRESCALE_BY_2 = 8 };

void stm32_start_hsi16(void);
void stm32_start_hsi48(void);

/* `pll` is RCC_PLLCFGR, which 16 MHz does not need. */
void stm32_switch_clock(uint32_t mhz, uint32_t pll, uint32_t wait_states);

#endif
