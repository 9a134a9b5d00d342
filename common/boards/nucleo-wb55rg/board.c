/* NUCLEO-WB55RG: an STM32WB55RG, whose radio core stays off. USART1, on PB6 (TX) and PB7 (RX), goes
 * to the ST-LINK's serial port. Register names are those of ST's manual RM0434. */
#include "drivers/stm32l4_clock.h"

const uintptr_t stm32_rcc = 0x58000000, stm32_flash = 0x58004000;
const uintptr_t stm32_usart = 0x40013800, stm32_rng = 0x58001000;

#define GPIOB 0x48000400
#define RCC_EXTCFGR REGISTER(stm32_rcc + 0x108)

enum { AHB2ENR_GPIOB = 1 << 1, AHB2ENR_AES1 = 1 << 16, AHB3ENR_RNG = 1 << 18 };
enum { APB2ENR_USART1 = 1 << 14, EXTCFGR_C2HPRE_SHIFT = 4, EXTCFGR_C2HPREF = 1 << 17 };

uint32_t board_setup(enum clock_mode clock) {
    const uint32_t mhz = board_mhz(clock);

    stm32_start_hsi16();
    RCC_CCIPR |= CCIPR_HSI16;
    enable_clock(&RCC_AHB2ENR, AHB2ENR_GPIOB | AHB2ENR_AES1);
    enable_clock(&RCC_APB2ENR, APB2ENR_USART1);
    stm32_route_uart(GPIOB, 6, 7);
    stm32_usart_start(STM32_USART_DIVISOR(STM32_HSI_HZ));

    RCC_EXTCFGR |= PRESCALE_BY_2 << EXTCFGR_C2HPRE_SHIFT; /* the radio's bus takes only 32 MHz */
    AWAIT(RCC_EXTCFGR & EXTCFGR_C2HPREF, "the radio's bus refused its prescaler");
    stm32_switch_clock(mhz, STM32G0_WB_PLL(mhz), STM32_WAIT_STATES(mhz, 18));

    stm32_start_hsi48();
    enable_clock(&RCC_AHB3ENR, AHB3ENR_RNG);
    stm32_rng_start();
    return mhz * 1000000;
}
