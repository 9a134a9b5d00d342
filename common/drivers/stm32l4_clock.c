#include "drivers/stm32l4_clock.h"

#define RCC_CRRCR REGISTER(stm32_rcc + 0x98)
#define FLASH_ACR REGISTER(stm32_flash)

enum { CR_HSION = 1 << 8, CR_HSIRDY = 1 << 10, CR_PLLON = 1 << 24, CR_PLLRDY = 1 << 25 };
enum { CFGR_SW = 3, SW_HSI16 = 1, SW_PLL = 3, CFGR_HPRE_SHIFT = 4 };
enum { CRRCR_HSI48ON = 1, CRRCR_HSI48RDY = 2 };
enum { ACR_LATENCY = 0xF, ACR_PREFETCH_AND_CACHES = 7 << 8 };

void stm32_start_hsi16(void) {
    RCC_CR |= CR_HSION;
    while (!(RCC_CR & CR_HSIRDY)) { /* without it, there is no UART to report to */
    }
}

void stm32_start_hsi48(void) {
    RCC_CRRCR |= CRRCR_HSI48ON;
    AWAIT(RCC_CRRCR & CRRCR_HSI48RDY, "the 48 MHz oscillator did not start");
}

void stm32_switch_clock(uint32_t mhz, uint32_t pll, uint32_t wait_states) {
    const uint32_t source = mhz * 1000000 == STM32_HSI_HZ ? SW_HSI16 : SW_PLL;
    /* Above 80 MHz, RM0432 asks for a microsecond at half speed first. */
    const uint32_t halved = mhz > 80 ? PRESCALE_BY_2 << CFGR_HPRE_SHIFT : 0;

    if (source == SW_PLL) {
        RCC_PLLCFGR = pll;
        RCC_CR |= CR_PLLON;
        AWAIT(RCC_CR & CR_PLLRDY, "the PLL did not lock");
    }
    FLASH_ACR = (FLASH_ACR & ~(uint32_t)ACR_LATENCY) | ACR_PREFETCH_AND_CACHES | wait_states;
    AWAIT((FLASH_ACR & ACR_LATENCY) == wait_states, "the flash refused its wait states");

    RCC_CFGR |= halved;
    RCC_CFGR = (RCC_CFGR & ~(uint32_t)CFGR_SW) | source;
    AWAIT((RCC_CFGR >> 2 & CFGR_SW) == source, "the core did not switch its clock");
    core_pause();
    RCC_CFGR &= ~halved;
}
